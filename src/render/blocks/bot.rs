//! `js bot`

use tera::{Context, context};

use super::{EDITING, Show};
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

    fn parts(&self, _: &Block) -> Vec<&'static str> {
        EDITING.into_iter().chain(["contest"]).collect()
    }
}
