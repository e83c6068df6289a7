//! The built-in templates, phrases and assets, with what `DIR/theme/` changes.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use include_dir::{Dir, include_dir};
use tera::{Context, ErrorKind, Tera};
use walkdir::WalkDir;
use xxhash_rust::xxh3::Xxh3;

use super::text::Texts;
use crate::course::Project;
use crate::diagnostic::{Diagnostic, Source, Span};

static TEMPLATES: Dir = include_dir!("$CARGO_MANIFEST_DIR/templates");

/// Built-in templates are named with this in front, so that one which replaces them can still extend them.
const BUILT_IN: &str = "builtin/";

/// How a site looks and what its interface says.
pub struct Theme {
    tera: Tera,
    /// By template name.
    sources: BTreeMap<String, Arc<Source>>,
    /// `DIR/theme/`, for an error that names no template.
    folder: Span,
    pub(super) texts: Texts,
    /// The author's CSS files, joined in the order of their names.
    pub(super) styles: String,
    /// Changes with any asset, so that a browser never pairs a new page with an old script.
    pub(super) version: String,
}

impl Theme {
    pub fn load(project: &Project) -> Result<Self, Diagnostic> {
        let folder = project.dir.join("theme");
        let (mut sources, mut phrases, mut styles) = (BTreeMap::new(), Vec::new(), String::new());
        let mut add = |prefix: &str, path: &Path, source: Arc<Source>| {
            let name = path.iter().map(|part| part.to_string_lossy()).collect::<Vec<_>>().join("/");
            match path.extension().and_then(|extension| extension.to_str()) {
                Some("css") => styles.extend([&source.text, "\n"]),
                Some("toml") => {
                    phrases.push((path.file_stem().unwrap_or_default().to_string_lossy().into(), source))
                }
                _ => drop(sources.insert(format!("{prefix}{name}"), source)),
            }
        };
        for file in TEMPLATES.files().chain(TEMPLATES.dirs().flat_map(Dir::files)) {
            let text = file.contents_utf8().expect("the templates are text");
            add(BUILT_IN, file.path(), Source::new(Path::new(BUILT_IN).join(file.path()), text));
        }
        for file in own_files(&folder) {
            let source = project.read(&file).map_err(|problem| project.span(&file).error(problem))?;
            add("", file.strip_prefix(&folder).unwrap_or(&file), source);
        }

        let (texts, version) = (Texts::new(&phrases)?, version(&styles));
        let mut theme =
            Self { tera: Tera::new(), sources, folder: project.span(&folder), texts, styles, version };
        let templates = theme.sources.iter().map(|(name, source)| (name, &source.text));
        let added = theme
            .tera
            .set_fallback_prefixes([BUILT_IN])
            .and_then(|()| theme.tera.add_raw_templates(templates));
        added.map_err(|error| theme.explain(&error))?;
        Ok(theme)
    }

    pub(super) fn render(&self, template: &str, context: &Context) -> Result<String, Diagnostic> {
        self.tera.render(template, context).map_err(|error| self.explain(&error))
    }

    /// The same for a text of about `size` bytes, which is too long to grow by being copied.
    pub(super) fn render_long(
        &self,
        template: &str,
        context: &Context,
        size: usize,
    ) -> Result<Vec<u8>, Diagnostic> {
        let mut text = Vec::with_capacity(size + size / 2);
        self.tera.render_to(template, context, &mut text).map_err(|error| self.explain(&error))?;
        Ok(text)
    }

    fn explain(&self, error: &tera::Error) -> Diagnostic {
        if let ErrorKind::SyntaxError(report) | ErrorKind::RenderingError(report) = error.kind()
            && let Some(source) = self.sources.get(report.filename())
            && source.text.get(report.span().range.clone()).is_some()
        {
            return source.span(report.span().range.clone()).error(report.message());
        }
        self.folder.error(error.to_string())
    }
}

/// The script and the style sheet of each part of the page that is wanted, by name.
pub fn assets(is_wanted: impl Fn(&str) -> bool) -> impl Iterator<Item = (&'static str, &'static [u8])> {
    let files = crate::BUNDLE.get_dir("page").into_iter().flat_map(Dir::files);
    let files =
        files.filter(move |file| is_wanted(&file.path().file_stem().unwrap_or_default().to_string_lossy()));
    files.filter_map(|file| Some((file.path().file_name()?.to_str()?, file.contents())))
}

/// The files in the theme folder that mean something to it. An editor's hidden files do not.
fn own_files(folder: &Path) -> impl Iterator<Item = PathBuf> {
    let entries = WalkDir::new(folder).sort_by_file_name().into_iter();
    let visible = entries.filter_entry(|entry| !entry.file_name().to_string_lossy().starts_with('.'));
    let is_used = |path: &PathBuf| {
        path.extension().is_some_and(|found| ["html", "xml", "css", "toml"].iter().any(|used| found == *used))
    };
    visible.flatten().map(walkdir::DirEntry::into_path).filter(is_used)
}

fn version(styles: &str) -> String {
    let mut hash = Xxh3::new();
    assets(|_| true).for_each(|(_, bytes)| hash.update(bytes));
    hash.update(styles.as_bytes());
    format!("{:08x}", hash.digest() as u32)
}
