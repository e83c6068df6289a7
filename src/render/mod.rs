//! A [`Course`] and its verdicts in, a [`Site`] out. No JavaScript runs here.
//!
//! `outline` says which pages there are, and `order` how they follow each other. `page` fills the templates of `theme` with what
//! `body` makes of a lesson's Markdown and `blocks` of its code; `data` is what the page's script reads.

mod answers;
mod badge;
mod blocks;
mod body;
mod contents;
mod data;
mod figures;
mod highlight;
mod html;
mod index;
mod inline;
mod javascript;
mod moves;
mod notes;
mod order;
mod outline;
mod packages;
mod page;
mod print;
mod search;
mod standalone;
mod text;
mod theme;
mod web;

use std::borrow::Cow;
use std::collections::{BTreeMap, HashSet};
use std::path::PathBuf;
use std::sync::{Arc, OnceLock};

use crate::course::{Course, NOT_FOUND};
use crate::diagnostic::Diagnostic;
use crate::verify::Verdicts;
pub use html::escape;
pub use outline::introductions;
use outline::{Outline, Page};
pub use theme::Theme;
#[cfg(test)]
pub use {contents::ContentsRow, data::Version, moves::Move, page::PageData};

/// The folder of the site that holds its scripts and styles.
const ASSETS: &str = "tickbook/";

/// The parts of the page's script that a site has whatever its blocks are.
const EVERY_SITE: [&str; 5] = ["page", "index", "figures", "search", "transfer"];

/// Without this file, GitHub Pages drops `_files/` and all else that starts with `_` or `.`.
pub const NO_JEKYLL: &str = ".nojekyll";

/// Every address of a site. What stands at one is made when it is asked for.
pub struct Site {
    course: Arc<Course>,
    theme: Arc<Theme>,
    verdicts: Verdicts,
    outline: Outline,
    generated: BTreeMap<String, Generated>,
    /// Where the exercises with `becomes=` are.
    becoming: Vec<(Page, usize)>,
}

/// What stands at an address.
pub enum Content {
    Bytes(Cow<'static, [u8]>),
    /// A file of the author's, published as it is.
    File(PathBuf),
}

/// What the site makes itself.
enum Generated {
    /// Its content is kept, since the course's page for print has it too.
    Page(Page, OnceLock<Result<Arc<page::Written>, Diagnostic>>),
    /// Each for a course, given by its index.
    Contents(Page),
    Print(Page),
    /// Leads on to the page at this address.
    Redirect(String),
    NotFound,
    Asset(&'static [u8]),
    Package(packages::Units),
    /// A file of a web program.
    File(Arc<crate::compile::Asset>),
    ThemeStyles,
    Moves(moves::Script),
    /// The search entries for readers of a language, or of the originals.
    Search(Option<String>),
    SearchVersion,
    Sitemap,
}

impl Site {
    pub fn new(course: Arc<Course>, theme: Arc<Theme>, verdicts: Verdicts) -> Self {
        let outline = Outline::new(&course);
        let mut generated: BTreeMap<_, _> = outline
            .pages()
            .map(|page| (outline.address(&page), Generated::Page(page, OnceLock::new())))
            .collect();
        for path in outline.courses() {
            for index in outline.languages(path).map(|language| outline.index(path, language)) {
                generated
                    .insert(outline.beside(&index, contents::ENDING), Generated::Contents(index.clone()));
                generated.insert(outline.beside(&index, print::ENDING), Generated::Print(index));
            }
        }
        let (lessons, becoming) = (course.lessons.iter(), answers::exercises(&course, &outline));
        let parts: HashSet<_> = lessons
            .flat_map(|lesson| blocks::parts(lesson))
            .chain(EVERY_SITE)
            .chain(becoming.first().map(|_| "answers"))
            .collect();
        generated.extend(
            theme::assets(|part| parts.contains(part))
                .map(|(name, bytes)| (format!("{ASSETS}{name}"), Generated::Asset(bytes))),
        );
        let scripts =
            packages::by_address(course.lessons.iter().flat_map(|lesson| packages::imported(lesson)));
        generated.extend(scripts.into_iter().map(|(address, units)| (address, Generated::Package(units))));
        let files = course.lessons.iter().flat_map(|lesson| packages::files(lesson));
        generated.extend(files.map(|(address, file)| (address, Generated::File(file.clone()))));
        generated.insert(NO_JEKYLL.into(), Generated::Asset(b""));
        for language in outline.languages("") {
            generated.insert(search::address(language), Generated::Search(language.map(str::to_owned)));
        }
        generated.insert(format!("{ASSETS}search-version.js"), Generated::SearchVersion);
        if !theme.styles.is_empty() {
            generated.insert(format!("{ASSETS}theme.css"), Generated::ThemeStyles);
        }
        if course.project.settings.base_url.is_some() {
            generated.insert("sitemap.xml".into(), Generated::Sitemap);
        }
        if outline.not_found.is_some() || !course.files.contains_key(NOT_FOUND) {
            generated.insert(NOT_FOUND.into(), Generated::NotFound);
        }
        let aliases = course.aliases.iter().map(|(address, alias)| (address, &alias.target));
        let vacated =
            outline.vacated.iter().map(|(address, &first)| (address, &course.lessons[first].place.address));
        for (address, target) in
            aliases.chain(vacated).filter(|(address, _)| !course.files.contains_key(*address))
        {
            generated.entry(address.clone()).or_insert_with(|| Generated::Redirect(target.clone()));
        }
        if let Some(script) = moves::script(&course, &outline, &generated) {
            generated.insert(moves::ADDRESS.into(), Generated::Moves(script));
        }
        Self { course, theme, verdicts, outline, generated, becoming }
    }

