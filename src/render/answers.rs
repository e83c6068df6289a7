//! The files of a course that a learner's answers can become, as a page needs to know them.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use serde::Serialize;
use ts_rs::TS;
use xxhash_rust::xxh3::xxh3_64;

use super::outline::{Outline, Page};
use super::page::View;
use crate::course::{Becomes, Block, Course, Kind, Lesson, Node, relative, url};

/// A file that is the solution of an exercise.
#[derive(Clone, Serialize, TS)]
pub struct Answerable {
    /// Its path from DIR, which an answer is kept under.
    pub file: String,
    #[serde(skip)]
    pub path: PathBuf,
    /// Changes with the file, since an older answer may no longer fit the code around it.
    version: u32,
    exports: Vec<String>,
    /// The exercise, from this page.
    pub url: String,
    /// The title of the exercise's lesson.
    pub title: String,
}

/// Those of one page, by the path that its programs know each by, and by `file`.
pub type Answerables = BTreeMap<String, Answerable>;

/// Each exercise of a site that has `becomes=`: its page, and its index among the blocks there.
pub fn exercises(course: &Course, outline: &Outline) -> Vec<(Page, usize)> {
    let of_page = |page: Page| {
        let blocks = outline.shown(&page).map_or(&[][..], |lesson| &course.lessons[lesson].blocks);
        let found = blocks.iter().enumerate().filter(|(_, block)| becomes(block).is_some());
        found.map(move |(index, _)| (page.clone(), index))
    };
    outline.pages().flat_map(of_page).collect()
}

pub fn becomes(block: &Block) -> Option<&Becomes> {
    match &block.kind {
        Kind::Exercise(exercise) => exercise.becomes.as_ref(),
        _ => None,
    }
}

impl View<'_> {
    /// The files among a lesson's imports and solutions that an exercise of its course becomes.
    pub fn answerables(&self, lesson: &Lesson) -> Answerables {
        let programs = lesson.blocks.iter().flat_map(|block| {
            let edits = block.kind.versions().into_iter().flat_map(|versions| &versions.edits);
            edits.map(|edit| &edit.program).chain([&block.program])
        });
        let imported = programs.flat_map(|program| &program.imports.files);
        let imported = imported.filter_map(|(file, path)| Some((path.clone(), self.answerable(file)?)));
        let own = lesson.blocks.iter().filter_map(|block| self.answerable(&becomes(block)?.file));
        imported.chain(own.map(|own| (own.file.clone(), own))).collect()
    }

    fn answerable(&self, file: &Path) -> Option<Answerable> {
        let Self { site, page: here, .. } = self;
        let course_of = |page: &Page| site.outline.course_of(&page.folder).map(str::to_owned);
        let candidates = site.becoming.iter().filter_map(|(page, block)| {
            let lesson = site.lesson(page)?;
            let becomes = becomes(&lesson.blocks[*block]).filter(|becomes| becomes.file == file)?;
            (course_of(page) == course_of(here)).then_some((page, lesson, *block, becomes))
        });
        let (page, lesson, block, becomes) =
            candidates.min_by_key(|(page, ..)| page.language != here.language)?;
        let is_exercise = |node: &Node| matches!(node, Node::Block(index) if *index == block);
        let step = lesson.steps.iter().find(|step| step.nodes.iter().any(is_exercise));
        let anchor = step.and_then(|step| step.heading.as_ref()).map_or("", |heading| &heading.anchor);
        Some(Answerable {
            file: relative(file, &site.course.project.dir),
            path: file.into(),
            version: xxh3_64(becomes.code.text.as_bytes()) as u32,
            exports: becomes.exports.clone(),
            url: format!("{}#{}", self.link(page).url, url(anchor)),
            title: site.title(page).into(),
        })
    }
}
