//! The script that carries a learner's work over from the old addresses of lessons. A site without aliases has none.

use std::collections::BTreeMap;

use serde::Serialize;
use ts_rs::TS;
use xxhash_rust::xxh3::xxh3_64;

use super::html::script_json;
use super::outline::{Outline, Page, in_language};
use super::{Generated, theme};
use crate::course::{Course, url};

pub const ADDRESS: &str = "tickbook/moves.js";

/// Where the lesson of an old address now is.
#[derive(Serialize, TS)]
pub struct Move {
    /// Its address, which drafts are kept under.
    lesson: String,
    /// What its progress is kept under.
    key: String,
    /// From the top of the site.
    url: String,
}

pub struct Script {
    pub text: String,
    /// Changes with the text, so that no browser goes on with the moves of an earlier edition.
    pub version: String,
}

pub fn script(course: &Course, outline: &Outline, generated: &BTreeMap<String, Generated>) -> Option<Script> {
    let page_at = |address: &str| match generated.get(address) {
        Some(Generated::Page(page, _)) => Some(page),
        _ => None,
    };
    let to = |page: &Page| {
        let lesson = outline.address(page);
        Move { key: outline.key(page), url: url(&lesson), lesson }
    };
    let mut moves = BTreeMap::new();
    for (old, alias) in &course.aliases {
        let Some(page) = page_at(&alias.target) else { continue };
        moves.insert(old.clone(), to(page));
        // Translations move with their original, unless they have that alias themselves.
        for language in outline.languages(&page.folder).flatten().filter(|_| page.language.is_none()) {
            let translated = || to(&outline.translated(page, Some(language)));
            moves.entry(in_language(old, language)).or_insert_with(translated);
        }
    }
    // A page that is still there keeps its work, also in a preview that shows the alias as an error.
    moves.retain(|old, _| page_at(old).is_none());
    if moves.is_empty() {
        return None;
    }
    let (_, code) = theme::assets(|_| true).find(|(name, _)| *name == "moves.js")?;
    let text =
        format!("{}tickbook.moves.carryOver({});\n", String::from_utf8_lossy(code), script_json(&moves));
    Some(Script { version: format!("{:x}", xxh3_64(text.as_bytes())), text })
}
