//! The guard against empty reference blocks.
//!
//! A block is run again on answers that were distorted on purpose. The lines that change follow from the
//! reference; a block with no such line would agree with anything.

use std::collections::BTreeSet;
use std::sync::Mutex;

use serde_json::Value;
use similar::{Algorithm, DiffOp, capture_diff_slices};

use super::text::tidy;
use super::trial::Trial;
use super::{Answer, Checker, Output};
use crate::course::Companion;
use crate::diagnostic::Diagnostic;
use crate::reference::{game_of, make_reply, open_reply};
use crate::run::{Job, Part, Probe, ProbeKind, Question, Settled};

/// Ways to be wrong. Most keep an answer's shape, so that the block still runs to its end.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Distortion {
    /// Each value moves by a different amount, so differences and comparisons change too.
    Scatter,
    /// Everything is as small as it can be, which keeps a cell on its board.
    Zero,
    /// Each list has its last item twice, and nothing becomes something.
    Longer,
    Shorter,
    Huge,
    Lower,
    /// Answers become refusals, and refusals read differently.
    Refuse,
}

const DISTORTIONS: [Distortion; 7] = {
    use Distortion::*;
    [Scatter, Zero, Longer, Shorter, Huge, Lower, Refuse]
};

/// What a reference block printed, with the lines of it that follow from the reference's answers.
pub fn trace(checker: &Checker, answer: &Answer, block: &Companion) -> Result<Output, Diagnostic> {
    let honest = answer.probe(&block.module, &block.fence.span)?;
    let Part { output, questions, .. } = &honest.part;
    let job = answer.job.with_probes([Probe::new(ProbeKind::Reference, &block.module)]);
    let referenced = checker.remember(("distorted", &job, output), |trial| {
        let referenced = find_referenced(trial, &job, honest);
        let cause = match questions.is_empty() {
            true => "it never calls `reference`",
            false => "it prints the same whatever the reference answers",
        };
        let error = || {
            let error = block.fence.span.error(format!("this reference block checks nothing: {cause}"));
            error.hint("print the text from what `reference(…)` returns, not from the program's own values")
        };
        Some(referenced).filter(|lines| !lines.is_empty()).ok_or_else(error)
    })?;
    let games: BTreeSet<_> = questions.iter().map(|question| game_of(&question.call).to_owned()).collect();
    Ok(Output { referenced, games: Vec::from_iter(games), text: tidy(output), ..Output::default() })
}

fn find_referenced(trial: &Trial, job: &Job, honest: &Settled) -> Vec<usize> {
    let (text, questions) = (tidy(&honest.part.output), &honest.part.questions);
    let lines: Vec<&str> = text.split('\n').collect();
    let mut referenced = BTreeSet::new();
    for distortion in DISTORTIONS {
        let is_done = (0..lines.len()).all(|line| lines[line].is_empty() || referenced.contains(&line));
        if is_done || questions.is_empty() {
            break;
        }
        // Later questions may be built from distorted answers, so the honest replies are given in order.
        let progress = Mutex::new((0, 0));
        let ask = |question: &Question| {
            let (next, counter) = &mut *progress.lock().unwrap();
            let index = questions
                .iter()
                .position(|known| known == question)
                .unwrap_or(*next)
                .min(questions.len() - 1);
            *next = (*next).max(index + 1);
            distortion.reply(&trial.reply(&questions[index]), counter)
        };
        if let Some(part) = trial.experiment(job, honest.standing, &format!("{distortion:?} {text}"), &ask) {
            referenced.extend(changed_lines(&lines, &tidy(&part.output), part.failure.is_none()));
        }
    }
    Vec::from_iter(referenced)
}

/// The lines of `honest` that `distorted` lacks. A run that broke off says nothing of the lines that it never reached.
fn changed_lines(honest: &[&str], distorted: &str, reached_end: bool) -> Vec<usize> {
    let distorted: Vec<&str> = distorted.lines().collect();
    if !reached_end || distorted.len() == honest.len() {
        return (0..honest.len().min(distorted.len()))
            .filter(|&line| honest[line] != distorted[line])
            .collect();
    }
    let changes = capture_diff_slices(Algorithm::Patience, honest, &distorted);
    changes
        .iter()
        .filter(|change| !matches!(change, DiffOp::Equal { .. }))
        .flat_map(DiffOp::old_range)
        .collect()
}

impl Distortion {
    fn reply(self, honest: &str, counter: &mut u32) -> String {
        make_reply(match open_reply(honest) {
            Ok(_) if self == Self::Refuse => Err("refused".into()),
            Ok(json) => {
                let mut answer = serde_json::from_str(json).unwrap_or_default();
                self.apply(&mut answer, counter);
                Ok(answer.to_string())
            }
            Err(_) if self == Self::Zero => Ok("null".into()),
            Err(error) => Err(shift(&error, 1)),
        })
    }

    fn apply(self, value: &mut Value, counter: &mut u32) {
        *counter = counter.wrapping_add(1);
        let step = 1 + (counter.wrapping_mul(0x9e37_79b9) >> 16) % 7;
        match (&mut *value, self) {
            (Value::Array(items), _) => {
                match self {
                    Self::Longer => items.push(items.last().cloned().unwrap_or(0.into())),
                    Self::Shorter if items.len() > 1 => drop(items.pop()),
                    _ => {}
                }
                items.iter_mut().for_each(|item| self.apply(item, counter));
            }
            (Value::Object(fields), _) => fields.values_mut().for_each(|field| self.apply(field, counter)),
            (Value::Null, Self::Longer) => *value = 1.into(),
            (Value::String(text), Self::Longer) => text.push('?'),
            (Value::Null, _) | (_, Self::Longer | Self::Shorter | Self::Refuse) => {}
            (Value::Bool(flag), _) => *flag = if self == Self::Scatter { !*flag } else { self == Self::Huge },
            (Value::String(text), _) => {
                *text = if self == Self::Zero { String::new() } else { shift(text, step) }
            }
            (Value::Number(number), _) => {
                let number = number.as_f64().unwrap_or_default();
                *value = Value::from(match self {
                    Self::Scatter => number + f64::from(step),
                    Self::Huge => number.abs() * 3.0 + 1e10,
                    Self::Lower => number - 1.0,
                    _ => 0.0,
                });
            }
        }
    }
}

/// Changes every visible character, and keeps the lines.
fn shift(text: &str, by: u32) -> String {
    text.chars()
        .map(
            |c| if c.is_whitespace() { c } else { char::from(b'!' + ((c as u32 % 94 + 61 + by) % 94) as u8) },
        )
        .collect()
}
