//! `tickbook.lock`: results that needed an outside program, for machines that lack it.
//!
//! Each line is a lesson's path, the program, a key and the result as JSON. The lines are sorted, so those of one lesson
//! stay together. An empty line parts the lessons, so that git can merge changes to two neighbours. A line that cannot
//! be read, such as a mark of a conflict, is passed over.

use std::collections::{BTreeSet, HashMap};
use std::path::Path;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_128;

use super::Checker;
use crate::course::url;
use crate::diagnostic::{Diagnostic, Span};

/// The name of the file in DIR.
pub const LOCK_FILE: &str = "tickbook.lock";

/// The lock of a project, as it was read.
#[derive(Default)]
pub struct Lock {
    pub exists: bool,
    /// Each with its lesson, as the file spells it.
    records: Vec<(String, Record)>,
    by_key: HashMap<String, usize>,
}

/// What an outside program made of some code.
#[derive(Clone, Deserialize, Serialize)]
pub struct Record {
    /// `node`, `tsc`, or the language of a runner.
    tool: String,
    key: String,
    result: String,
    /// Whether it came from the lock, and not from the program.
    pub stood_in: bool,
}

/// A record that a check made or used.
#[derive(Clone)]
pub struct Needed {
    /// The path of its lesson in DIR.
    pub lesson: String,
    pub at: Span,
    pub record: Record,
}

/// The key of a result. `inputs` must have all that the author gave, and nothing of the machine or of tickbook.
pub fn key(inputs: &impl Serialize) -> String {
    format!("{:032x}", xxh3_128(&serde_json::to_vec(inputs).expect("inputs are JSON")))
}

impl Lock {
    pub fn open(dir: &Path) -> Self {
        let bytes = std::fs::read(dir.join(LOCK_FILE));
        bytes.map(|bytes| Self::parse(&String::from_utf8_lossy(&bytes))).unwrap_or_default()
    }

    fn parse(text: &str) -> Self {
        let read = |line: &str| {
            let [lesson, tool, key, result] =
                <[_; 4]>::try_from(Vec::from_iter(line.trim().splitn(4, ' '))).ok()?;
            serde_json::from_str::<serde::de::IgnoredAny>(result).ok()?;
            Some((
                lesson.into(),
                Record { tool: tool.into(), key: key.into(), result: result.into(), stood_in: true },
            ))
        };
        let records: Vec<(String, Record)> =
            text.trim_start_matches('\u{feff}').lines().filter_map(read).collect();
        let by_key =
            records.iter().zip(0..).map(|((_, record), index)| (record.key.clone(), index)).collect();
        Self { exists: true, records, by_key }
    }

    fn find(&self, key: &str) -> Option<&Record> {
        Some(&self.records[*self.by_key.get(key)?].1)
    }

    /// An error for each result that it should have and has not.
    pub fn audit(&self, needed: &[Needed]) -> Vec<Diagnostic> {
        let report = |Needed { at, record, .. }: &Needed| {
            let problem = match self.find(&record.key) {
                Some(known) if known.result == record.result => return None,
                Some(_) => "has an outdated record",
                None => "has no record",
            };
            let error =
                at.error(format!("{LOCK_FILE} {problem} of what `{}` makes of this block", record.tool));
            Some(error.hint(format!("run `tickbook update`, and commit {LOCK_FILE}")))
        };
        needed.iter().filter(|_| self.exists).filter_map(report).collect()
    }

    /// Its new text: the needed records, and the old ones that `keeps`, given their lesson's path and their program.
    pub fn rewritten(&self, needed: &[Needed], keeps: impl Fn(&str, &str) -> bool) -> String {
        let line = |lesson: &str, Record { tool, key, result, .. }: &Record| {
            format!("{lesson} {tool} {key} {result}\n")
        };
        let fresh: HashMap<_, _> = needed.iter().map(|needed| (&needed.record.key, &needed.record)).collect();
        let path =
            |lesson: &str| percent_encoding::percent_decode_str(lesson).decode_utf8_lossy().into_owned();
        let kept = self.records.iter().filter(|(lesson, record)| keeps(&path(lesson), &record.tool));
        let kept = kept.map(|(lesson, record)| line(lesson, fresh.get(&record.key).unwrap_or(&record)));
        let lines: BTreeSet<_> =
            kept.chain(needed.iter().map(|it| line(&url(&it.lesson), &it.record))).collect();
        let lines = Vec::from_iter(lines);
        let lessons = lines.chunk_by(|a, b| a.split(' ').next() == b.split(' ').next());
        Vec::from_iter(lessons.map(<[String]>::concat)).join("\n")
    }
}

impl Checker {
    /// Notes what an outside program gave, for the lock.
    pub(super) fn record(&self, tool: &str, key: String, result: &impl Serialize) {
        let result = serde_json::to_string(result).expect("a result is JSON");
        self.records.lock().unwrap().push(Record { tool: tool.into(), key, result, stood_in: false });
    }

    /// The lock's result, in the place of a program that is not installed. `fits` may refuse it.
    pub(super) fn stand_in<T: DeserializeOwned>(
        &self,
        key: &str,
        fits: impl FnOnce(&T) -> bool,
    ) -> Option<T> {
        let record = self.lock.find(key)?;
        let result = serde_json::from_str(&record.result).ok().filter(fits)?;
        self.records.lock().unwrap().push(record.clone());
        Some(result)
    }
}

/// What to do about a block whose program is missing, besides installing it.
pub const OR_RECORD: &str = "or run `tickbook update` on a machine that has it, and commit tickbook.lock";

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::jumble;

    const PIECES: &str = "\n¦\r\n¦ ¦ ¦\t¦\u{2028}¦a.md sh 1 ¦a.md sh 2 {}\n¦é¦/¦%20¦%ff¦1¦\"¦\\¦{}¦[";

    proptest! {
        #![proptest_config(crate::seeded())]
        #[test]
        fn records_are_read_back_whatever_git_has_put_between_them(
            results in prop::collection::vec((jumble(PIECES, 4), jumble(PIECES, 6)), 0..5),
            between in "\r?\n((<<<<<<< ours|=======)\r?\n)?",
        ) {
            let needed = Vec::from_iter(results.iter().map(|(lesson, output)| {
                let result = serde_json::json!({ "output": output }).to_string();
                let record = Record { tool: "sh".into(), key: key(output), result, stood_in: false };
                Needed { lesson: format!("{lesson}.md"), at: Span::file("a.md"), record }
            }));
            let text = Lock::default().rewritten(&needed, |_, _| true);
            let lock = Lock::parse(&text.replace('\n', &between));
            prop_assert!(lock.audit(&needed).is_empty());
            let is_known = |lesson: &str, _: &str| needed.iter().any(|needed| needed.lesson == lesson);
            prop_assert_eq!(lock.rewritten(&[], is_known), text);
        }

        #[test]
        fn any_text_opens_and_a_second_rewrite_changes_nothing(text in jumble(PIECES, 16)) {
            let rewrite = |text: &str| Lock::parse(text).rewritten(&[], |_, _| true);
            let once = rewrite(&text);
            prop_assert_eq!(rewrite(&once), once);
        }
    }
}
