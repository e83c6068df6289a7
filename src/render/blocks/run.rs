//! `js run`

use tera::{Context, context};

use super::{Show, editing};
use crate::course::{BUILT_IN, Block, Puzzle, Run};
use crate::render::data::{Blanks, KindData};
use crate::verify::Verdict;

impl Show for Run {
    fn template(&self, block: &Block, _: Option<&Verdict>) -> (&'static str, Context) {
        (
            "program.html",
            context! { task => self.puzzle.as_ref().map_or("", Puzzle::name), can_step => &block.tabs.is_empty() },
        )
    }

    fn data<'a>(&'a self, block: &'a Block, _: Option<&'a Verdict>) -> KindData<'a> {
        let Some(Puzzle::Blanks { gaps, decoys }) = &self.puzzle else {
            return KindData::Run { blanks: None };
        };
        let units = |offset: usize| block.program.code.text[..offset].encode_utf16().count();
        let gaps = gaps.iter().map(|gap| [units(gap.start), units(gap.end)]).collect();
        KindData::Run { blanks: Some(Blanks { gaps, decoys }) }
    }

    fn parts(&self, block: &Block) -> Vec<&'static str> {
        // Only the grader carries `assert`.
        let mut imported =
            self.versions.all(&block.program).flat_map(|(program, _)| program.imports.packages.values());
        let runner = if imported.any(|path| BUILT_IN.iter().any(|name| path.ends_with(name))) {
            Some("grader")
        } else {
            None
        };
        let editing = self.versions.all(&block.program).flat_map(|(program, _)| editing(program));
        editing
            .chain(["runner", "stepper"].into_iter().filter(|_| block.tabs.is_empty()))
            .chain(runner)
            .chain(self.puzzle.as_ref().map(|_| "puzzles"))
            .collect()
    }
}
