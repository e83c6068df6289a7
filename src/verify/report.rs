//! What checking found.

use std::collections::HashSet;
use std::sync::Arc;

use serde::Serialize;

use super::Verdict;
use super::lock::Needed;
use crate::diagnostic::{Diagnostic, Fix};

/// The result of checking one lesson.
#[derive(Clone)]
pub struct LessonReport {
    /// One for each block.
    pub verdicts: Arc<[Verdict]>,
    pub findings: Findings,
}

/// Errors and counts, of one program or of many.
#[derive(Clone, Default)]
pub struct Findings {
    pub diagnostics: Vec<Diagnostic>,
    /// The `output` blocks that `update` would add. Their absence is no error.
    pub additions: Vec<Fix>,
    /// What outside programs gave, or the lock in their place.
    pub records: Vec<Needed>,
    pub summary: Summary,
}

/// How much was checked.
#[derive(Clone, Copy, Default, Serialize)]
pub struct Summary {
    /// An introduction counts only if it has programs.
    pub lessons: usize,
    /// The `run` blocks that ran, apart from web programs.
    pub programs: usize,
    /// Those that had a shown output.
    pub compared: usize,
    /// Those that were also held against a reference.
    pub referenced: usize,
    pub web_programs: usize,
    /// The programs and edits whose output the embedded engines could not settle.
    pub decided_by_node: usize,
    /// The results that came from the lock, since their program is not installed.
    pub recorded: usize,
    /// The blocks that `tsc` checked.
    pub type_checked: usize,
    pub claims: usize,
    pub edits: usize,
    pub exercises: usize,
    /// The changed solutions that `--mutants` ran.
    pub mutants: usize,
    pub values: usize,
    pub parity_cases: usize,
    pub errors: usize,
}

impl Summary {
    /// An upper bound on how many results this much checking leaves in the cache.
    pub fn results(&self) -> usize {
        1000 + 4
            * (self.lessons
                + self.programs
                + self.web_programs
                + self.edits
                + self.exercises
                + self.values
                + self.type_checked)
            + self.parity_cases
    }
}

impl Findings {
    /// The value of a check that held. The error of one that did not is kept.
    pub fn keep<T>(&mut self, result: Result<T, Diagnostic>) -> Option<T> {
        result.map_err(|error| self.diagnostics.push(error)).ok()
    }

    /// Keeps `update` from writing what a program prints, once a reference has shown the program to be wrong.
    pub fn withhold_fixes(&mut self) {
        self.additions.clear();
        for diagnostic in self.diagnostics.iter_mut().filter(|diagnostic| diagnostic.fix.is_some()) {
            (diagnostic.fix, diagnostic.hint) = (None, None);
        }
    }

    /// Puts the errors in the order of their files and lines. A fault in a file that many blocks use is one fault.
    pub fn sort(&mut self) {
        let mut seen = HashSet::new();
        self.diagnostics.retain(|error| {
            seen.insert((error.span.source.path.clone(), error.span.range.start, error.message.clone()))
        });
        self.diagnostics.sort_by(|a, b| {
            let (first, second) =
                (a.span.source.path.to_string_lossy(), b.span.source.path.to_string_lossy());
            natord::compare(&first, &second).then(a.span.range.start.cmp(&b.span.range.start))
        });
        self.summary.errors = self.diagnostics.len();
    }

    pub fn absorb(&mut self, other: Self) {
        self.diagnostics.extend(other.diagnostics);
        self.additions.extend(other.additions);
        self.records.extend(other.records);
        let (all, more) = (&mut self.summary, other.summary);
        all.lessons += more.lessons;
        all.programs += more.programs;
        all.web_programs += more.web_programs;
        all.compared += more.compared;
        all.referenced += more.referenced;
        all.decided_by_node += more.decided_by_node;
        all.recorded += more.recorded;
        all.type_checked += more.type_checked;
        all.claims += more.claims;
        all.edits += more.edits;
        all.exercises += more.exercises;
        all.mutants += more.mutants;
        all.values += more.values;
        all.parity_cases += more.parity_cases;
    }
}
