//! `js play`

use tera::Context;

use super::Show;
use crate::course::Block;
use crate::render::data::KindData;
use crate::verify::Verdict;

pub struct Play;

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

    fn has_folds(&self) -> bool {
        false
    }
}
