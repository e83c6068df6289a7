//! Says what an output was checked against, and claims no more than the checks found.

use serde::Serialize;
use ts_rs::TS;

use super::text::Text;
use crate::course::{Conditions, Fence, Settings};
use crate::verify::Output;

/// An output as a page shows it.
#[derive(Serialize, TS)]
pub struct Shown {
    pub text: String,
    pub standing: Trust,
    pub badge: String,
}

/// How far an output can be trusted to come again.
#[derive(Clone, Copy, PartialEq, Serialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum Trust {
    Verified,
    /// Verified, but a browser may print otherwise.
    EngineDefined,
    Sample,
    /// The lesson's own word, in a preview.
    Unchecked,
}

/// Words the badges of one page.
pub struct Badges<'a> {
    pub text: &'a Text,
    pub settings: &'a Settings,
}

impl Badges<'_> {
    /// What the checks found or, failing that, what the lesson has `written`.
    pub fn output(&self, found: Option<&Output>, written: Option<&Fence>, conditions: &Conditions) -> Shown {
        let written = written.map(|fence| fence.code.text.trim_end().to_owned());
        let Some(output) = found else {
            let badge = self.text.get("badge_unchecked").into();
            return Shown { text: written.unwrap_or_default(), standing: Trust::Unchecked, badge };
        };
        if conditions.varies {
            let badge = self.text.get("badge_sample").into();
            return Shown {
                text: written.unwrap_or_else(|| output.text.clone()),
                standing: Trust::Sample,
                badge,
            };
        }
        let standing = if output.standing.engine_defined { Trust::EngineDefined } else { Trust::Verified };
        Shown { text: output.text.clone(), standing, badge: self.verified(output) }
    }

    /// For a parity block that held.
    pub fn parity(&self, (game, cases): &(String, usize)) -> String {
        let reference = self.references(std::slice::from_ref(game));
        self.text.say("badge_parity", &[("cases", &cases.to_string()), ("reference", &reference)])
    }

    fn verified(&self, output: &Output) -> String {
        let engines = match (output.standing.in_browser, output.standing.engine_defined) {
            (true, true) => "badge_device",
            (true, false) => "badge_browser",
            (false, true) => "badge_engine_defined",
            (false, false) => "badge_engines",
        };
        if output.referenced.is_empty() {
            return self.text.get(engines).into();
        }
        let unreferenced = |(index, line): (usize, &str)| {
            !line.is_empty() && output.referenced.binary_search(&index).is_err()
        };
        let key = match output.referenced.len() {
            _ if !output.text.lines().enumerate().any(unreferenced) => "badge_reference",
            1 => "badge_reference_line",
            _ => "badge_reference_lines",
        };
        let values =
            [("lines", &*ranges(&output.referenced)), ("reference", &*self.references(&output.games))];
        let against = self.text.say(key, &values);
        if output.standing.engine_defined {
            format!("{} · {against}", self.text.get(engines))
        } else {
            against
        }
    }

    /// The built-in games are in Rust. An author's own reference could be in anything, so it goes by its name.
    fn references(&self, games: &[String]) -> String {
        let mut names: Vec<&str> = games
            .iter()
            .map(|game| if self.settings.references.contains_key(game) { game } else { "Rust" })
            .collect();
        names.sort_unstable();
        names.dedup();
        names.join(" + ")
    }
}

/// Lines counted from 0, as a reader counts them: `1–3, 5`.
fn ranges(lines: &[usize]) -> String {
    let range = |run: &[usize]| match run {
        [first, .., last] => format!("{}–{}", first + 1, last + 1),
        _ => (run[0] + 1).to_string(),
    };
    lines.chunk_by(|a, b| a + 1 == *b).map(range).collect::<Vec<_>>().join(", ")
}
