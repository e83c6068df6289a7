//! Links and images: where each leads, its URL in the site, and whether anything is there.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock};

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};
use regex::Regex;

use super::discover::{is_ignored, is_markdown, markdown_for, place};
use super::project::{Reader, normalize, relative};
use super::{Lesson, Link, Place, Project, Target, markdown};
use crate::diagnostic::{Diagnostic, Span};

/// Where linked files from outside DIR are published, under their path from the project root.
const OUTSIDE: &str = "_files";

const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'/').remove(b'-').remove(b'_').remove(b'.').remove(b'~');

/// Finds the links and the ids in raw HTML, passing over comments.
pub static HTML_ATTRIBUTE: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r#"(?is-u:<!--)(?s:.)*?-->|(?i-u:\s(href|src|poster|id|name)\s*=\s*)(?:"([^"]*)"|'([^']*)')"#)
        .unwrap()
});

/// What `url` leads to and its URL in the site, unless it leads out of the project.
pub fn resolve(
    reader: &mut Reader,
    from: &Place,
    url: &str,
    span: &Span,
) -> Result<Option<(Link, String)>, Diagnostic> {
    let has_scheme = url
        .split_once(':')
        .is_some_and(|(scheme, _)| scheme.bytes().all(|b| b.is_ascii_alphanumeric() || b == b'+'));
    if url.is_empty() || has_scheme || url.starts_with("//") {
        return Ok(None);
    }
    let (path, rest) = url.split_at(url.find(['?', '#']).unwrap_or(url.len()));
    let decode = |text| percent_decode_str(text).decode_utf8_lossy().into_owned();
    let anchor = rest.split_once('#').map(|(_, anchor)| decode(anchor)).filter(|anchor| !anchor.is_empty());
    let link = |target, address| Link { span: span.clone(), target, address, anchor };
    if path.is_empty() {
        return Ok(Some((link(Target::Here, from.address.clone()), url.into())));
    }
    let file = locate(reader, &decode(path).replace('\\', "/"));
    let (target, address) =
        target(reader, file).map_err(|problem| span.error(format!("dead link: {problem}")))?;
    let site = Path::new("/");
    let way = relative(&site.join(&address), site.join(&from.address).parent().unwrap_or(site));
    Ok(Some((link(target, address), format!("{}{rest}", utf8_percent_encode(&way, ESCAPED)))))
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

/// Checks what only the other lessons can tell. A course that is not `whole` has lessons that were not loaded.
pub fn check(
    project: &Project,
    lessons: &[Arc<Lesson>],
    drafts: &[Arc<Lesson>],
    whole: bool,
) -> Vec<Diagnostic> {
    let mut by_file: HashMap<_, _> =
        lessons.iter().map(|lesson| (&lesson.place.file, lesson.clone())).collect();
    let mut errors = Vec::new();
    for (lesson, link) in
        lessons.iter().flat_map(|lesson| lesson.links.iter().map(move |link| (lesson, link)))
    {
        let target = match &link.target {
            Target::Here => Some(lesson.clone()),
            Target::Lesson(file) if drafts.iter().any(|draft| draft.place.file == *file) => {
                errors.push(link.span.error("dead link: that lesson is a draft, and is not published"));
                None
            }
            Target::Lesson(file) | Target::File(file) => {
                (link.anchor.is_some() && is_markdown(file)).then(|| {
                    let load = || Arc::new(markdown::load(project, place(project, file.clone())));
                    by_file.entry(file).or_insert_with(load).clone()
                })
            }
            Target::Folder => {
                let address = &link.address;
                let folder = address.trim_end_matches("index.html");
                if whole && !lessons.iter().any(|lesson| lesson.place.address.starts_with(folder)) {
                    errors.push(link.span.error("dead link: that folder has no lessons, so it has no page"));
                }
                lessons.iter().find(|lesson| lesson.place.address == *address).cloned()
            }
        };
        errors.extend(target.and_then(|target| dead_anchor(link, &target)));
    }
    errors
}

fn dead_anchor(link: &Link, target: &Lesson) -> Option<Diagnostic> {
    let anchor =
        link.anchor.as_ref().filter(|anchor| *anchor != "top" && !target.anchors.contains(anchor))?;
    let error =
        link.span.error(format!("dead link: `{}` has no heading `#{anchor}`", target.source.path.display()));
    Some(error.suggest(anchor, target.anchors.iter().map(String::as_str)))
}
