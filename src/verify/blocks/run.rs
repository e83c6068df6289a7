//! `js run`: the program and each of its try-it edits must print what the lesson and the reference say.

use super::{Answer, Check, Checker, Findings, Verdict, companions, puzzle};
use crate::course::{Block, Companion, Program, Run};
use crate::diagnostic::Diagnostic;
use crate::run::{FailureKind, Job, Probe, ProbeKind};
use crate::verify::explain::Blame;
use crate::verify::output::{self, Printed, Printer, Uncaught};
use crate::verify::text::{printed_text, tidy};
use crate::verify::{Output, distortion};

impl Check for Run {
    fn plan(&self, checker: &Checker, block: &Block) -> Vec<Job> {
        let reference =
            self.reference.iter().map(|reference| Probe::new(ProbeKind::Reference, &reference.module));
        let edited =
            self.versions.edits.iter().map(|edit| checker.job(&edit.program).with_probes(reference.clone()));
        let own = checker.job(&block.program).with_probes(reference.clone().chain(companions::probes(block)));
        [own].into_iter().chain(edited).collect()
    }

    fn judge(
        &self,
        checker: &Checker,
        block: &Block,
        answers: &[Answer],
        findings: &mut Findings,
    ) -> Option<Verdict> {
        findings.summary.referenced += usize::from(self.reference.is_some() || !block.parity.is_empty());
        let runs = Runs { checker, answers, reference: self.reference.as_ref() };
        let outputs = output::judge(&runs, &block.program, &self.versions, findings)?;
        if let (Some(puzzle), Ok(settled)) = (&self.puzzle, &answers[0].rulings[0]) {
            findings.keep(puzzle::check(checker, puzzle, &block.program, settled));
        }
        Some(Verdict { outputs, ..companions::judge(checker, block, &answers[0], findings) })
    }
}

/// The answer for each version of a program.
struct Runs<'a> {
    checker: &'a Checker,
    answers: &'a [Answer],
    reference: Option<&'a Companion>,
}

impl Printer for Runs<'_> {
    fn print(&self, version: usize, program: &Program) -> Result<Printed, Diagnostic> {
        let (answer, at) = (&self.answers[version], &program.fence.span);
        let settled = answer.program(at)?;
        let uncaught = match (&settled.part.failure, program.conditions.throws) {
            (Some(failure), true) if failure.kind == FailureKind::Uncaught => {
                Some(Uncaught { text: tidy(&failure.text), is_engine_worded: failure.text != failure.detail })
            }
            (Some(failure), _) => return Err(Blame::program(&answer.job, at).failure(failure)),
            (None, true) => {
                let error = at.error("this block says `throws`, but it ends without an error");
                return Err(error.hint("take `throws` away, or make sure that nothing catches the error"));
            }
            (None, false) => None,
        };
        let output =
            Output { text: printed_text(&settled.part), standing: settled.standing, ..Output::default() };
        Ok(Printed { output, uncaught })
    }

    fn ask_reference(&self, version: usize) -> Option<(&Companion, Result<Output, Diagnostic>)> {
        let reference = self.reference?;
        Some((reference, distortion::trace(self.checker, &self.answers[version], reference)))
    }

    fn confirm(&self, version: usize, program: &Program, text: &str) -> Result<(), Diagnostic> {
        if !self.checker.also_in_node || program.conditions.varies {
            return Ok(());
        }
        let (job, at) = (self.answers[version].job.with_probes([]), &program.fence.span);
        let part = self.checker.runner.run_in_node(&job).map_err(|halt| {
            Blame::program(&job, at).halt(&halt).note("this was in Node, where timers take real time")
        })?;
        let in_node = printed_text(&part);
        let error = || {
            at.error("Node prints something else for this block").diff(("checker", text), ("node", &in_node))
        };
        if in_node == text { Ok(()) } else { Err(error()) }
    }
}
