//! `js run`: the program and each of its try-it edits must print what the lesson and the reference say.

use super::{Answer, Check, Checker, Findings, Verdict, companions, puzzle};
use crate::course::{Block, Companion, Program, Run};
use crate::diagnostic::{Diagnostic, Span};
use crate::run::{Chance, Job, Part, Probe, ProbeKind, Settled, Trouble};
use crate::verify::claims::Claims;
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
        if matches!(answers[0].rulings[0], Err(Trouble::Earlier)) {
            return None;
        }
        let runs = Runs { checker, answers, reference: self.reference.as_ref() };
        let outputs = output::judge(&runs, &block.program, &self.versions, findings)?;
        // A try-it edit may make a claim false, so only the program's own are errors.
        let part = &answers[0].program(&block.program.fence.span).ok()?.part;
        Claims::judge(&block.program, part, uncaught(part).as_ref()).report(findings);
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
        match &settled.part.failure {
            Some(failure) if answer.job.has_failed(&settled.part) => {
                return Err(Blame::program(&answer.job, at).failure(failure));
            }
            None if program.conditions.throws => {
                let error = at.error("this block says `throws`, but it ends without an error");
                return Err(error.hint("take `throws` away, or make sure that nothing catches the error"));
            }
            _ => check_borrowed_chance(self.checker, &answer.job, settled, at)?,
        }
        let (text, uncaught) = (printed_text(&settled.part), uncaught(&settled.part));
        let claims = Claims::judge(program, &settled.part, uncaught.as_ref());
        let output = Output { text, standing: settled.standing, notes: claims.notes(), ..Output::default() };
        Ok(Printed { output, uncaught, is_claimed: version == 0 && claims.cover_output })
    }

    fn ask_reference(&self, version: usize) -> Option<(&Companion, Result<Output, Diagnostic>)> {
        let reference = self.reference?;
        Some((reference, distortion::trace(self.checker, &self.answers[version], reference)))
    }

    fn confirm(&self, version: usize, program: &Program, text: &str) -> Result<(), Diagnostic> {
        if !self.checker.also_in_node || program.conditions.varies || program.artifact.page.is_some() {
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

fn uncaught(part: &Part) -> Option<Uncaught> {
    let failure = part.failure.as_ref()?;
    Some(Uncaught {
        text: tidy(&failure.text),
        is_engine_worded: failure.text != failure.detail,
        is_optional: false,
    })
}

/// A package may use chance as it loads, and so may an earlier part that varies. The output must not depend on that.
fn check_borrowed_chance(
    checker: &Checker,
    job: &Job,
    settled: &Settled,
    at: &Span,
) -> Result<(), Diagnostic> {
    let is_unpinned = job.chance == Chance::Forbidden || job.earlier.iter().any(|stage| stage.varies);
    // The browser makes this check itself.
    if job.varies || settled.standing.in_browser || !settled.part.used_chance || !is_unpinned {
        return Ok(());
    }
    let job = job.with_probes([]);
    checker.remember(("borrowed chance", &job), |trial| {
        let is_same = |shift| {
            let again =
                trial.experiment(&Job { shift, ..job.clone() }, settled.standing, "", &|_| String::new());
            again.is_some_and(|again| {
                printed_text(&again) == printed_text(&settled.part) && again.trace == settled.part.trace
            })
        };
        let error = || match job.earlier.iter().any(|stage| stage.varies) {
            true => at
                .error("this output depends on an earlier part that varies")
                .hint("add `varies` here too, or give that part a `seed` in its place"),
            false => at
                .error("this output depends on `Math.random` or the clock, which a package uses as it loads")
                .hint("add `seed=7` to the block to pin it, or `varies` to show the output as a sample"),
        };
        [1, 2].into_iter().all(is_same).then_some(()).ok_or_else(error)
    })
}
