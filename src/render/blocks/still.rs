//! Blocks that the page shows with what was checked, and cannot run: `python run` and the like, and `ts check`.

use tera::{Context, context};

use super::Show;
use crate::course::{Block, Kind};
use crate::render::data::KindData;
use crate::verify::Verdict;

pub struct Still;

impl Show for Still {
    fn template(&self, block: &Block, _: Option<&Verdict>) -> (&'static str, Context) {
        let file = if let Kind::Command(command) = &block.kind { &command.runner.file } else { "lesson.ts" };
        let name = block.caption.title.as_deref().unwrap_or(file);
        ("still.html", context! { name, input => &block.program.conditions.input })
    }

    fn data<'a>(&'a self, _: &'a Block, _: Option<&'a Verdict>) -> KindData<'a> {
        KindData::Still
    }

    fn parts(&self, _: &Block) -> Vec<&'static str> {
        Vec::new()
    }

    fn has_folds(&self) -> bool {
        false
    }
}
