//! What an index page lists: its folder's lessons by unit, and a card for each folder in it.

use std::sync::Arc;

use pulldown_cmark::Event;
use serde_json::{Value, json};
use tera::{Context, context};

use super::order::{Item, Target};
use super::outline::Page;
use super::page::View;
use super::{contents, search};
use crate::course::{Kind, Lesson, Node, url};

/// About 180 words of English, or 370 characters of Japanese.
const BYTES_A_MINUTE: usize = 1100;
const LINES_A_MINUTE: usize = 15;
const MINUTES_AN_EXERCISE: usize = 4;

impl View<'_> {
    pub(super) fn index(&self) -> Context {
        let Self { site, page, .. } = self;
        let folder = site.outline.folder(&page.folder);
        // Only lessons are listed, so only they can hold others.
        let (mut lessons, mut holders) = (Vec::new(), Vec::new());
        for item in &folder.items {
            holders.retain(|depth| *depth < item.depth);
            if matches!(item.target, Target::Page(Some(_))) {
                lessons.push((item, holders.len()));
                holders.push(item.depth);
            }
        }
        let unit = |items: &[(&Item, usize)]| {
            let lessons: Vec<_> = items.iter().map(|(item, depth)| self.listed(item, *depth)).collect();
            json!({ "name": contents::unit_name(site, page, items.iter().map(|(item, _)| *item)), "lessons": lessons })
        };
        let own = self.lessons_in(&page.folder);
        let first =
            own.first().cloned().or_else(|| self.lessons_in(folder.children.first()?).into_iter().next());
        context! {
            folder => &page.folder,
            first => &first.map(|first| self.link(&site.outline.translated(&first, page.language.as_deref()))),
            starts_with_folder => &folder.items.first().is_some_and(|item| matches!(item.target, Target::Folder(_))),
            size => &self.size(page, &own),
            cover => &self.cover(page),
            units => &lessons.chunk_by(|a, b| a.0.unit == b.0.unit).map(unit).collect::<Vec<_>>(),
            courses => &folder.children.iter().map(|path| self.card(path)).collect::<Vec<_>>(),
        }
    }

    /// A lesson's link, with what only a list shows of it.
    fn listed(&self, item: &Item, depth: usize) -> Value {
        let position = if let Target::Page(position) = item.target { position } else { None };
        let page = Page { position, ..self.page.clone() };
        let mut link = json!(self.link(&page));
        link["depth"] = depth.into();
        link["time"] = self.time(self.minutes(&page)).into();
        link
    }

    fn card(&self, path: &Arc<str>) -> Value {
        let index = self.site.outline.index(path, self.page.language.as_deref());
        let lessons = self.lessons_in(path);
        json!({
            "link": self.link(&index),
            "folder": path,
            "summary": self.site.lesson(&index).map(search::summary),
            "cover": self.cover(&index),
            "lessons": lessons.len(),
            "size": self.size(&index, &lessons),
        })
    }

    fn lessons_in(&self, path: &str) -> Vec<Page> {
        self.site.outline.reading_order(path).into_iter().filter(|page| page.position.is_some()).collect()
    }

    /// The URL of an index's picture. A social `image` will do, if it is in the site.
    fn cover(&self, index: &Page) -> Option<String> {
        let course = &self.site.course;
        let lessons =
            [self.site.outline.shown(index), self.site.outline.original(index)].into_iter().flatten();
        let address = lessons.map(|lesson| &course.lessons[lesson]).find_map(|lesson| {
            let image = || {
                lesson.front.extra.get("image")?.as_str().filter(|image| course.files.contains_key(*image))
            };
            lesson.cover.as_deref().or_else(image)
        });
        Some(format!("{}{}", self.root, url(address?)))
    }

    /// Such as `16 lessons · 5 h`.
    fn size(&self, index: &Page, lessons: &[Page]) -> Option<String> {
        let noun =
            self.site.text(self.page).get(if lessons.len() == 1 { "lesson_unit" } else { "lessons_unit" });
        let stated =
            self.site.outline.original(index).and_then(|own| self.site.course.lessons[own].front.minutes);
        let minutes = stated
            .map_or_else(|| lessons.iter().map(|page| self.minutes(page)).sum(), |stated| stated as usize);
        (!lessons.is_empty()).then(|| format!("{} {noun} · {}", lessons.len(), self.time(minutes)))
    }

    fn minutes(&self, page: &Page) -> usize {
        self.site.outline.original(page).map_or(0, |lesson| minutes(&self.site.course.lessons[lesson]))
    }

    fn time(&self, minutes: usize) -> String {
        let (phrase, count) =
            if minutes < 100 { ("minutes", minutes) } else { ("hours", (minutes + 30) / 60) };
        self.site.text(self.page).say(phrase, &[("count", &count.to_string())])
    }
}

/// How long a lesson takes to read and work through.
fn minutes(lesson: &Lesson) -> usize {
    let lines = |code: &str| code.lines().count() * BYTES_A_MINUTE / LINES_A_MINUTE;
    let effort = |node: &Node| match node {
        Node::Markdown(Event::Text(text) | Event::Code(text)) => text.len(),
        Node::Html(raw) => raw.text.len(),
        Node::Listing(listing) => lines(&listing.text),
        Node::Tabs(tabs) => lines(&tabs[0].1.text),
        Node::Block(index) if matches!(lesson.blocks[*index].kind, Kind::Exercise(_)) => {
            MINUTES_AN_EXERCISE * BYTES_A_MINUTE
        }
        Node::Markdown(_) | Node::Figure(_) => 0,
        _ => BYTES_A_MINUTE,
    };
    let nodes = lesson.steps.iter().flat_map(|step| step.lead.iter().chain(&step.nodes));
    lesson.front.minutes.map_or_else(
        || nodes.map(effort).sum::<usize>().div_ceil(BYTES_A_MINUTE).max(1),
        |stated| stated as usize,
    )
}
