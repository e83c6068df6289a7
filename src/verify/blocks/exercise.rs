//! `js exercise` is checked both ways: the solution passes its tests, and the starter does not.

use std::collections::HashSet;

use super::{Answer, Check, Checker, Findings, Verdict, companions};
use crate::course::{Block, Companion, Exercise, Program};
use crate::diagnostic::{Diagnostic, Span};
use crate::process::Exceeded;
use crate::run::{FailureKind, Halt, Job, Probe, ProbeKind, Question, TestResult, TestStatus, Trouble};
use crate::verify::claims::Claims;
use crate::verify::explain::Blame;
use crate::verify::trial::Trial;
use crate::verify::{Exchange, Grading};

impl Check for Exercise {
    fn plan(&self, checker: &Checker, block: &Block) -> Vec<Job> {
        let (solution, tests) = parts(self);
        let tests = Probe::new(ProbeKind::Tests, &tests.module);
        vec![checker.unshown_job(solution).with_probes([tests].into_iter().chain(companions::probes(block)))]
    }

    fn judge(
        &self,
        checker: &Checker,
        block: &Block,
        answers: &[Answer],
        findings: &mut Findings,
    ) -> Option<Verdict> {
        findings.summary.exercises += 1;
        let mut grading = findings.keep(grade(checker, self, &block.program, &answers[0]))?;
        let solution = parts(self).0;
        let claims = Claims::judge(solution, &answers[0].program(&solution.fence.span).ok()?.part, None);
        claims.report(findings);
        grading.notes = claims.notes();
        Some(Verdict { grading: Some(grading), ..companions::judge(checker, block, &answers[0], findings) })
    }
}

fn parts(exercise: &Exercise) -> (&Program, &Companion) {
    exercise.solution.as_ref().zip(exercise.tests.as_ref()).expect("an incomplete exercise is not checked")
}

fn grade(
    checker: &Checker,
    exercise: &Exercise,
    starter: &Program,
    solved: &Answer,
) -> Result<Grading, Diagnostic> {
    let (solution, tests) = parts(exercise);
    let part = &solved.probe(&tests.module, &solution.fence.span)?.part;
    let results = part.tests();
    if results.is_empty() {
        let error = tests.fence.span.error("this block has no tests");
        return Err(error.hint("add `test(\"name\", () => assert.equal(…))`"));
    }
    check_passed(
        &results,
        &Blame::probe(&solved.job, &tests.module, &solution.fence.span),
        &solution.fence.span,
    )?;

    let job = checker.unshown_job(starter).with_probes([Probe::new(ProbeKind::Tests, &tests.module)]);
    let answers = checker.remember(("starter", &job, &part.questions), |trial| {
        let mut questions = part.questions.clone();
        questions.extend(check_starter(trial, job.clone(), tests, &starter.fence.span)?);
        let mut seen = HashSet::new();
        questions.retain(|question| seen.insert(question.clone()));
        Ok(questions
            .into_iter()
            .map(|question| Exchange { reply: trial.reply(&question), question })
            .collect())
    })?;
    Ok(Grading { tests: results.into_iter().map(|test| test.name).collect(), answers, notes: Vec::new() })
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

/// Makes sure that the starter fails, and gives what its tests asked of references.
fn check_starter(trial: &Trial, job: Job, tests: &Companion, at: &Span) -> Result<Vec<Question>, Diagnostic> {
    let answer = trial.settle(job);
    let never_finishes = match answer.ruling_on(&tests.module) {
        Ok(settled) => {
            settled.part.failure.as_ref().is_some_and(|failure| failure.kind == FailureKind::Stuck)
        }
        Err(trouble) => matches!(
            trouble,
            Trouble::Halted(Halt::Exceeded(Exceeded::Time | Exceeded::Memory) | Halt::Flooded)
        ),
    };
    if never_finishes {
        return Ok(Vec::new());
    }
    let loads =
        |error: Diagnostic| error.note("the starter must load, so that the learner sees its tests fail");
    let part = &answer.probe(&tests.module, at).map_err(loads)?.part;
    if part.tests().iter().all(|test| test.status == TestStatus::Passed) {
        let error = at.error("the starter already passes every test");
        return Err(error.hint("leave the learner something to do, or add a test that the starter fails"));
    }
    Ok(part.questions.clone())
}
