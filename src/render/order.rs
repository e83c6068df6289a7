//! What each folder lists, and the order in which a course is read.

use std::collections::HashMap;
use std::sync::Arc;

use super::outline::{Outline, Page, folder_of};
use crate::course::{Entry, Summary};

/// A line in a folder's list.
pub struct Item {
    pub target: Target,
    /// How far a summary indents it.
    pub depth: usize,
    pub unit: Option<String>,
}

pub enum Target {
    /// One of the folder's lessons by its position, or its introduction.
    Page(Option<usize>),
    Folder(Arc<str>),
    /// A line of a summary that leads nowhere.
    Label(String),
}

impl Outline {
    /// Lists a folder's lessons and folders by name. Unless the names of its folders are numbered, those take their
    /// places in the order in which the introduction links to them.
    pub(super) fn list_by_name(&mut self, path: &str) {
        let all = self.lessons.clone();
        let folder = self.folder(path);
        // A course has its lessons in the order of their paths, so their indexes sort by name.
        let lessons = folder.lessons.iter().map(|&lesson| (lesson, folder_of(&all[lesson]).into()));
        let children = folder.children.iter().map(|child| (self.folder(child).first, child.clone()));
        let mut entries: Vec<(usize, Arc<str>)> = lessons.chain(children).collect();
        entries.sort();

        let mut inner: Vec<_> = entries.iter().filter(|(_, own)| **own != *path).cloned().collect();
        if !inner.iter().all(|(_, own)| own[path.len()..].contains(|c: char| c.is_ascii_digit())) {
            let links = folder.introduction.map_or(&[][..], |index| &all[index].links);
            inner.sort_by_cached_key(|(_, own)| {
                links.iter().position(|link| link.address.starts_with(&**own)).unwrap_or(usize::MAX)
            });
            entries
                .iter_mut()
                .filter(|(_, own)| **own != *path)
                .zip(inner)
                .for_each(|(place, entry)| *place = entry);
        }

        let (mut lessons, mut children, mut items) = (Vec::new(), Vec::new(), Vec::new());
        for (lesson, own) in entries {
            let (target, lesson) = if *own != *path && self.has_folder(&own) {
                children.push(own.clone());
                (Target::Folder(own.clone()), self.folder(&own).introduction)
            } else {
                lessons.push(lesson);
                (Target::Page(Some(lessons.len() - 1)), Some(lesson))
            };
            items.push(Item {
                target,
                depth: 0,
                unit: lesson.and_then(|lesson| all[lesson].front.unit.clone()),
            });
        }
        let folder = self.open(path, 0);
        (folder.listed, folder.lessons, folder.children, folder.items) =
            (lessons.len(), lessons, children, items);
    }

    /// Lists a folder as its summary does. The lessons that it leaves out come last, and are in no list.
    pub(super) fn list_by_summary(&mut self, summary: &Summary) {
        let lessons = self.lessons.clone();
        let folder = self.open(&summary.folder, usize::MAX);
        let mut unlisted: HashMap<_, _> =
            folder.lessons.drain(..).map(|index| (&lessons[index].place.address, index)).collect();
        let has_units = summary.entries.iter().any(|entry| matches!(entry, Entry::Unit(Some(_))));
        let (mut unit, mut titles) = (None, Vec::new());
        for entry in &summary.entries {
            let (title, depth, address) = match entry {
                Entry::Item { title, depth, address } => (title, *depth, address),
                Entry::Unit(name) => {
                    unit = name.clone();
                    continue;
                }
            };
            let (target, lesson) = match address {
                None => (Target::Label(title.clone()), None),
                Some(address) if let Some(lesson) = unlisted.remove(address) => {
                    folder.lessons.push(lesson);
                    (Target::Page(Some(folder.lessons.len() - 1)), Some(lesson))
                }
                Some(address) if address.strip_prefix(&summary.folder) == Some("index.html") => {
                    (Target::Page(None), folder.introduction)
                }
                // A draft, or a page of another course.
                Some(_) => continue,
            };
            titles.extend(lesson.filter(|_| !title.is_empty()).map(|lesson| (lesson, title.clone())));
            if !has_units && depth == 0 {
                unit = lesson.and_then(|lesson| lessons[lesson].front.unit.clone());
            }
            folder.items.push(Item { target, depth, unit: unit.clone() });
        }
        folder.listed = folder.lessons.len();
        folder.lessons.extend(unlisted.into_values());
        folder.lessons[folder.listed..].sort();
        self.titles.extend(titles);
    }

    /// The pages of a folder and of its chapters, in the order of reading. An index counts if it has a text.
    pub fn reading_order(&self, path: &str) -> Vec<Page> {
        let index = self.index(path, None);
        let mut pages = Vec::new();
        for item in &self.folder(path).items {
            match &item.target {
                Target::Page(position) => pages.push(Page { position: *position, ..index.clone() }),
                Target::Folder(child) if !self.is_course(child) => {
                    pages.extend(self.folder(child).introduction.map(|_| self.index(child, None)));
                    pages.extend(self.reading_order(child));
                }
                _ => {}
            }
        }
        pages
    }
}
