//! What a contest tells its visitors, in its language.

use std::collections::BTreeMap;
use std::fmt::Display;

use super::Row;
use crate::render::Theme;

/// The phrases of a theme, both the pages' and the scripts'.
pub struct Words(BTreeMap<String, String>);

impl Words {
    pub fn new(theme: &Theme, language: &str) -> Self {
        Self(theme.phrases(language))
    }

    /// A phrase with its `{names}` filled in, in order. So a stranger's text must come last to stay as it is.
    pub fn say(&self, key: &str, values: &[(&str, &dyn Display)]) -> String {
        let fill = |phrase: String, (name, value): &(&str, &dyn Display)| {
            phrase.replace(&format!("{{{name}}}"), &value.to_string())
        };
        values.iter().fold(self.0[key].clone(), fill)
    }

    /// Why a bot was disqualified, or was put out for passing a limit.
    pub fn remark(&self, row: &Row) -> Option<String> {
        let reason = self.fault(row.reason.as_ref()?);
        let key = if row.expelled { "contest_expelled" } else { "contest_disqualified" };
        Some(self.say(key, &[("lost", &row.disqualified), ("count", &row.games), ("reason", &reason)]))
    }

    /// Faults are stored in English, with any detail after a colon. `site/contest/words.ts` does the same.
    fn fault(&self, stored: &str) -> String {
        let (reason, detail) = stored.split_at(stored.find(": ").unwrap_or(stored.len()));
        let key = format!("fault_{}", reason.to_lowercase().replace(' ', "_"));
        format!("{}{detail}", self.0.get(&key).map_or(reason, String::as_str))
    }
}
