//! Values in prose.

use rayon::prelude::*;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::task::Task;
use super::{Checker, Findings, bot};
use crate::course::{Program, ProseValue};
use crate::diagnostic::Diagnostic;
use crate::script::{Chance, Role};

/// What an expression gave.
#[derive(Deserialize, Serialize)]
struct Computed {
    /// As `typeof` says.
    kind: String,
    text: String,
}

impl Computed {
    fn of(result: Value) -> Self {
        serde_json::from_value(result).expect("the runtime gives this shape")
    }
}

/// Checks values after `program`, or alone.
pub fn check(checker: &Checker, program: Option<&Program>, values: &[ProseValue], findings: &mut Findings) {
    findings.summary.values += values.len();
    let errors = values.par_iter().filter_map(|value| check_one(checker, program, value).err());
    findings.diagnostics.par_extend(errors);
}

fn check_one(checker: &Checker, program: Option<&Program>, value: &ProseValue) -> Result<(), Diagnostic> {
    let before = program
        .map_or_else(|| Task::empty(checker.limits(), &value.span), |program| bot::prelude(checker, program));
    let code = format!("return [({})]", value.expression.text);
    let task = before.then(Role::Value, code, &value.expression, &value.span);
    let computed = checker
        .remember(&task, "value", |trial| Ok(Computed::of(trial.complete(&task)?.outcome.ending.result)))?;
    value.compare(&computed.kind, &computed.text)?;
    let varies =
        program.is_some_and(|program| program.conditions.varies && program.conditions.seed.is_none());
    if varies { check_steady(checker, &task, value) } else { Ok(()) }
}

/// After a program that varies, a value must not be true of the checker's seed alone.
fn check_steady(checker: &Checker, task: &Task, value: &ProseValue) -> Result<(), Diagnostic> {
    checker.remember(task, ("steady", value.span.text()), |trial| {
        for seed in 2..10 {
            let mut task = task.clone();
            task.job.chance = Chance::Seed(seed);
            let computed = Computed::of(trial.result(&task)?);
            value.compare(&computed.kind, &computed.text).map_err(|_| {
                value.span.error("this value changes from run to run").hint("pin the program with `seed=7`")
            })?;
        }
        Ok(())
    })
}
