//! Runs an answer that must fail, which is a starter or a `js wrong` block, and notes how it does.

use std::collections::HashSet;

use serde::{Deserialize, Serialize};

use super::Rubric;
use crate::course::Program;
use crate::diagnostic::{Diagnostic, Span};
use crate::process::Exceeded;
use crate::run::{FailureKind, Halt, Question, Ruling, Trouble};
use crate::verify::explain::Blame;
use crate::verify::text::printed_text;
use crate::verify::{Answer, Checker, Exchange, Symptoms};

/// What came of an answer.
#[derive(Deserialize, Serialize)]
pub struct Attempt {
    /// None if it passes.
    pub symptoms: Option<Symptoms>,
    /// What the tests asked of references, for the solution and for it.
    pub answers: Vec<Exchange>,
}

/// `asked` is what the tests asked for the solution.
pub fn run(
    checker: &Checker,
    rubric: &Rubric,
    program: &Program,
    asked: &[Question],
) -> Result<Attempt, Diagnostic> {
    // The page runs no tests after an error.
    let job = checker.unshown_job(program).with_probes(rubric.probe().filter(|_| !program.conditions.throws));
    checker.remember(("attempt", &job, &rubric.output, asked), |trial| {
        let answer = trial.settle(job.clone());
        let symptoms = symptoms(&answer, rubric, &program.fence.span)?;
        let own = answer.rulings.iter().flatten().flat_map(|settled| &settled.part.questions);
        let mut seen = HashSet::new();
        let questions = asked.iter().chain(own).filter(|question| seen.insert(*question));
        let exchange =
            |question: &Question| Exchange { reply: trial.reply(question), question: question.clone() };
        Ok(Attempt { symptoms, answers: questions.map(exchange).collect() })
    })
}

fn symptoms(answer: &Answer, rubric: &Rubric, at: &Span) -> Result<Option<Symptoms>, Diagnostic> {
    if answer.rulings.iter().any(never_finishes) {
        return Ok(Some(Symptoms::Endless));
    }
    let part = &answer.program(at)?.part;
    match &part.failure {
        Some(failure) if answer.job.has_failed(part) => {
            let error = Blame::program(&answer.job, at).failure(failure);
            return Err(error
                .note("the starter must load, and so must a wrong answer, unless its block says `throws`"));
        }
        Some(failure) => return Ok(Some(Symptoms::Throws { error: failure.detail.clone() })),
        None if answer.job.throws => {
            let error = at.error("this block says `throws`, but it ends without an error");
            return Err(error.hint("take `throws` away; an error inside a test only fails that test"));
        }
        None => {}
    }
    let results = rubric.tests.map(|tests| answer.probe(&tests.module, at)).transpose()?;
    let tests: Vec<_> = results.iter().flat_map(|it| it.part.tests()).map(|test| test.message).collect();
    let printed = Some(printed_text(part)).filter(|text| rubric.output.as_ref().is_some_and(|it| it != text));
    let fails = printed.is_some() || tests.iter().any(Option::is_some);
    Ok(fails.then_some(Symptoms::Fails { tests, printed }))
}

fn never_finishes(ruling: &Ruling) -> bool {
    match ruling {
        Ok(settled) => {
            settled.part.failure.as_ref().is_some_and(|failure| failure.kind == FailureKind::Stuck)
        }
        Err(trouble) => {
            matches!(
                trouble,
                Trouble::Halted(Halt::Exceeded(Exceeded::Time | Exceeded::Memory) | Halt::Flooded)
            )
        }
    }
}
