//! `tickbook build`

use std::path::PathBuf;

use anyhow::Result;

use super::Holds;
use super::options::{DEFAULT_DIR, Effort, drive, require_folder};
use super::print::{self, Report};
use crate::course::Selection;
use crate::disk::OutputFolder;
use crate::driver::Edition;
use crate::verify::Findings;

/// Run every check, then write the site
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  tickbook build\n  tickbook build courses --out public")]
pub struct Build {
    /// One course, or a folder of courses
    #[arg(default_value = DEFAULT_DIR)]
    dir: PathBuf,
    /// Where the site goes
    #[arg(long, short, default_value = "dist")]
    out: PathBuf,
    #[command(flatten)]
    effort: Effort,
}

impl Build {
    pub fn run(self) -> Result<Holds> {
        require_folder(&self.dir)?;
        let folder = OutputFolder::open(&self.out, &dunce::canonicalize(&self.dir)?)?;
        let mut findings = Findings::default();
        let mut edition = drive(&self.dir, &Selection::default(), self.effort.start()?, &mut findings)?;
        let files = edition.as_mut().map(Edition::render).unwrap_or_default();
        edition.into_iter().for_each(|edition| findings.absorb(edition.into_findings()));
        let report = Report::new(findings, Vec::new());
        report.print(print::Format::Human);
        if report.holds() {
            folder.write(&files)?;
            print::status(
                "Built",
                &format!("{} in `{}`", print::count(files.len(), "file"), self.out.display()),
            );
        }
        // The system frees all memory at once, which is quicker.
        std::mem::forget(files);
        Ok(report.holds())
    }
}
