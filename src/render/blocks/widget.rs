//! `js widget`

use tera::Context;

use super::Show;
use crate::course::Block;
use crate::render::data::KindData;
use crate::verify::Verdict;

/// The tools of `site/page/stage/tools.ts` that load a part besides the player, each with that part.
const TOOLS: [(&str, &str); 3] = [("replay", "replay"), ("arena", "contest"), ("room", "room")];

pub struct Widget;

impl Show for Widget {
    fn template(&self, _: &Block, _: Option<&Verdict>) -> (&'static str, Context) {
        ("widget.html", Context::new())
    }

    fn data<'a>(&'a self, _: &'a Block, _: Option<&'a Verdict>) -> KindData<'a> {
        KindData::Widget
    }

    fn parts(&self, block: &Block) -> Vec<&'static str> {
        let names = || block.program.artifact.all_modules().flat_map(|module| module.features.names());
        let used = TOOLS.into_iter().filter(|(tool, _)| names().any(|name| name == *tool));
        used.map(|(_, part)| part).chain(["player"]).collect()
    }

    fn has_folds(&self) -> bool {
        false
    }
}
