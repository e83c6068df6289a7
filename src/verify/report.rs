//! What checking found.

use std::sync::Arc;

use serde::Serialize;

use super::Verdict;
use crate::diagnostic::{Diagnostic, Fix};

/// The result of checking one lesson.
#[derive(Clone)]
pub struct LessonReport {
    /// One for each program.
    pub verdicts: Arc<[Verdict]>,
    pub findings: Findings,
}

/// Errors and counts, of one program or of many.
#[derive(Clone, Default)]
pub struct Findings {
    pub diagnostics: Vec<Diagnostic>,
    /// The `output` blocks that `update` would add. Their absence is no error.
    pub additions: Vec<Fix>,
    pub summary: Summary,
}

/// How much was checked.
#[derive(Clone, Copy, Default, Serialize)]
pub struct Summary {
    pub lessons: usize,
    /// The `run` blocks that ran.
    pub programs: usize,
    /// Those that had a shown output.
    pub compared: usize,
    /// Those that were also held against a reference.
    pub referenced: usize,
    /// The programs and edits whose output Node decided.
    pub decided_by_node: usize,
    pub edits: usize,
    pub exercises: usize,
    pub values: usize,
    pub parity_cases: usize,
    pub errors: usize,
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

    pub fn absorb(&mut self, other: Self) {
        self.diagnostics.extend(other.diagnostics);
        self.additions.extend(other.additions);
        let (all, more) = (&mut self.summary, other.summary);
        all.lessons += more.lessons;
        all.programs += more.programs;
        all.compared += more.compared;
        all.referenced += more.referenced;
        all.decided_by_node += more.decided_by_node;
        all.edits += more.edits;
        all.exercises += more.exercises;
        all.values += more.values;
        all.parity_cases += more.parity_cases;
    }
}
