//! `tickbook check`

use std::path::PathBuf;

use anyhow::Result;

use super::Holds;
use super::options::{DEFAULT_DIR, Effort, drive, select};
use super::print::{Format, Report};
use crate::driver::{LockUse, Options, Shard};
use crate::verify::Findings;

const EXAMPLES: &str = "\
Examples:
  tickbook check
  tickbook check README.md docs
  tickbook check --node --shard 1/4 --format github";

/// Run all that `build` runs, and write no site
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Check {
    /// Folders or Markdown files
    #[arg(default_value = DEFAULT_DIR, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Also run every program in Node, with its own console and timers, and report any difference
    #[arg(long)]
    node: bool,
    /// Also make small changes to each exercise's solution, and report those that its tests accept
    #[arg(long)]
    mutants: bool,
    /// Check only part I of N equal parts of the lessons
    #[arg(long, value_name = "I/N", value_parser = parse_shard, default_value = "1/1")]
    shard: Shard,
    /// How to report
    #[arg(long, value_enum, default_value = "human")]
    format: Format,
    #[command(flatten)]
    effort: Effort,
}

impl Check {
    pub fn run(self) -> Result<Holds> {
        let options = Options {
            shard: self.shard,
            also_in_node: self.node,
            tries_mutants: self.mutants,
            lock: LockUse::Audit,
            ..self.effort.start()?
        };
        let (mut findings, mut files) = (Findings::default(), Vec::new());
        for (dir, selection) in select(&self.paths, false)? {
            let Some(mut edition) = drive(&dir, &selection, options, &mut findings)? else { continue };
            files.extend(self.shard.lessons(&edition.course).map(|lesson| lesson.source.path.clone()));
            edition.render();
            findings.absorb(edition.into_findings());
        }
        let report = Report::new(findings, files);
        report.print(self.format);
        Ok(report.holds())
    }
}

fn parse_shard(text: &str) -> Result<Shard, &'static str> {
    let numbers =
        text.split_once('/').and_then(|(part, count)| part.parse::<usize>().ok().zip(count.parse().ok()));
    let numbers = numbers.filter(|&(part, count)| 1 <= part && part <= count);
    numbers
        .map(|(part, count)| Shard { index: part - 1, count })
        .ok_or("expected I/N with I from 1 to N, such as 2/4")
}
