//! The parts of a web program, as its card shows them.

use serde::Serialize;

use super::highlight::highlight;
use super::notes::annotate;
use crate::compile::{CSS, HTML, MAIN};
use crate::course::{Block, Caption, Fence, Kind, Program};
use crate::verify::Note;

#[derive(Serialize)]
pub struct Tab<'a> {
    file: &'a str,
    label: &'a str,
    is_chosen: bool,
    /// As HTML.
    code: String,
}

/// The text of the part that the page calls `file`.
pub fn text_of<'a>(file: &str, program: &'a Program) -> &'a str {
    match (file, &program.artifact.page) {
        (HTML, Some(page)) => &page.html.text,
        (CSS, Some(page)) => &page.css.text,
        _ => &program.code.text,
    }
}

/// None for a block that is no web program.
pub fn tabs<'a>(block: &'a Block, notes: &[Note]) -> Vec<Tab<'a>> {
    // The first block's title is the whole program's.
    let title = |index, caption: &'a Caption| caption.title.as_deref().filter(|_| index > 0);
    // An exercise opens on the part that is to be changed.
    let is_solved =
        |file| matches!(&block.kind, Kind::Exercise(it) if it.solved.iter().any(|(own, _)| *own == file));
    let chosen = block.tabs.iter().position(|(file, _)| is_solved(*file)).unwrap_or(0);
    let tab = |(index, (file, caption)): (usize, &'a (&str, Caption))| {
        let tab = Tab::new(file, &block.program, caption, notes);
        Tab { label: title(index, caption).unwrap_or(tab.label), is_chosen: index == chosen, ..tab }
    };
    block.tabs.iter().enumerate().map(tab).collect()
}

/// The parts that a web exercise's solution replaces.
pub fn solved<'a>(
    block: &Block,
    solved: &[(&'a str, Fence)],
    solution: &Program,
    notes: &[Note],
) -> Vec<Tab<'a>> {
    let parts = solved.iter().filter(|_| !block.tabs.is_empty());
    parts.map(|(file, _)| Tab::new(file, solution, &Caption::default(), notes)).collect()
}

impl<'a> Tab<'a> {
    fn new(file: &'a str, program: &Program, caption: &Caption, notes: &[Note]) -> Self {
        let (language, label) = match (file, &*program.language) {
            (HTML, _) => (HTML, "HTML"),
            (CSS, _) => (CSS, "CSS"),
            (_, "ts") => ("ts", "TypeScript"),
            _ => ("js", "JavaScript"),
        };
        let notes: Vec<_> = notes.iter().filter(|note| note.file.unwrap_or(MAIN) == file).cloned().collect();
        Self {
            file,
            label,
            is_chosen: false,
            code: annotate(highlight(text_of(file, program), language, &caption.marks), &notes),
        }
    }
}