    /// Paths from the site's root, with `/` between their parts, not URL-encoded. Those that hold a whole course come
    /// first, so that they are made and written while there is other work.
    pub fn addresses(&self) -> Vec<String> {
        let mut generated = Vec::from_iter(&self.generated);
        generated.sort_by_key(|(_, what)| !matches!(what, Generated::Print(_) | Generated::Search(_)));
        let files = self.course.files.keys().filter(|address| !self.generated.contains_key(*address));
        generated.into_iter().map(|(address, _)| address).chain(files).cloned().collect()
    }

    /// Makes what stands at an address. It fails only if a template of the author's does.
    pub fn get(&self, address: &str) -> Option<Result<Content, Diagnostic>> {
        let Some(generated) = self.generated.get(address) else {
            return self.course.files.get(address).map(|file| Ok(Content::File(file.clone())));
        };
        let text = match generated {
            Generated::Asset(bytes) => return Some(Ok(Content::Bytes(Cow::Borrowed(bytes)))),
            Generated::Page(page, _) if self.outline.forwards(page) => {
                page::forward(self, address, page.language.as_deref(), &self.outline.key(page))
            }
            Generated::Page(page, _) => page::render(self, page),
            Generated::Contents(course) => Ok(contents::script(self, course)),
            Generated::Print(course) => {
                return Some(print::render(self, course).map(|page| Content::Bytes(page.into())));
            }
            Generated::Redirect(target) => page::forward(self, address, None, target),
            Generated::NotFound => page::not_found(self),
            Generated::Package(units) => Ok(packages::script(units)),
            Generated::Moves(script) => Ok(script.text.clone()),
            Generated::File(file) => Ok(packages::file_script(file)),
            Generated::ThemeStyles => Ok(self.theme.styles.clone()),
            Generated::Search(language) => Ok(search::script(self, language.as_deref())),
            Generated::SearchVersion => Ok(search::version_script(self)),
            Generated::Sitemap => page::sitemap(self),
        };
        Some(text.map(|text| Content::Bytes(text.into_bytes().into())))
    }

    /// An error for each file of the author's whose address the site needs for itself.
    pub fn collisions(&self) -> Vec<Diagnostic> {
        let files = self.course.files.iter().filter(|(address, _)| self.generated.contains_key(*address));
        let displaced = self.course.lessons.iter().enumerate().filter_map(|(index, lesson)| {
            let is_displaced = match self.generated.get(&lesson.place.address)? {
                Generated::Page(page, _) => self.outline.shown(page) != Some(index),
                other => matches!(other, Generated::Print(_)),
            };
            is_displaced.then_some((&lesson.place.address, &lesson.place.file))
        });
        let report = |(address, file): (&String, &PathBuf)| {
            let message = format!("this file would be published as `{address}`, which the site makes itself");
            self.course.project.span(file).error(message).hint("rename the file")
        };
        files.chain(displaced).map(report).chain(self.taken_aliases()).collect()
    }

    /// Letter case does not count, since it does not on macOS or Windows.
    fn taken_aliases(&self) -> Vec<Diagnostic> {
        if self.course.aliases.is_empty() {
            return Vec::new();
        }
        let own = self.generated.iter().filter(|(_, what)| !matches!(what, Generated::Redirect(_)));
        let taken: HashSet<_> = own
            .map(|(address, _)| address)
            .chain(self.course.files.keys())
            .map(|address| address.to_lowercase())
            .collect();
        let aliases =
            self.course.aliases.iter().filter(|(address, _)| taken.contains(&address.to_lowercase()));
        aliases
            .map(|(address, alias)| {
                alias
                    .span
                    .error(format!("the alias `{address}` is the address of another page or file"))
                    .hint("remove the alias")
            })
            .collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::course::{Project, Selection};

    #[test]
    fn a_lesson_without_verdicts_shows_its_own_outputs_as_not_checked() {
        let dir = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/example/lessons");
        let project = Arc::new(Project::open(dir.as_ref()).unwrap());
        let theme = Arc::new(Theme::load(&project).unwrap());
        let course = Arc::new(Course::load(project, &Selection::default()));
        let verdicts = vec![None; course.lessons.len()];
        let Some(Ok(Content::Bytes(page))) = Site::new(course, theme, verdicts).get("01-head-on.html") else {
            panic!("the page did not render")
        };
        let page = String::from_utf8_lossy(&page);
        assert!(page.contains("[ false, false ]</samp>") && page.contains("Not checked yet"));
        assert!(!page.contains("verified\">") && !page.contains("badge verified"));
    }
}
