//! `js exercise` is checked both ways: the solution passes, and the starter and each wrong answer do not.

mod attempt;
mod mutants;

use super::{Answer, Check, Checker, Findings, Verdict, companions};
use crate::course::{Block, Companion, Exercise, Program};
use crate::diagnostic::{Diagnostic, Span};
use crate::run::{Job, Probe, ProbeKind, Question, Settled, TestResult, TestStatus};
use crate::verify::claims::Claims;
use crate::verify::explain::Blame;
use crate::verify::text::{printed_text, tidy};
use crate::verify::{Exchange, Grading, Mistake, output};

/// What an answer is graded by.
struct Rubric<'a> {
    tests: Option<&'a Companion>,
    /// What it must print.
    output: Option<String>,
}

impl Rubric<'_> {
    fn probe(&self) -> Option<Probe> {
        self.tests.map(probe_of)
    }
}

impl Check for Exercise {
    fn plan(&self, checker: &Checker, block: &Block) -> Vec<Job> {
        let job = Job { varies: self.output.is_none(), ..checker.unshown_job(solution_of(self)) };
        vec![job.with_probes(self.tests.iter().map(probe_of).chain(companions::probes(block)))]
    }

    fn judge(
        &self,
        checker: &Checker,
        block: &Block,
        answers: &[Answer],
        findings: &mut Findings,
    ) -> Option<Verdict> {
        findings.summary.exercises += 1;
        let (solution, solved) = (solution_of(self), &answers[0]);
        let (program, last) = findings.keep(check_solution(self, solved))?;
        let printed = printed_text(&program.part);
        if let Some(shown) = self.output.as_ref().filter(|shown| tidy(&shown.code.text) != printed) {
            findings.diagnostics.push(output::stale(
                shown,
                "this output is not what the solution prints",
                &printed,
            ));
        }
        let rubric = Rubric { tests: self.tests.as_ref(), output: self.output.is_some().then_some(printed) };
        let asked = &last.part.questions;
        let mut answers = findings.keep(check_starter(checker, &rubric, &block.program, asked))?;
        let mistakes = check_wrong(checker, &rubric, self, &mut answers, findings);
        if checker.tries_mutants && solution.code.text != block.program.code.text {
            mutants::check(checker, &rubric, solution, last.standing, findings);
        }
        let claims = Claims::judge(solution, &program.part, None);
        claims.report(findings);
        let tests = last.part.tests().into_iter().map(|test| test.name).collect();
        let grading = Grading { tests, output: rubric.output, mistakes, answers, notes: claims.notes() };
        Some(Verdict { grading: Some(grading), ..companions::judge(checker, block, solved, findings) })
    }
}

fn solution_of(exercise: &Exercise) -> &Program {
    exercise.solution.as_ref().expect("an incomplete exercise is not checked")
}

fn probe_of(tests: &Companion) -> Probe {
    Probe::new(ProbeKind::Tests, &tests.module)
}

/// Gives what the solution did, and then what its tests did. Without tests, both are the solution's.
fn check_solution<'a>(
    exercise: &Exercise,
    solved: &'a Answer,
) -> Result<(&'a Settled, &'a Settled), Diagnostic> {
    let at = &solution_of(exercise).fence.span;
    let program = solved.program(at)?;
    if let Some(failure) = &program.part.failure {
        return Err(Blame::program(&solved.job, at).failure(failure).hint("mend the solution"));
    }
    let Some(tests) = &exercise.tests else { return Ok((program, program)) };
    let tested = solved.probe(&tests.module, at)?;
    let results = tested.part.tests();
    if results.is_empty() {
        let error = tests.fence.span.error("this block has no tests");
        return Err(error.hint("add `test(\"name\", () => assert.equal(…))`"));
    }
    check_passed(&results, &Blame::probe(&solved.job, &tests.module, at), at)?;
    Ok((program, tested))
}

fn check_passed(results: &[TestResult], blame: &Blame, at: &Span) -> Result<(), Diagnostic> {
    let failed: Vec<_> = results.iter().filter(|test| test.status != TestStatus::Passed).collect();
    let Some(first) = failed.first() else { return Ok(()) };
    let mut error = at
        .error(match results.len() {
            1 => "the solution fails its test".into(),
            all => format!("the solution fails {} of its {all} tests", failed.len()),
        })
        .hint("mend the solution, or the test if it asks for the wrong thing");
    let reason =
        |test: &&TestResult| format!("{}: {}", test.name, test.message.as_deref().unwrap_or_default());
    error.notes.extend(failed.iter().take(5).map(reason));
    let place = blame.locate(first.frames.as_deref().unwrap_or_default());
    Err(place.into_iter().fold(error, |error, span| error.related(&span, "the first fails here")))
}

/// Makes sure that the starter fails, and gives what references told the tests.
fn check_starter(
    checker: &Checker,
    rubric: &Rubric,
    starter: &Program,
    asked: &[Question],
) -> Result<Vec<Exchange>, Diagnostic> {
    let attempt = attempt::run(checker, rubric, starter, asked)?;
    let error = |message, hint| Err(starter.fence.span.error(message).hint(hint));
    match (attempt.symptoms, rubric.tests) {
        (Some(_), _) => Ok(attempt.answers),
        (None, None) => error("the starter already prints the output", "leave the learner something to do"),
        (None, Some(_)) => error(
            "the starter already passes every test",
            "leave the learner something to do, or add a test that the starter fails",
        ),
    }
}

/// Makes sure that each wrong answer fails in a way of its own. Adds what references told the tests to `answers`.
fn check_wrong(
    checker: &Checker,
    rubric: &Rubric,
    exercise: &Exercise,
    answers: &mut Vec<Exchange>,
    findings: &mut Findings,
) -> Vec<Mistake> {
    let mut known: Vec<(Mistake, &Span)> = Vec::new();
    for wrong in &exercise.wrong {
        let at = &wrong.program.fence.span;
        let Some(mut attempt) = findings.keep(attempt::run(checker, rubric, &wrong.program, &[])) else {
            continue;
        };
        let Some(symptoms) = attempt.symptoms else {
            let error = at.error("the exercise accepts this wrong answer");
            findings.diagnostics.push(error.hint("add a test that it fails"));
            continue;
        };
        let twin = known.iter().find(|(other, _)| other.symptoms == symptoms && other.title != wrong.title);
        findings.diagnostics.extend(twin.map(|(_, other)| {
            at.error("this wrong answer fails just as another does, so no learner would get its title")
                .related(other, "the other")
                .hint("add a test that tells them apart, or give both the same title")
        }));
        attempt.answers.retain(|new| answers.iter().all(|old| old.question != new.question));
        answers.extend(attempt.answers);
        known.push((Mistake { title: wrong.title.clone(), symptoms }, at));
    }
    known.into_iter().map(|(mistake, _)| mistake).collect()
}
