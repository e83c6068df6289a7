//! Links and images: where each leads, and its URL in the site.

use std::path::{Path, PathBuf};

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};

use super::discover::{is_ignored, is_markdown, markdown_for, place};
use super::project::{Reader, normalize, relative};
use super::{Link, NOT_FOUND, Place, Project, Target, is_summary};
use crate::diagnostic::{Diagnostic, Span};

/// Where linked files from outside DIR are published, under their path from the project root.
const OUTSIDE: &str = "_files";

const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'/').remove(b'-').remove(b'_').remove(b'.').remove(b'~');

/// What a URL in a lesson leads to and its URL in the site, unless it leads out of the project.
pub fn resolve(
    reader: &mut Reader,
    from: &Place,
    written: &str,
    span: &Span,
) -> Result<Option<(Link, String)>, Diagnostic> {
    if leads_out(reader.project, written, span)? {
        return Ok(None);
    }
    let (path, rest) = split(written);
    let anchor = rest.split_once('#').map(|(_, anchor)| decode(anchor)).filter(|anchor| !anchor.is_empty());
    if path.is_empty() {
        let address = from.address.clone();
        let link = Link { span: span.clone(), target: Target::Here, address, anchor, is_script: false };
        return Ok(Some((link, written.into())));
    }
    let link = Link { anchor, ..follow(reader, &path, span)? };
    let way = if from.address == NOT_FOUND {
        reader.project.settings.top() + &url(&link.address)
    } else if from.is_index {
        // Some hosts serve `/unit/index.html` as `/unit`, from where only a way through the top still works.
        "../".repeat(from.address.matches('/').count()) + &url(&link.address)
    } else {
        url(&way(&from.address, &link.address))
    };
    Ok(Some((link, way + rest)))
}

/// What a URL leads to in the file at `address`. That file is published as it is, so the URL must work as it is.
pub fn resolve_as_written(
    reader: &mut Reader,
    address: &str,
    written: &str,
    span: &Span,
) -> Result<Option<Link>, Diagnostic> {
    let (path, _) = split(written);
    if leads_out(reader.project, written, span)? || path.is_empty() {
        return Ok(None);
    }
    let path = if reader.locate(&path).is_dir() || path.ends_with('/') {
        format!("{}/index.html", path.trim_end_matches('/'))
    } else {
        path
    };
    let link = follow(reader, &path, span)?;
    let site = Path::new("/");
    if normalize(&site.join(address).with_file_name("").join(&path)) != site.join(&link.address) {
        let error = span.error(format!("dead link: in the site, that file is at `{}`", link.address));
        return Err(error.hint(match link.target {
            Target::File(_) => "move it into the same folder as this file, and link to it there".into(),
            _ => format!("write `{}`", url(&way(address, &link.address))),
        }));
    }
    Ok(Some(link))
}

/// The folder that holds the file which is published at `address`.
pub fn folder_of(project: &Project, address: &str) -> PathBuf {
    let outside = Path::new(address).strip_prefix(OUTSIDE).map(|path| project.root.join(path));
    outside.unwrap_or_else(|_| project.dir.join(address)).with_file_name("")
}

/// Whether a URL is empty, ignored or another site's. One that leads to the author's own disk is an error.
fn leads_out(project: &Project, written: &str, span: &Span) -> Result<bool, Diagnostic> {
    if project.settings.links.ignore.iter().any(|pattern| pattern.is_match(written)) {
        return Ok(true);
    }
    let is_scheme = |scheme: &&str| scheme.bytes().all(|b| b.is_ascii_alphanumeric() || b"+-".contains(&b));
    match written.split_once(':').map(|(scheme, _)| scheme).filter(is_scheme) {
        // One letter is a drive on Windows.
        Some(scheme) if scheme.len() == 1 || scheme.eq_ignore_ascii_case("file") => Err(span
            .error("dead link: this path is on your own computer, where readers cannot reach it")
            .hint(
                "copy the file into the project, and link to it by a relative path, such as `images/a.png`",
            )),
        scheme => Ok(scheme.is_some() || written.is_empty() || written.starts_with("//")),
    }
}

/// The path of a URL, decoded, and its query and anchor as they are written.
fn split(written: &str) -> (String, &str) {
    let (path, rest) = written.split_at(written.find(['?', '#']).unwrap_or(written.len()));
    (decode(path).replace('\\', "/"), rest)
}

fn decode(text: &str) -> String {
    percent_decode_str(text).decode_utf8_lossy().into_owned()
}

/// The relative path from one address to another.
pub fn way(from: &str, to: &str) -> String {
    let site = Path::new("/");
    relative(&site.join(to), site.join(from).parent().unwrap_or(site))
}

fn follow(reader: &mut Reader, path: &str, span: &Span) -> Result<Link, Diagnostic> {
    let file = locate(reader, path);
    let (target, address) =
        target(reader, file).map_err(|problem| span.error(format!("dead link: {problem}")))?;
    Ok(Link { span: span.clone(), target, address, anchor: None, is_script: false })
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
    // A course's index shows its summary.
    if is_summary(&file) && file.starts_with(dir) && file.is_file() {
        return normalize(&file.with_file_name(""));
    }
    // Books link to the pages that their Markdown becomes.
    if file.extension().is_some_and(|extension| extension == "html") && !file.exists() {
        let folder = file.parent().filter(|_| file.ends_with("index.html")).map(Path::to_owned);
        return markdown_for(reader.project, &file).or(folder).unwrap_or(file);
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
