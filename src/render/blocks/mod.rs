//! The parts of a page that come from code. Each kind of block that runs has a file here.

mod bot;
mod exercise;
mod play;
mod run;
mod still;
mod widget;

use serde_json::json;
use tera::{Context, context};

use super::answers::becomes;
use super::body::Body;
use super::data::{INPUT, KindData, SETUP};
use super::highlight::highlight;
use super::html::script_json;
use super::notes::annotate;
use super::web;
use crate::compile::{CSS, HTML, MAIN};
use crate::course::{Block, Caption, Kind, Lesson, Listing, Program};
use crate::diagnostic::Diagnostic;
use crate::verify::Verdict;

/// The parts of the page's script that a card needs once the learner can edit it.
fn editing(program: &Program) -> impl Iterator<Item = &'static str> {
    let is_typescript = |module: &std::sync::Arc<crate::compile::Module>| !module.lines.is_empty();
    let has_typescript = program.language == "ts" || program.artifact.all_modules().any(is_typescript);
    let own = if program.artifact.page.is_some() {
        &["markup", "web", "standalone"][..]
    } else {
        &["editor", "download"]
    };
    own.iter().copied().chain(["compiler", "difference"]).chain(has_typescript.then_some("typescript"))
}

/// How a kind of block is shown.
pub trait Show {
    /// Its template, and the values that it adds to those of every block.
    fn template(&self, block: &Block, verdict: Option<&Verdict>) -> (&'static str, Context);

    /// What the page's script needs of it besides its code.
    fn data<'a>(&'a self, block: &'a Block, verdict: Option<&'a Verdict>) -> KindData<'a>;

    /// The parts of that script which it may load: see `site/page/lazy.ts`.
    fn parts(&self, block: &Block) -> Vec<&'static str>;

    /// Whether its card folds its setup and imports above it.
    fn has_folds(&self) -> bool {
        true
    }

    /// Whether it has an output. If not, its imports are left out on paper too, since they explain none.
    fn prints(&self) -> bool {
        true
    }

    /// The seed that its chance has in the page if the author names none.
    fn default_seed(&self) -> Option<u32> {
        None
    }
}

pub fn show_of(block: &Block) -> &dyn Show {
    match &block.kind {
        Kind::Run(run) => run,
        Kind::Exercise(exercise) => exercise,
        Kind::Bot(bot) => bot,
        Kind::Command(_) | Kind::Check => &still::Still,
        Kind::Play(play) => play,
        Kind::Widget => &widget::Widget,
    }
}

/// The parts of the page's script that a lesson's blocks may load.
pub fn parts(lesson: &Lesson) -> impl Iterator<Item = &'static str> {
    let parts =
        |block| show_of(block).parts(block).into_iter().chain(block.replay.as_ref().map(|_| "replay"));
    lesson.blocks.iter().flat_map(parts)
}

impl Body<'_> {
    pub(super) fn listing(
        &self,
        Listing { language, text, caption }: &Listing,
    ) -> Result<String, Diagnostic> {
        let code = highlight(text, language, &caption.marks);
        self.block("listing.html", context! { code, language, title => &title(caption) })
    }

    pub(super) fn runnable(&mut self, index: usize) -> Result<String, Diagnostic> {
        let (block, verdict) = (&self.lesson.blocks[index], self.verdict(index));
        let hints = block.hints.iter().map(|hint| self.html(hint)).collect::<Result<Vec<_>, _>>()?;
        let (program, version) = (&block.program, &self.data.blocks[index].versions[0]);
        let parity = verdict.iter().flat_map(|verdict| &verdict.parity).map(|held| self.badges.parity(held));
        let types = verdict
            .and_then(|verdict| verdict.types.as_ref())
            .map(|_| self.badges.text.get("badge_types").to_owned());
        let code = highlight(&program.code.text, &program.language, &block.caption.marks);
        let edits = block.kind.versions().into_iter().flat_map(|versions| &versions.edits);
        let notes = version.notes.as_deref().unwrap_or_default();
        let name = match (&program.artifact.page, &*program.language) {
            (Some(_), _) => "index.html",
            (None, "ts") => "lesson.ts",
            (None, _) => "lesson.js",
        };
        let mut context = context! {
            index,
            hints,
            code => &annotate(code, notes),
            tabs => &web::tabs(block, notes),
            has_actions => &program.artifact.page.as_ref().is_some_and(|page| page.actions.is_some()),
            name => block.caption.title.as_deref().unwrap_or(name),
            parity => &parity.chain(types).collect::<Vec<_>>(),
            output => &version.output,
            input => &program.conditions.input.as_ref().map(|input| highlight(input, "", &[])),
            earlier => &program.earlier.len(),
            runs_in_node => &edits.map(|edit| &edit.program).chain([program]).all(Program::runs_in_node),
            step_url => &self.step_url,
            becomes => &becomes(block).and_then(|it| self.data.answerables.values().find(|known| known.path == it.file)),
            task => "",
            rival => &None::<&str>,
        };
        if show_of(block).has_folds() {
            context.insert("folds", &self.folds(index));
        }
        let (template, own) = show_of(block).template(block, verdict);
        context.extend(own);
        self.block(template, context)
    }

    /// A program's imports and setup. Each text is written out once a page; the script fills in the others.
    fn folds(&mut self, index: usize) -> Vec<serde_json::Value> {
        let files = &self.data.blocks[index].versions[0].files;
        let prints = show_of(&self.lesson.blocks[index]).prints();
        let fold = |&(file, source): &(&str, usize)| {
            let name = if file == SETUP {
                self.badges.text.get("setup")
            } else {
                file.rsplit('/').next().unwrap_or(file)
            };
            let text = self.data.sources[source];
            // The page shows the solution of an exercise only once the learner has earned it.
            let exercise = self.data.answerables.get(file);
            let code = (prints && exercise.is_none() && self.written.insert(source)).then_some(text);
            json!({ "file": file, "name": name, "lines": text.lines().count(), "code": code, "exercise": exercise })
        };
        files.iter().filter(|(file, _)| ![MAIN, HTML, CSS, INPUT].contains(file)).map(fold).collect()
    }

    pub(super) fn edit(&self, block: usize, index: usize) -> Result<String, Diagnostic> {
        let edit =
            &self.lesson.blocks[block].kind.versions().expect("only a block with versions has edits").edits
                [index];
        let version = index + 1;
        let output = &self.data.blocks[block].versions[version].output;
        let code = highlight(&edit.program.fence.code.text, "diff", &[]);
        let is_still = matches!(self.lesson.blocks[block].kind, Kind::Command(_));
        self.block(
            "edit.html",
            context! { program => &block, version, code, output, is_still, title => &edit.title },
        )
    }

    pub(super) fn replay(&self, block: usize) -> Result<String, Diagnostic> {
        let frames = self.verdict(block).and_then(|verdict| verdict.replay.as_ref());
        let board = frames.and_then(|frames| frames.as_array()?.last()?.get("board")?.as_str());
        self.block("replay.html", context! { board, frames => &frames.map(script_json) })
    }
}

fn title(caption: &Caption) -> Option<&String> {
    caption.title.as_ref().or(caption.file.as_ref())
}
