//! The blocks of a page that come from code: listings, programs, try-it edits and replays.

use serde_json::json;
use tera::context;

use super::body::Body;
use super::highlight::highlight;
use super::html::script_json;
use crate::course::{Caption, Kind, Listing, Puzzle};
use crate::diagnostic::Diagnostic;

impl Body<'_> {
    pub(super) fn listing(
        &self,
        Listing { language, text, caption }: &Listing,
    ) -> Result<String, Diagnostic> {
        let code = highlight(text, language, &caption.marks);
        self.block("listing.html", context! { code, language, title => &title(caption) })
    }

    pub(super) fn program(&mut self, index: usize) -> Result<String, Diagnostic> {
        let program = &self.lesson.programs[index];
        let parity = self.verdict(index).map_or(&[][..], |verdict| &verdict.parity);
        let rival = program.rival.as_ref().map(|rival| &rival.name);
        let mut context = context! {
            index,
            code => &highlight(&program.bundle.code.text, "js", &program.caption.marks),
            name => program.caption.title.as_deref().unwrap_or(if rival.is_some() { "bot.js" } else { "lesson.js" }),
            rival,
            parity => &parity.iter().map(|held| self.badges.parity(held)).collect::<Vec<_>>(),
        };
        let (template, task) = match (&program.kind, &program.puzzle) {
            (Kind::Play, _) => return self.block("play.html", context),
            (Kind::Widget, _) => return self.block("widget.html", context),
            (Kind::Exercise, _) => ("exercise.html", "exercise"),
            (Kind::Run, Some(Puzzle::Predict)) => ("program.html", "predict"),
            (Kind::Run, Some(Puzzle::Blanks { .. })) => ("program.html", "blanks"),
            (Kind::Run, Some(Puzzle::Order)) => ("program.html", "order"),
            (Kind::Run, None) => ("program.html", ""),
        };
        let solution =
            program.solution.as_ref().map(|solution| highlight(&solution.fence.code.text, "js", &[]));
        let tests = self.verdict(index).and_then(|verdict| Some(&verdict.exercise.as_ref()?.tests));
        context.extend(
            context! { task, solution, tests, output => &self.data.programs[index].versions[0].output },
        );
        context.insert("folds", &self.folds(index));
        context.insert("step_url", &self.step_url);
        self.block(template, context)
    }

    /// A program's imports and setup. Each text is written out once a page; the script fills in the others.
    fn folds(&mut self, index: usize) -> Vec<serde_json::Value> {
        let files = &self.data.programs[index].versions[0].files;
        let fold = |&(file, source): &(&str, usize)| {
            let name = if file == "setup" {
                self.badges.text.get("setup")
            } else {
                file.rsplit('/').next().unwrap_or(file)
            };
            let text = self.data.sources[source];
            let code = self.written.insert(source).then_some(text);
            json!({ "file": file, "name": name, "lines": text.lines().count(), "code": code })
        };
        files[..files.len() - 1].iter().map(fold).collect()
    }

    pub(super) fn edit(&self, program: usize, index: usize) -> Result<String, Diagnostic> {
        let edit = &self.lesson.programs[program].edits[index];
        let version = index + 1;
        let output = &self.data.programs[program].versions[version].output;
        let code = highlight(&edit.fence.code.text, "diff", &[]);
        self.block("edit.html", context! { program, version, code, output, title => &edit.title })
    }

    pub(super) fn replay(&self, program: usize) -> Result<String, Diagnostic> {
        let frames = self.verdict(program).and_then(|verdict| verdict.replay.as_ref());
        let board = frames.and_then(|frames| frames.as_array()?.last()?.get("board")?.as_str());
        self.block("replay.html", context! { board, frames => &frames.map(script_json) })
    }
}

fn title(caption: &Caption) -> Option<&String> {
    caption.title.as_ref().or(caption.file.as_ref())
}
