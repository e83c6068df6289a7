//! Looks a name up among many, such as a folder's files, in a time that hardly grows with their number.

use crate::diagnostic::nearest;

/// How many names on each side of a word are compared with it.
const NEIGHBOURS: usize = 12;

/// Names in two orders. One slip leaves either the start or the end of a name as it was, so in one of the orders the
/// slip stands near the name that was meant.
pub struct Names {
    /// Each in lower case, and as it is.
    by_start: Vec<(String, String)>,
    /// Each in lower case and backwards, and as it is.
    by_end: Vec<(String, String)>,
}

impl Names {
    pub fn new(names: impl Iterator<Item = String>) -> Self {
        let entries = |name: String| ((name.to_lowercase(), name.clone()), (backwards(&name), name));
        let (mut by_start, mut by_end): (Vec<_>, Vec<_>) = names.map(entries).unzip();
        by_start.sort();
        by_end.sort();
        Self { by_start, by_end }
    }

    /// The name itself if it is there, or else one that differs from it only in letter case.
    pub fn spelling(&self, name: &str) -> Option<&str> {
        let lower = name.to_lowercase();
        let from = self.by_start.partition_point(|(key, _)| *key < lower);
        let alike = self.by_start[from..].iter().take_while(|(key, _)| *key == lower);
        alike.map(|(_, found)| &**found).min_by_key(|found| *found != name)
    }

    /// Another name, which `word` is a slip for or lacks the extension of.
    pub fn meant_by(&self, word: &str) -> Option<&str> {
        let near =
            around(&self.by_start, &word.to_lowercase()).iter().chain(around(&self.by_end, &backwards(word)));
        let near = near.map(|(_, name)| &**name).filter(|name| *name != word);
        let with_extension =
            near.clone().find(|name| name.rsplit_once('.').is_some_and(|(stem, _)| stem == word));
        with_extension.or_else(|| nearest(word, near))
    }
}

fn around<'a>(sorted: &'a [(String, String)], key: &str) -> &'a [(String, String)] {
    let at = sorted.partition_point(|(other, _)| **other < *key);
    &sorted[at.saturating_sub(NEIGHBOURS)..sorted.len().min(at + NEIGHBOURS)]
}

fn backwards(name: &str) -> String {
    name.to_lowercase().chars().rev().collect()
}
