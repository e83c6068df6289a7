//! `js run`

use tera::{Context, context};

use super::{EDITING, Show};
use crate::course::{Block, Puzzle, Run};
use crate::render::data::{Blanks, KindData};
use crate::verify::Verdict;

impl Show for Run {
    fn template(&self, _: &Block, _: Option<&Verdict>) -> (&'static str, Context) {
        ("program.html", context! { task => self.puzzle.as_ref().map_or("", Puzzle::name) })
    }

    fn data<'a>(&'a self, block: &'a Block, _: Option<&'a Verdict>) -> KindData<'a> {
        let Some(Puzzle::Blanks { gaps, decoys }) = &self.puzzle else {
            return KindData::Run { blanks: None };
        };
        let units = |offset: usize| block.program.code.text[..offset].encode_utf16().count();
        let gaps = gaps.iter().map(|gap| [units(gap.start), units(gap.end)]).collect();
        KindData::Run { blanks: Some(Blanks { gaps, decoys }) }
    }

    fn parts(&self, _: &Block) -> Vec<&'static str> {
        EDITING.into_iter().chain(["runner"]).chain(self.puzzle.as_ref().map(|_| "puzzles")).collect()
    }
}
