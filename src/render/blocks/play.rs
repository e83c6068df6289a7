//! `js play`

use tera::Context;

use super::Show;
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

    fn parts(&self, _: &Block) -> Vec<&'static str> {
        vec!["player"]
    }

    fn prints(&self) -> bool {
        false
    }
}
