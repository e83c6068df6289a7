//! A lesson as plain text: for the search box, and for a page's description.

use std::collections::{BTreeMap, HashSet};
use std::sync::Arc;

use pulldown_cmark::{Event, Tag, TagEnd};
use rayon::prelude::*;
use serde_json::value::{RawValue, to_raw_value};
use xxhash_rust::xxh3::{Xxh3, xxh3_64_with_seed};

use super::html::script_json;
use super::outline::Page;
use super::{ASSETS, Site};
use crate::course::{Lesson, Node, Notation, Quiz, Step, url};

/// About as many characters as a search engine shows.
const SUMMARY_LENGTH: usize = 160;

pub fn address(language: Option<&str>) -> String {
    format!("{ASSETS}entries{}.js", language.map(|language| format!(".{language}")).unwrap_or_default())
}

/// The scripts that search runs for a reader of this language, in order.
pub fn addresses(language: Option<&str>) -> Vec<String> {
    let languages = [None].into_iter().chain(language.map(Some));
    languages.map(address).collect()
}

/// A script with a hash of all that the others are made from, so that a browser never keeps old ones. It is in no
/// page, since every page would then change with each lesson.
pub fn version_script(site: &Site) -> String {
    let of_lesson = |lesson: &Arc<Lesson>| {
        let parts = [&*lesson.place.address, &lesson.title, steps(lesson).get()];
        parts.iter().fold(0, |hash, part| xxh3_64_with_seed(part.as_bytes(), hash))
    };
    let mut hash = Xxh3::new();
    let lessons: Vec<_> = site.course.lessons.par_iter().map(of_lesson).collect();
    lessons.iter().for_each(|lesson| hash.update(&lesson.to_le_bytes()));
    for language in site.outline.languages("") {
        for page in site.outline.pages_for(language) {
            hash.update(site.title(&page).as_bytes());
            hash.update(site.outline.address(&page).as_bytes());
        }
    }
    hash.update(site.theme.version.as_bytes());
    format!("tickbook.searchVersion=\"{:08x}\";\n", hash.digest() as u32)
}

/// Every step of the site, as `site/page/search/find.ts` reads it. It is a script, since `file://` has no `fetch`.
/// The script of a language runs after that of the originals, and replaces the pages that the language has.
pub fn script<'a>(site: &'a Site, language: Option<&str>) -> String {
    let entry = |page: &Page, lesson: &'a Lesson| {
        let course = site.outline.above(page).map(|index| site.title(&index));
        (url(&site.outline.address(page)), course, site.title(page).into_owned(), steps(lesson))
    };
    let pages = site.outline.pages_for(language).filter_map(|page| Some((site.lesson(&page)?, page)));
    if language.is_none() {
        let entries: Vec<_> = pages.map(|(lesson, page)| entry(&page, lesson)).collect();
        return format!("tickbook.entries={};\n", script_json(&entries));
    }
    let own =
        pages.enumerate().filter(|(_, (_, page))| page.language.is_some() && !site.outline.forwards(page));
    let entries: BTreeMap<_, _> = own.map(|(index, (lesson, page))| (index, entry(&page, lesson))).collect();
    format!("Object.assign(tickbook.entries,{});\n", script_json(&entries))
}

fn steps(lesson: &Lesson) -> &RawValue {
    lesson.search_entries.get_or_init(|| {
        let entries: Vec<_> = lesson.steps.iter().map(|step| entry(lesson, step)).collect();
        to_raw_value(&entries).expect("text is JSON")
    })
}

/// A step's anchor, heading, paragraphs and lines of code.
fn entry(lesson: &Lesson, step: &Step) -> [String; 4] {
    let nodes = || step.lead.iter().chain(&step.nodes);
    let mut seen = HashSet::new();
    let lines = nodes().flat_map(|node| code(lesson, node)).flat_map(str::lines).map(str::trim);
    let lines: Vec<_> = lines.filter(|line| line.len() > 1 && seen.insert(*line)).collect();
    let (anchor, heading) =
        step.heading.as_ref().map(|heading| (url(&heading.anchor), heading.text.clone())).unwrap_or_default();
    [anchor, heading, plain(nodes()), lines.join("\n")]
}

/// The code that a node shows.
fn code<'a>(lesson: &'a Lesson, node: &'a Node) -> Vec<&'a str> {
    match node {
        Node::Listing(listing) => vec![&listing.text],
        Node::Tabs(tabs) => tabs.iter().map(|(_, listing)| &*listing.text).collect(),
        Node::Block(index) => {
            let program = &lesson.blocks[*index].program;
            let parts = program.artifact.page.iter().flat_map(|page| [&page.html, &page.css]);
            parts.chain([&program.code]).map(|code| &*code.text).collect()
        }
        Node::Quiz(quiz) => parts(quiz).flatten().flat_map(|node| code(lesson, node)).collect(),
        _ => Vec::new(),
    }
}

/// A quiz's question, each of its answers, and its explanation.
fn parts(quiz: &Quiz) -> impl Iterator<Item = &Vec<Node>> {
    let choices = quiz.choices.iter().map(|choice| &choice.content);
    [&quiz.question].into_iter().chain(choices).chain([&quiz.explanation])
}

/// The start of a lesson's first paragraph that has words.
pub fn summary(lesson: &Lesson) -> String {
    let nodes = lesson.steps.iter().take(1).flat_map(|step| [&step.lead, &step.nodes]);
    let pieces = nodes
        .flat_map(|nodes| nodes.split(|node| matches!(node, Node::Markdown(Event::End(TagEnd::Paragraph)))));
    let paragraph = |piece: &[Node]| {
        let start =
            piece.iter().position(|node| matches!(node, Node::Markdown(Event::Start(Tag::Paragraph))))?;
        Some(plain(piece[start..].iter()).replace('\n', " ")).filter(|text| !text.is_empty())
    };
    let text = pieces.filter_map(paragraph).next().unwrap_or_default();
    match text.char_indices().nth(SUMMARY_LENGTH) {
        Some((end, _)) => format!("{}…", &text[..text[..end].rfind(' ').unwrap_or(end)]),
        None => text,
    }
}

/// The words of prose, a line for each paragraph, without those that stand in for images.
fn plain<'a>(nodes: impl Iterator<Item = &'a Node>) -> String {
    let (mut text, mut in_image) = (String::new(), false);
    for node in nodes {
        match node {
            Node::Markdown(Event::Start(Tag::Image { .. })) => in_image = true,
            Node::Markdown(Event::End(TagEnd::Image)) => in_image = false,
            Node::Markdown(Event::Text(piece) | Event::Code(piece)) if !in_image => text += piece,
            Node::Html(raw) => text += &raw.text,
            Node::Figure(figure) if figure.notation == Notation::InlineTex => text += &figure.text,
            Node::Figure(figure) => text.extend([&figure.text, "\n"]),
            Node::Markdown(Event::End(
                TagEnd::Emphasis | TagEnd::Strong | TagEnd::Strikethrough | TagEnd::Link,
            )) => {}
            Node::Markdown(Event::End(TagEnd::TableCell) | Event::SoftBreak | Event::HardBreak) => {
                text.push(' ')
            }
            Node::Markdown(Event::End(_) | Event::Start(Tag::List(_))) if !text.ends_with('\n') => {
                text.push('\n')
            }
            Node::Quiz(quiz) => text.extend(parts(quiz).map(|part| plain(part[..].iter()) + "\n")),
            _ => {}
        }
    }
    text.trim().to_owned()
}
