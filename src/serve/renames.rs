//! Notices that a lesson has been renamed or moved, so that its open page can follow it.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use crate::course::Lesson;

#[derive(Default)]
pub struct Renames {
    /// The lessons that have left and not turned up again. The two halves of a rename may be seen apart.
    gone: Vec<Arc<Lesson>>,
    /// From each old address to the new one.
    pub moved: HashMap<String, String>,
}

impl Renames {
    /// A new lesson continues one that has left if it has the same text, or else the same title.
    pub fn note(&mut self, before: &[Arc<Lesson>], after: &[Arc<Lesson>]) {
        self.gone.extend(only_in(before, after).cloned());
        for lesson in only_in(after, before) {
            let address = &lesson.place.address;
            self.moved.remove(address);
            self.gone.retain(|old| old.place.address != *address);
        }
        for lesson in only_in(after, before) {
            let same_text = self.gone.iter().rposition(|old| old.source.text == lesson.source.text);
            let same_title = || self.gone.iter().rposition(|old| old.title == lesson.title);
            if let Some(index) = same_text.or_else(same_title) {
                self.moved
                    .insert(self.gone.remove(index).place.address.clone(), lesson.place.address.clone());
            }
        }
    }
}

fn only_in<'a>(these: &'a [Arc<Lesson>], others: &'a [Arc<Lesson>]) -> impl Iterator<Item = &'a Arc<Lesson>> {
    let taken: HashSet<_> = others.iter().map(|lesson| &lesson.place.address).collect();
    these.iter().filter(move |lesson| !taken.contains(&lesson.place.address))
}
