//! `tickbook update`

use std::collections::BTreeMap;
use std::path::PathBuf;

use anyhow::{Result, bail};

use super::Holds;
use super::options::{DEFAULT_DIR, Effort, drive, select};
use super::print::{self, Format, Report};
use crate::diagnostic::{Fix, Subject};
use crate::disk;
use crate::verify::Findings;

/// Rewrite outputs, included code and prose values in place, and add missing outputs
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  tickbook update\n  tickbook update lessons/snake/07-body.md")]
pub struct Update {
    /// Folders or Markdown files
    #[arg(default_value = DEFAULT_DIR, value_name = "PATH")]
    paths: Vec<PathBuf>,
    #[command(flatten)]
    effort: Effort,
}

impl Update {
    pub fn run(self) -> Result<Holds> {
        let options = self.effort.start()?;
        let mut findings = Findings::default();
        for (dir, selection) in select(&self.paths, true)? {
            let edition = drive(&dir, &selection, options, &mut findings)?;
            edition.into_iter().for_each(|edition| findings.absorb(edition.into_findings()));
        }
        let mut fixes = std::mem::take(&mut findings.additions);
        fixes.extend(
            findings
                .diagnostics
                .extract_if(.., |error| error.fix.is_some())
                .filter_map(|mut error| error.fix.take()),
        );
        let mut by_file = BTreeMap::<_, Vec<&Fix>>::new();
        for fix in &fixes {
            by_file.entry(&fix.span.source.path).or_default().push(fix);
        }

        let mut left_alone = 0;
        for (path, fixes) in &by_file {
            match disk::patch(&fixes[0].span.source, fixes) {
                Ok(()) => print::status("Updated", &format!("{}: {}", path.display(), describe(fixes))),
                Err(error) => {
                    print::fatal(&error);
                    left_alone += 1;
                }
            }
        }
        let report = Report::new(findings, Vec::new());
        report.print(Format::Human);
        if left_alone > 0 {
            bail!("{} not updated", print::count(left_alone, "file"));
        }
        Ok(report.holds())
    }
}

/// Counts a file's changes, and quotes each sentence whose value changed: the words around it may now be wrong.
fn describe(fixes: &[&Fix]) -> String {
    let of = |subject| fixes.iter().filter(move |fix| fix.subject == subject);
    let kinds = [(Subject::Output, "output"), (Subject::Include, "include"), (Subject::Value, "value")];
    let counts = kinds.map(|(subject, noun)| (of(subject).count(), noun));
    let counts: Vec<_> = counts
        .iter()
        .filter(|(count, _)| *count > 0)
        .map(|(count, noun)| print::count(*count, noun))
        .collect();
    let quote = |fix: &&Fix| {
        format!(
            "\n  line {}: {} is now {}; reread: {}",
            fix.span.line(),
            fix.span.text(),
            fix.text,
            sentence(fix)
        )
    };
    counts.join(", ") + &of(Subject::Value).map(quote).collect::<String>()
}

/// The sentence around a fix, as it reads afterwards.
fn sentence(fix: &Fix) -> String {
    let (text, range) = (&fix.span.source.text, &fix.span.range);
    let visible = |text: &str| {
        let pieces = text.split("<!--").enumerate();
        let shown: String = pieces
            .map(
                |(index, piece)| {
                    if index == 0 { piece } else { piece.split_once("-->").map_or("", |(_, rest)| rest) }
                },
            )
            .collect();
        shown.replace('\r', "").replace("\n\n", " ¶ ").replace('\n', " ")
    };
    let before = visible(&text[text.floor_char_boundary(range.start.saturating_sub(1000))..range.start]);
    let after = visible(&text[range.end..text.floor_char_boundary(range.end + 1000)]);
    let stops = [". ", "! ", "? ", "¶ "];
    let start = stops.iter().filter_map(|stop| Some(before.rfind(stop)? + stop.len())).max().unwrap_or(0);
    let end =
        stops.iter().filter_map(|stop| Some(after.find(stop)? + stop.len())).min().unwrap_or(after.len());
    format!("{}{}{}", &before[start..], fix.text, after[..end].trim_end_matches([' ', '¶']))
}
