//! `js play`

use tera::Context;

use super::{Show, editing};
use crate::course::{Block, Play};
use crate::render::data::KindData;
use crate::verify::Verdict;

impl Show for Play {
    fn template(&self, _: &Block, _: Option<&Verdict>) -> (&'static str, Context) {
        ("play.html", Context::new())
    }

    fn data<'a>(&'a self, _: &'a Block, _: Option<&'a Verdict>) -> KindData<'a> {
        KindData::Play
    }

    fn parts(&self, block: &Block) -> Vec<&'static str> {
        // A game has a download of its own, and no output to compare.
        let editing = self.versions.all(&block.program).flat_map(|(program, _)| editing(program));
        editing.filter(|part| !["download", "difference"].contains(part)).chain(["game", "player"]).collect()
    }

    fn prints(&self) -> bool {
        false
    }
}
