//! `check --mutants`: each small change to a solution must fail the exercise.

use rayon::prelude::*;

use super::Rubric;
use crate::compile::mutants::{self, Mutation};
use crate::course::Program;
use crate::diagnostic::Diagnostic;
use crate::run::{Job, Question, Standing, TestStatus};
use crate::verify::text::printed_text;
use crate::verify::trial::Trial;
use crate::verify::{Checker, Findings};

/// `standing` is that of the solution's own run, and picks the one engine that runs the mutants.
pub fn check(
    checker: &Checker,
    rubric: &Rubric,
    solution: &Program,
    standing: Standing,
    findings: &mut Findings,
) {
    let (code, trial) = (&solution.code.text, Trial::new(checker));
    let is_accepted = |code: &str| {
        let job = Job { artifact: solution.with_code(code), ..checker.unshown_job(solution) };
        let run = |job: &Job| {
            let run = checker.runner.experiment(job, standing, &|question: &Question| trial.reply(question));
            run.value.ok().filter(|part| part.failure.is_none())
        };
        let prints = |wanted: &String| run(&job).is_some_and(|part| printed_text(&part) == *wanted);
        let passes = |probe| {
            run(&job.with_probes([probe]))
                .is_some_and(|part| part.tests().iter().all(|test| test.status == TestStatus::Passed))
        };
        rubric.output.as_ref().is_none_or(prints) && rubric.probe().is_none_or(passes)
    };
    // Otherwise every mutant would seem to be caught.
    if !is_accepted(code) {
        let error = solution.fence.span.error("the mutants of this solution cannot be run");
        return findings
            .diagnostics
            .push(error.hint("install Node or a browser, if its result comes from the lock"));
    }
    let mutations = mutants::find(code, solution.form().language, rubric.output.is_some());
    findings.summary.mutants += mutations.len();
    let survivors =
        mutations.par_iter().with_max_len(1).filter(|mutation| is_accepted(&mutation.apply(code)));
    findings.diagnostics.par_extend(survivors.map(|mutation| survived(solution, mutation)));
}

fn survived(Program { code, fence, .. }: &Program, mutation: &Mutation) -> Diagnostic {
    let span = code.span_of(mutation.range.clone()).unwrap_or_else(|| fence.span.clone());
    span.error("the exercise accepts this change to its solution")
        .diff(("solution", &code.text), ("mutant", &mutation.apply(&code.text)))
        .hint("add a test that fails it or, if the change makes no difference, end the line with `// equivalent`")
}
