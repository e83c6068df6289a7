//! A course's table of contents. Pages load it as a script, so that none of them grows with the course.

use serde::Serialize;
use ts_rs::TS;

use super::Site;
use super::html::script_json;
use super::order::{Item, Target};
use super::outline::Page;
use crate::course::url;

/// The script stands beside the course's index, so that a host caches it for as long as the pages.
pub const ENDING: &str = "contents.js";

/// A line of the contents.
#[derive(Serialize, TS)]
pub struct ContentsRow {
    pub depth: usize,
    pub title: String,
    /// From the top of the site. A unit's name and a label have none.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub url: Option<String>,
    /// What its progress is kept under, if that is not its URL.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    key: Option<String>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    #[ts(as = "Option<bool>", optional)]
    unit: bool,
}

pub fn script(site: &Site, course: &Page) -> String {
    format!("(window.tickbook??={{}}).contents={};\n", script_json(&rows(site, course, 0)))
}

/// The lines of a folder, given by its index, and of the chapters in it.
pub fn rows(site: &Site, index: &Page, depth: usize) -> Vec<ContentsRow> {
    let outline = &site.outline;
    let label =
        |title: &str, depth, unit| ContentsRow { depth, title: title.into(), url: None, key: None, unit };
    let link = |page: &Page, depth| {
        let (url, key) = (url(&outline.address(page)), outline.key(page));
        ContentsRow {
            key: (key != url).then_some(key),
            url: Some(url),
            ..label(&site.title(page), depth, false)
        }
    };
    let mut all = Vec::new();
    for items in outline.folder(&index.folder).items.chunk_by(|a, b| a.unit == b.unit) {
        // A unit with no name only ends the one before it.
        let name = unit_name(site, index, items.iter()).or((!all.is_empty()).then_some(""));
        all.extend(name.map(|name| label(name, depth, true)));
        for item in items {
            let depth = depth + item.depth;
            match &item.target {
                // The course's own title stands above the list already.
                Target::Page(None) => {
                    let listed = outline.original(index).and_then(|own| outline.titles.get(&own));
                    let own = link(index, depth);
                    let title = listed.filter(|_| index.language.is_none()).unwrap_or(&own.title).clone();
                    all.push(ContentsRow { title, ..own });
                }
                Target::Page(position) => {
                    all.push(link(&Page { position: *position, ..index.clone() }, depth))
                }
                Target::Label(title) => all.push(label(title, depth, false)),
                Target::Folder(path) => {
                    let inner = outline.index(path, index.language.as_deref());
                    all.push(link(&inner, depth));
                    if !outline.is_course(path) {
                        all.extend(rows(site, &inner, depth + 1));
                    }
                }
            }
        }
    }
    all
}

/// The name of the unit that these items share, as the first translation among them has it.
pub fn unit_name<'a>(
    site: &'a Site,
    index: &Page,
    mut items: impl Iterator<Item = &'a Item> + Clone,
) -> Option<&'a str> {
    let original = items.clone().next()?.unit.as_deref();
    let translated = |item: &Item| {
        let Target::Page(position) = item.target else { return None };
        let lesson = site.lesson(&Page { position, ..index.clone() })?;
        lesson.place.translation.as_ref().and(lesson.front.unit.as_deref())
    };
    index.language.as_ref().and_then(|_| items.find_map(translated)).or(original)
}
