//! Finds the lessons in a folder and gives each its address.

use std::collections::{BTreeMap, HashMap};
use std::path::{Path, PathBuf};

use walkdir::{DirEntry, WalkDir};

use super::project::relative;
use super::{Place, Project, Translation};
use crate::diagnostic::Diagnostic;
use crate::file::LITTER;

const EXTENSIONS: [&str; 3] = ["md", "MD", "markdown"];

/// The lessons at or under `paths`, or all of them, in natural order.
pub fn lessons(project: &Project, paths: &[PathBuf], errors: &mut Vec<Diagnostic>) -> Vec<Place> {
    let all = [project.dir.clone()];
    let mut files = Vec::new();
    for start in if paths.is_empty() { &all } else { paths } {
        let wanted = |entry: &DirEntry| entry.depth() == 0 || !is_ignored(project, entry.path());
        let found = walk(project, start, wanted, errors);
        files.extend(found.into_iter().filter(|file| is_markdown(file) || file == start));
    }
    let mut places: Vec<Place> = files.into_iter().map(|file| place(project, file)).collect();
    places.sort_by(|a, b| natord::compare_ignore_case(&a.path, &b.path).then_with(|| a.path.cmp(&b.path)));
    places.dedup();

    // Letter case does not count, since it does not on macOS or Windows.
    let mut taken = HashMap::new();
    places.retain(|place| {
        let first = taken.entry(place.address.to_lowercase()).or_insert_with(|| place.path.clone());
        if *first != place.path {
            let message =
                format!("`{first}` and `{}` would both be published as `{}`", place.path, place.address);
            errors.push(project.span(&place.file).error(message).hint("rename one of them"));
        }
        *first == place.path
    });
    places
}

/// The files in `DIR/static/`, by address.
pub fn static_files(project: &Project, errors: &mut Vec<Diagnostic>) -> BTreeMap<String, PathBuf> {
    let folder = project.dir.join("static");
    let wanted = |entry: &DirEntry| !LITTER.iter().any(|name| entry.file_name() == *name);
    let files = if folder.is_dir() { walk(project, &folder, wanted, errors) } else { Vec::new() };
    files.into_iter().map(|file| (relative(&file, &project.dir), file)).collect()
}

/// The files at or under `start`. Links are followed while they stay inside the project.
fn walk(
    project: &Project,
    start: &Path,
    wanted: impl Fn(&DirEntry) -> bool,
    errors: &mut Vec<Diagnostic>,
) -> Vec<PathBuf> {
    let mut files = Vec::new();
    let mut entries =
        WalkDir::new(start).follow_links(true).sort_by_file_name().into_iter().filter_entry(wanted);
    while let Some(entry) = entries.next() {
        match entry {
            Ok(entry) => match entry.path_is_symlink().then(|| project.resolve(entry.path())) {
                Some(Err(problem)) => {
                    errors.push(
                        project
                            .span(entry.path())
                            .error(format!("this symlink cannot be followed: {problem}")),
                    );
                    if entry.file_type().is_dir() {
                        entries.skip_current_dir();
                    }
                }
                _ if entry.file_type().is_file() => files.push(entry.into_path()),
                _ => {}
            },
            Err(error) => errors.extend(explain(project, &error)),
        }
    }
    files
}

fn explain(project: &Project, error: &walkdir::Error) -> Option<Diagnostic> {
    let path = error.path()?;
    let message = match error.io_error() {
        None => "this symlink makes a cycle: it leads back to a folder that holds it".into(),
        // An editor's lock is a link to nowhere, and its scratch files come and go.
        Some(_) if is_ignored(project, path) => return None,
        Some(cause)
            if cause.kind() == std::io::ErrorKind::NotFound && !(path.is_symlink() && is_markdown(path)) =>
        {
            return None;
        }
        Some(cause) if path.is_symlink() => format!("this symlink is broken or makes a cycle: {cause}"),
        Some(cause) => format!("cannot read this: {cause}"),
    };
    Some(project.span(path).error(message))
}

/// Whether a file or folder is passed over in the search for lessons.
pub fn is_ignored(project: &Project, path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let reserved = path.parent() == Some(&project.dir) && matches!(&*name, "static" | "theme");
    let is_build_cache = || name == "target" && path.join("CACHEDIR.TAG").exists();
    name.starts_with(['.', '~', '#']) || name == "node_modules" || reserved || is_build_cache()
}

pub fn is_markdown(path: &Path) -> bool {
    path.extension().is_some_and(|found| EXTENSIONS.iter().any(|known| found.eq_ignore_ascii_case(known)))
}

/// The Markdown file that has this path apart from its extension.
pub fn markdown_for(project: &Project, path: &Path) -> Option<PathBuf> {
    let names = project.names_in(path.parent()?);
    let is_there = |file: &PathBuf| {
        let name = file.file_name().and_then(|name| name.to_str());
        name.is_some_and(|name| names.spelling(name) == Some(name)) && file.is_file()
    };
    EXTENSIONS.iter().map(|extension| path.with_extension(extension)).find(is_there)
}

/// Where a Markdown file in DIR stands in the site.
pub fn place(project: &Project, file: PathBuf) -> Place {
    let path = relative(&file, &project.dir);
    let stem = path.rsplit_once('.').map_or(&*path, |(stem, _)| stem);
    let translated = stem.rsplit_once('.').filter(|(original, tag)| {
        is_language(tag) && markdown_for(project, &project.dir.join(format!("{original}.md"))).is_some()
    });
    let page = translated.map_or(stem, |(original, _)| original);
    let (folder, name) = page.split_at(page.rfind('/').map_or(0, |slash| slash + 1));
    let is_index = name.eq_ignore_ascii_case("index") || name.eq_ignore_ascii_case("readme");
    let page = if is_index { format!("{folder}index") } else { page.to_owned() };
    let original = format!("{page}.html");
    let (address, translation) = match translated {
        Some((_, tag)) => {
            (format!("{page}.{tag}.html"), Some(Translation { language: tag.into(), original }))
        }
        None => (original, None),
    };
    Place { file, path, address, is_index, translation }
}

/// Such as `es` or `pt-BR`, but not the `js` of `node.js.md`.
fn is_language(tag: &str) -> bool {
    let (language, region) = tag.split_once('-').unwrap_or((tag, "US"));
    let is_code = language.len() == 2 && language.bytes().all(|byte| byte.is_ascii_lowercase());
    let is_region =
        (2..=4).contains(&region.len()) && region.bytes().all(|byte| byte.is_ascii_alphanumeric());
    is_code && is_region && !matches!(language, "js" | "ts")
}
