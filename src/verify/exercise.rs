//! Exercises are checked both ways: the solution passes its tests, and the starter does not.

use serde::Deserialize;

use super::task::Task;
use super::trial::Trial;
use super::{Checker, Exercise};
use crate::course::Program;
use crate::diagnostic::Diagnostic;
use crate::script::{Frame, Role};

/// `TestResult` of the runtime.
#[derive(Deserialize)]
struct Test {
    name: String,
    /// Why it failed, if it did.
    message: Option<String>,
    #[serde(default)]
    frames: Vec<Frame>,
}

pub fn check(checker: &Checker, program: &Program) -> Result<Exercise, Diagnostic> {
    let (solution, tests) =
        program.solution.as_ref().zip(program.tests.as_ref()).expect("an incomplete exercise is not run");
    let tested = |bundle, at| {
        let task = Task::new(bundle, program.conditions, checker.limits(), at).with_chance();
        task.then(Role::Tests, tests.code.text.clone(), &tests.code, at)
    };
    let (solved, started) =
        (tested(&solution.bundle, &solution.fence.span), tested(&program.bundle, &program.fence.span));
    checker.remember(&solved, ("exercise", &started.job), |trial| {
        let results = run_tests(trial, &solved)?;
        if results.is_empty() {
            return Err(tests
                .span
                .error("this block has no tests")
                .hint("add `test(\"name\", () => assert.equal(…))`"));
        }
        let failed: Vec<_> = results.iter().filter(|test| test.message.is_some()).collect();
        if let Some(first) = failed.first() {
            let mut error = solved.at.error(format!(
                "the solution fails {} of its {} tests",
                failed.len(),
                results.len()
            ));
            error.notes.extend(
                failed
                    .iter()
                    .take(5)
                    .map(|test| format!("{}: {}", test.name, test.message.as_deref().unwrap_or_default())),
            );
            return Err(solved
                .locate(&first.frames)
                .into_iter()
                .fold(error, |error, span| error.related(&span, "the first fails here")));
        }
        let from_starter = run_tests(trial, &started)
            .map_err(|error| error.note("the starter must load, so that the learner sees its tests fail"))?;
        if from_starter.iter().all(|test| test.message.is_none()) {
            let error = started.at.error("the starter already passes every test");
            return Err(error.hint("leave the learner something to do, or add a test that the starter fails"));
        }
        Ok(Exercise {
            tests: results.into_iter().map(|test| test.name).collect(),
            answers: trial.exchanges.clone(),
        })
    })
}

fn run_tests(trial: &mut Trial, task: &Task) -> Result<Vec<Test>, Diagnostic> {
    Ok(serde_json::from_value(trial.complete(task)?.outcome.ending.result)
        .expect("the runtime gives this shape"))
}
