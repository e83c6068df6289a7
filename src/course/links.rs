//! Links and images: where each leads, and its URL in the site.

use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};
use regex::Regex;

use super::discover::{is_ignored, is_markdown, markdown_for, place};
use super::project::{Reader, normalize, relative};
use super::{Link, NOT_FOUND, Place, Project, Target};
use crate::diagnostic::{Diagnostic, Span};

/// Where linked files from outside DIR are published, under their path from the project root.
const OUTSIDE: &str = "_files";

const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'/').remove(b'-').remove(b'_').remove(b'.').remove(b'~');

/// Finds the links and the ids in raw HTML, passing over comments.
pub static HTML_ATTRIBUTE: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r#"(?is-u:<!--)(?s:.)*?-->|(?i-u:\s(href|src|poster|id|name)\s*=\s*)(?:"([^"]*)"|'([^']*)')"#)
        .unwrap()
});

/// What the URL that is `written` leads to and its URL in the site, unless it leads out of the project.
pub fn resolve(
    reader: &mut Reader,
    from: &Place,
    written: &str,
    span: &Span,
) -> Result<Option<(Link, String)>, Diagnostic> {
    let has_scheme = written
        .split_once(':')
        .is_some_and(|(scheme, _)| scheme.bytes().all(|b| b.is_ascii_alphanumeric() || b == b'+'));
    if written.is_empty() || has_scheme || written.starts_with("//") {
        return Ok(None);
    }
    let (path, rest) = written.split_at(written.find(['?', '#']).unwrap_or(written.len()));
    let decode = |text| percent_decode_str(text).decode_utf8_lossy().into_owned();
    let anchor = rest.split_once('#').map(|(_, anchor)| decode(anchor)).filter(|anchor| !anchor.is_empty());
    let link = |target, address| Link { span: span.clone(), target, address, anchor };
    if path.is_empty() {
        return Ok(Some((link(Target::Here, from.address.clone()), written.into())));
    }
    let file = locate(reader, &decode(path).replace('\\', "/"));
    let (target, address) =
        target(reader, file).map_err(|problem| span.error(format!("dead link: {problem}")))?;
    let site = Path::new("/");
    let way = match from.address == NOT_FOUND {
        true => reader.project.settings.top() + &url(&address),
        false => url(&relative(&site.join(&address), site.join(&from.address).parent().unwrap_or(site))),
    };
    Ok(Some((link(target, address), way + rest)))
}

/// The file that a link's path means.
fn locate(reader: &Reader, path: &str) -> PathBuf {
    let Project { dir, root, .. } = reader.project;
    let file = match path.strip_prefix('/') {
        // GitHub starts these at the repository, and site generators at the site.
        Some(path) if root.join(path).exists() => normalize(&root.join(path)),
        Some(path) => normalize(&dir.join(path)),
        None => reader.locate(path),
    };
    // Books link to the pages that their Markdown becomes.
    if file.extension().is_some_and(|extension| extension == "html") && !file.exists() {
        let folder = file.parent().filter(|_| file.ends_with("index.html")).map(Path::to_owned);
        return markdown_for(&file).or(folder).unwrap_or(file);
    }
    file
}

fn target(reader: &mut Reader, file: PathBuf) -> Result<(Target, String), String> {
    let real = reader.resolve(&file)?;
    let project = reader.project;
    let inside = file.starts_with(&project.dir);
    let address = match inside {
        true => relative(&file, &project.dir),
        false => format!("{OUTSIDE}/{}", relative(&file, &project.root)),
    };
    let searched =
        || file.ancestors().take_while(|path| *path != project.dir).all(|path| !is_ignored(project, path));
    Ok(if real.is_dir() {
        let address = if address.is_empty() { "index.html".into() } else { format!("{address}/index.html") };
        (Target::Folder, address)
    } else if inside && is_markdown(&file) && searched() {
        let address = place(project, file.clone()).address;
        (Target::Lesson(file), address)
    } else {
        (Target::File(real), address)
    })
}

/// An address or an anchor as a URL has it.
pub fn url(address: &str) -> String {
    utf8_percent_encode(address, ESCAPED).to_string()
}
