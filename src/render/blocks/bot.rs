//! `js bot`

use tera::{Context, context};

use super::{Show, editing};
use crate::course::{Block, Bot};
use crate::render::data::KindData;
use crate::verify::Verdict;

impl Show for Bot {
    fn template(&self, block: &Block, _: Option<&Verdict>) -> (&'static str, Context) {
        let name = block.caption.title.as_deref().unwrap_or("bot.js");
        ("program.html", context! { name, rival => &self.rival.name })
    }

    fn data<'a>(&'a self, _: &'a Block, _: Option<&'a Verdict>) -> KindData<'a> {
        KindData::Bot { rival: &self.rival }
    }

    fn parts(&self, block: &Block) -> Vec<&'static str> {
        editing(&block.program).chain(["contest"]).collect()
    }
}
