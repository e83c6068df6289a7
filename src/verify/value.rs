//! Values in prose.

use rayon::prelude::*;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::task::Task;
use super::{Checker, Findings, bot};
use crate::course::{Program, ProseValue, read_number};
use crate::diagnostic::{Diagnostic, Fix, Subject};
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
    compare(value, &computed)?;
    let varies =
        program.is_some_and(|program| program.conditions.varies && program.conditions.seed.is_none());
    if varies { check_steady(checker, &task, value) } else { Ok(()) }
}

/// After a program that varies, a value must not be true of the checker's seed alone.
fn check_steady(checker: &Checker, task: &Task, value: &ProseValue) -> Result<(), Diagnostic> {
    checker.remember(task, ("steady", &value.shown), |trial| {
        for seed in 2..10 {
            let mut task = task.clone();
            task.job.chance = Chance::Seed(seed);
            let computed = Computed::of(trial.result(&task)?);
            compare(value, &computed).map_err(|_| {
                value.span.error("this value changes from run to run").hint("pin the program with `seed=7`")
            })?;
        }
        Ok(())
    })
}

fn compare(value: &ProseValue, computed: &Computed) -> Result<(), Diagnostic> {
    let Computed { kind, text } = computed;
    let same_number =
        kind == "number" && read_number(&value.shown).is_some_and(|shown| text.parse() == Ok(shown));
    let same_digits = kind == "bigint" && value.shown.replace(',', "") == *text;
    if value.shown == *text || same_number || same_digits {
        return Ok(());
    }
    let expression = value.expression.text.trim();
    let error = value.span.error(format!("the text says {}, but `{expression}` is {text}", value.shown));
    // These are slips in the expression far more often than they are what the author wants to say.
    if matches!(&**text, "undefined" | "NaN" | "") || kind == "function" || text.contains('\n') {
        return Err(error.hint("check the expression"));
    }
    let fix = Fix { span: value.span.clone(), text: written_like(value, text), subject: Subject::Value };
    Err(error.hint("if the program is right, `tickbook update` rewrites the value").fix(fix))
}

/// `text` in the style of the value that it replaces, and in a form that reads back as itself.
fn written_like(value: &ProseValue, text: &str) -> String {
    let is_number = read_number(text).is_some() && !text.contains(',');
    if !value.is_code && is_number && value.shown.contains(',') {
        return grouped(text);
    }
    if !value.is_code && (is_number || text.chars().all(char::is_alphanumeric)) {
        return text.into();
    }
    let ticks = "`".repeat(text.split(|c| c != '`').map(str::len).max().unwrap_or(0) + 1);
    let pad = if text.contains('`') || text.starts_with(' ') && text.ends_with(' ') { " " } else { "" };
    let text = if value.in_table { &text.replace('|', "\\|") } else { text };
    format!("{ticks}{pad}{text}{pad}{ticks}")
}

/// `-1993.5` as `-1,993.5`.
fn grouped(number: &str) -> String {
    let mut text = number.to_owned();
    let first = usize::from(number.starts_with('-'));
    let end = number.find(['.', 'e']).unwrap_or(number.len());
    for at in (first + 1..end).rev().filter(|at| (end - at).is_multiple_of(3)) {
        text.insert(at, ',');
    }
    text
}
