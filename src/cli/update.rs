//! `tickbook update`

use std::collections::BTreeMap;
use std::fs;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};

use super::Holds;
use super::options::{DEFAULT_DIR, Effort, drive, select};
use super::print::{self, Format, Report};
use crate::course::with_slashes;
use crate::diagnostic::{Fix, Subject};
use crate::driver::{LockUse, Options};
use crate::verify::{Findings, LOCK_FILE};
use crate::{disk, file};

/// Rewrite outputs, claims, included code and prose values in place, add missing outputs, and write the lock
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  tickbook update\n  tickbook update lessons/snake/07-body.md")]
pub struct Update {
    /// Folders or Markdown files
    #[arg(default_value = DEFAULT_DIR, value_name = "PATH")]
    paths: Vec<PathBuf>,
    #[command(flatten)]
    effort: Effort,
}

/// A rewritten comment changes its program, and so its key in the lock and any block that includes its file.
const MAX_ROUNDS: usize = 3;

impl Update {
    pub fn run(self) -> Result<Holds> {
        let options = Options { lock: LockUse::Rewrite, ..self.effort.start()? };
        let mut left_alone = 0;
        for round in 1.. {
            let (mut findings, locks) = self.check(options)?;
            let mut fixes = std::mem::take(&mut findings.additions);
            if round < MAX_ROUNDS {
                let mended = findings.diagnostics.extract_if(.., |error| error.fix.is_some());
                fixes.extend(mended.filter_map(|mut error| error.fix.take()));
            }
            left_alone += apply(&fixes);
            if left_alone == 0 && fixes.iter().any(|fix| fix.subject == Subject::Claim) {
                continue;
            }
            for (path, text) in locks {
                if fs::read_to_string(&path).is_ok_and(|old| old.replace("\r\n", "\n") == text) {
                    continue;
                }
                file::replace(&path, text.as_bytes())
                    .with_context(|| format!("cannot write `{}`", path.display()))?;
                print::status(
                    "Updated",
                    &format!(
                        "{}: {}",
                        path.display(),
                        print::count(text.lines().filter(|line| !line.is_empty()).count(), "record")
                    ),
                );
            }
            let report = Report::new(findings, Vec::new());
            report.print(Format::Human);
            ensure!(left_alone == 0, "{} not updated", print::count(left_alone, "file"));
            return Ok(report.holds());
        }
        unreachable!("the last round rewrites no comment")
    }

    /// What the lessons need, and each lock with the text that it should have.
    fn check(&self, options: Options) -> Result<(Findings, Vec<(PathBuf, String)>)> {
        let (mut findings, mut locks) = (Findings::default(), Vec::new());
        for (dir, selection) in select(&self.paths, true)? {
            let Some(mut edition) = drive(&dir, &selection, options, &mut findings)? else { continue };
            locks.extend(edition.lock.take().map(|text| (with_slashes(&dir.join(LOCK_FILE)), text)));
            findings.absorb(edition.into_findings());
        }
        Ok((findings, locks))
    }
}

/// Patches the files, and gives how many had to be left alone.
fn apply(fixes: &[Fix]) -> usize {
    let mut by_file = BTreeMap::<_, Vec<&Fix>>::new();
    for fix in fixes {
        by_file.entry(&fix.span.source.path).or_default().push(fix);
    }
    let patch = |(path, fixes): (&PathBuf, Vec<&Fix>)| {
        disk::patch(&fixes[0].span.source, &fixes)?;
        print::status("Updated", &format!("{}: {}", path.display(), describe(&fixes)));
        Ok(())
    };
    by_file.into_iter().map(patch).filter_map(Result::err).inspect(print::fatal).count()
}

/// Counts a file's changes, and quotes each sentence whose value changed: the words around it may now be wrong.
fn describe(fixes: &[&Fix]) -> String {
    let of = |subject| fixes.iter().filter(move |fix| fix.subject == subject);
    let kinds = [
        (Subject::Output, "output"),
        (Subject::Claim, "claim"),
        (Subject::Include, "include"),
        (Subject::Value, "value"),
    ];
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
    let change = |fix: &&Fix| {
        let one_line = |text: &str| Vec::from_iter(text.lines().map(str::trim)).join(" ");
        format!("\n  line {}: {} is now {}", fix.span.line(), one_line(fix.span.text()), one_line(&fix.text))
    };
    counts.join(", ")
        + &of(Subject::Claim).map(change).chain(of(Subject::Value).map(quote)).collect::<String>()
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
