//! A lesson as plain text: for the search box, and for a page's description.

use std::collections::HashSet;

use pulldown_cmark::{Event, Tag, TagEnd};
use rayon::prelude::*;

use super::html::script_json;
use super::outline::Page;
use super::{ASSETS, Site};
use crate::course::{Lesson, Node, Step, url};

/// About as many characters as a search engine shows.
const SUMMARY_LENGTH: usize = 160;

pub fn address(language: Option<&str>) -> String {
    format!("{ASSETS}entries{}.js", language.map(|language| format!(".{language}")).unwrap_or_default())
}

/// Every step of the site, as `site/page/search.ts` reads it. It is a script, since `file://` has no `fetch`.
pub fn script(site: &Site, language: Option<&str>) -> String {
    let entries = |page: &Page| {
        let lesson = site.lesson(page)?;
        let course = site.outline.above(page).map(|index| site.title(&index));
        let steps: Vec<_> = lesson.steps.iter().map(|step| entry(lesson, step)).collect();
        Some((url(&site.outline.address(page)), course, &lesson.title, steps))
    };
    let pages: Vec<_> = site.outline.pages_for(language).collect();
    let lessons: Vec<_> = pages.par_iter().filter_map(entries).collect();
    format!("tickbook.entries={};\n", script_json(&lessons))
}

/// A step's anchor, heading, prose and the words of its code.
fn entry(lesson: &Lesson, step: &Step) -> [String; 4] {
    let nodes = || step.lead.iter().chain(&step.nodes);
    let code = nodes().filter_map(|node| match node {
        Node::Listing(listing) => Some(&listing.text),
        Node::Block(index) => Some(&lesson.blocks[*index].program.code.text),
        _ => None,
    });
    let mut seen = HashSet::new();
    let words = code.flat_map(|code| code.split(|c: char| !c.is_alphanumeric()));
    let words: Vec<_> = words
        .filter(|word| word.len() > 2 && word.starts_with(char::is_alphabetic) && seen.insert(*word))
        .collect();
    let (anchor, heading) =
        step.heading.as_ref().map(|heading| (url(&heading.anchor), heading.text.clone())).unwrap_or_default();
    [anchor, heading, plain(nodes()), words.join(" ")]
}

/// The start of a lesson's first paragraph that has words.
pub fn summary(lesson: &Lesson) -> String {
    let nodes = lesson.steps.iter().take(1).flat_map(|step| [&step.lead, &step.nodes]);
    let pieces = nodes
        .flat_map(|nodes| nodes.split(|node| matches!(node, Node::Markdown(Event::End(TagEnd::Paragraph)))));
    let paragraph = |piece: &[Node]| {
        let start =
            piece.iter().position(|node| matches!(node, Node::Markdown(Event::Start(Tag::Paragraph))))?;
        Some(plain(piece[start..].iter())).filter(|text| !text.is_empty())
    };
    let text = pieces.filter_map(paragraph).next().unwrap_or_default();
    match text.char_indices().nth(SUMMARY_LENGTH) {
        Some((end, _)) => format!("{}…", &text[..text[..end].rfind(' ').unwrap_or(end)]),
        None => text,
    }
}

/// The words of prose, without those that stand in for images.
fn plain<'a>(nodes: impl Iterator<Item = &'a Node>) -> String {
    let (mut text, mut in_image) = (String::new(), false);
    for node in nodes {
        match node {
            Node::Markdown(Event::Start(Tag::Image { .. })) => in_image = true,
            Node::Markdown(Event::End(TagEnd::Image)) => in_image = false,
            Node::Markdown(Event::Text(piece) | Event::Code(piece)) if !in_image => text += piece,
            Node::Markdown(Event::End(
                TagEnd::Emphasis | TagEnd::Strong | TagEnd::Strikethrough | TagEnd::Link,
            )) => {}
            Node::Markdown(Event::End(_) | Event::SoftBreak | Event::HardBreak) => text.push(' '),
            Node::Quiz(quiz) => text.extend([&*plain(quiz.question[..].iter()), " "]),
            _ => {}
        }
    }
    text.trim().to_owned()
}
