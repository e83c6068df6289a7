//! Everything that reaches the terminal. Results for programs go to standard output, and the rest to standard error.

mod human;
mod machine;
mod progress;

use std::io::Write;
use std::path::PathBuf;

use anstream::{eprint, eprintln};
use clap::builder::styling::{AnsiColor, Style};

use crate::diagnostic::Diagnostic;
use crate::verify::{Findings, Summary};
pub use human::{harmless, render};
pub use progress::Progress;

const GOOD: Style = AnsiColor::Green.on_default().bold();
const BAD: Style = AnsiColor::Red.on_default().bold();

/// How a report is written.
#[derive(Clone, Copy, clap::ValueEnum)]
pub enum Format {
    Human,
    Json,
    Junit,
    /// Annotations for GitHub Actions
    Github,
}

/// All that a run found, in the order of its files and lines.
pub struct Report {
    diagnostics: Vec<Diagnostic>,
    summary: Summary,
    /// The files that were checked.
    files: Vec<PathBuf>,
}

impl Report {
    pub fn new(mut findings: Findings, files: Vec<PathBuf>) -> Self {
        findings.sort();
        Self { diagnostics: findings.diagnostics, summary: findings.summary, files }
    }

    pub fn holds(&self) -> bool {
        self.diagnostics.is_empty()
    }

    pub fn print(&self, format: Format) {
        match format {
            Format::Human => self.diagnostics.iter().for_each(|error| eprint!("{}\n\n", render(error, true))),
            Format::Json => return out(&machine::json(self)),
            Format::Junit => out(&machine::junit(self)),
            Format::Github => out(&machine::github(self)),
        }
        match self.holds() {
            true => status("Checked", &self.counts()),
            false => {
                eprintln!("{BAD}Found {}{BAD:#} in {}", count(self.summary.errors, "error"), self.counts())
            }
        }
    }

    fn counts(&self) -> String {
        let Summary {
            lessons,
            programs,
            compared,
            referenced,
            web_programs,
            decided_by_node,
            recorded,
            type_checked,
            claims,
            edits,
            exercises,
            mutants,
            values,
            parity_cases,
            ..
        } = self.summary;
        let mut text = format!(
            "{}: {} run, {compared} compared, {referenced} referenced",
            count(lessons, "lesson"),
            count(programs, "program")
        );
        if decided_by_node > 0 {
            text += &format!(", {decided_by_node} decided by Node");
        }
        for (number, words) in [(type_checked, "type-checked"), (recorded, "recorded")] {
            text.extend((number > 0).then(|| format!(", {number} {words}")));
        }
        let others = [
            (web_programs, "web program"),
            (claims, "claim"),
            (edits, "edit"),
            (exercises, "exercise"),
            (mutants, "mutant"),
            (values, "prose value"),
            (parity_cases, "parity case"),
        ];
        let others: Vec<_> = others
            .iter()
            .filter(|(number, _)| *number > 0)
            .map(|(number, noun)| count(*number, noun))
            .collect();
        if others.is_empty() { text } else { format!("{text}; {}", others.join(", ")) }
    }
}

/// Writes to standard output. A reader that has gone, such as `head`, is no error.
pub fn out(text: &str) {
    let _ = std::io::stdout().write_all(text.as_bytes());
}

/// Says what was done.
pub fn status(verb: &str, what: &str) {
    eprintln!("{GOOD}{verb}{GOOD:#} {}", human::harmless(what));
}

/// Says why the tool cannot go on.
pub fn fatal(error: &anyhow::Error) {
    eprintln!("{BAD}error{BAD:#}: {}", human::harmless(format!("{error:#}").trim_end()));
}

/// Such as `1 file` or `2 files`.
pub fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}
