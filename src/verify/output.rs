//! The three-way check: what the lesson shows, what the program prints, and what the reference makes of it.

use serde::{Deserialize, Serialize};

use super::task::Task;
use super::text::{printed_text, tidy};
use super::trial::Trial;
use super::{Checker, Findings, Output, bot, credit};
use crate::course::{Conditions, Edit, Fence, Program, Rival};
use crate::diagnostic::{Diagnostic, Subject};
use crate::script::{Engine, FailureKind, Role};

/// What a program's own output is remembered under.
const KEY: &str = "output";
/// The same for its reference block.
pub const REFERENCE: &str = "reference";

/// A program or an edited one, with what its lesson says about it.
struct Claim<'a> {
    task: Task<'a>,
    fence: &'a Fence,
    conditions: Conditions,
    shown: Option<&'a Fence>,
    reference: Option<&'a Fence>,
    rival: Option<&'a Rival>,
}

/// What a program printed.
#[derive(Deserialize, Serialize)]
struct Printed {
    output: Output,
    /// The `Uncaught` line that ends the output of a `throws` block.
    uncaught: Option<Uncaught>,
}

#[derive(Deserialize, Serialize)]
struct Uncaught {
    text: String,
    is_engine_worded: bool,
}

/// Checks a `run` block. Its output is given unless the program fails or its reference disputes it.
pub fn check_program(checker: &Checker, program: &Program, findings: &mut Findings) -> Option<Output> {
    let Program { fence, conditions, output, reference, .. } = program;
    let task = Task::of(program, checker.limits());
    let claim = Claim {
        task,
        fence,
        conditions: *conditions,
        shown: output.as_ref(),
        reference: reference.as_ref(),
        rival: program.rival.as_ref(),
    };
    findings.summary.programs += 1;
    findings.summary.compared += usize::from(output.is_some() && !conditions.varies);
    findings.summary.referenced += usize::from(reference.is_some() || !program.parity.is_empty());

    let mut printed = findings.keep(claim.run(checker))?;
    findings.summary.decided_by_node += usize::from(printed.output.by_node);
    findings.keep(claim.hold_against_reference(checker, &mut printed))?;
    Some(claim.hold_against_lesson(checker, printed, findings))
}

/// Checks a try-it edit of a program that printed `original`.
pub fn check_edit(
    checker: &Checker,
    program: &Program,
    edit: &Edit,
    original: &Output,
    findings: &mut Findings,
) -> Option<Output> {
    let Edit { fence, conditions, .. } = edit;
    let task = Task::of_edit(edit, checker.limits());
    let claim = Claim {
        task,
        fence,
        conditions: *conditions,
        shown: edit.output.as_ref(),
        reference: program.reference.as_ref(),
        rival: program.rival.as_ref(),
    };
    findings.summary.edits += 1;

    let mut printed = findings.keep(claim.run(checker))?;
    findings.summary.decided_by_node += usize::from(printed.output.by_node);
    findings.keep(check_effect(edit, &original.text, &printed.output.text))?;
    findings.keep(match edit.diverges {
        true => claim.check_divergence(checker, &printed),
        false => claim.hold_against_reference(checker, &mut printed).map_err(|error| {
            let is_dispute = !error.diffs.is_empty();
            if is_dispute {
                error.hint("if this edit breaks a rule on purpose, add `diverges` to it")
            } else {
                error
            }
        }),
    })?;
    Some(claim.hold_against_lesson(checker, printed, findings))
}

/// Whether the cache has what a task prints.
pub fn is_known(checker: &Checker, task: &Task) -> bool {
    checker.cache.has(checker.key(task, KEY))
}

/// Remembers what both embedded engines printed for a task that ended without an error.
pub fn note_agreed(checker: &Checker, task: &Task, printed: &str) {
    let output = Output { text: tidy(printed), ..Output::default() };
    let _ = checker.remember(task, KEY, |_| Ok(Printed { output, uncaught: None }));
}

fn check_effect(edit: &Edit, before: &str, after: &str) -> Result<(), Diagnostic> {
    let span = &edit.fence.span;
    match (edit.same, before == after) {
        (false, true) if !edit.conditions.varies => Err(span
            .error("this edit does not change what the program prints")
            .hint("check what the text says will happen; if no change is the point, add `same` to the edit")),
        (true, false) => Err(span
            .error("this edit says `same`, but it changes the output")
            .diff(("before", before), ("after", after))),
        _ => Ok(()),
    }
}

impl Claim<'_> {
    fn run(&self, checker: &Checker) -> Result<Printed, Diagnostic> {
        if let Some(rival) = self.rival {
            return Ok(Printed { output: bot::play(checker, &self.task, rival)?.output, uncaught: None });
        }
        checker.remember(&self.task, KEY, |trial| {
            let settled = trial.settle(&self.task)?;
            let uncaught = match (&settled.outcome.ending.failure, self.conditions.throws) {
                (Some(failure), true) if failure.kind == FailureKind::Uncaught => Some(Uncaught {
                    text: tidy(&failure.text),
                    is_engine_worded: failure.text != failure.detail,
                }),
                (Some(failure), _) => return Err(self.task.explain_failure(failure)),
                (None, true) => {
                    return Err(self
                        .fence
                        .span
                        .error("this block says `throws`, but it ends without an error"));
                }
                (None, false) => None,
            };
            let text = printed_text(&settled.outcome);
            let output = Output {
                text,
                by_node: settled.by_node,
                engine_defined: settled.engine_defined,
                ..Output::default()
            };
            Ok(Printed { output, uncaught })
        })
    }

    /// What the reference block prints after this program, with the lines that it can take credit for.
    fn ask_reference(
        &self,
        checker: &Checker,
        block: &Fence,
        printed: &Printed,
    ) -> Result<Output, Diagnostic> {
        let task = self.task.clone().followed_by(Role::Reference, block);
        let mut answered = checker.remember(&task, REFERENCE, |trial| {
            let answered = trial.complete(&task)?.outcome.output;
            credit::trace(trial, &task, &answered)
        })?;
        // A reference block has no error of its own to end in.
        if let Some(uncaught) = printed.uncaught.as_ref().filter(|_| !printed.matches(&answered.text)) {
            answered.text = format!("{}\n{}", answered.text, uncaught.text);
        }
        Ok(answered)
    }

    fn hold_against_reference(&self, checker: &Checker, printed: &mut Printed) -> Result<(), Diagnostic> {
        let Some(block) = self.reference else { return Ok(()) };
        let answered = self.ask_reference(checker, block, printed)?;
        if printed.matches(&answered.text) {
            (printed.output.referenced, printed.output.games) = (answered.referenced, answered.games);
            return Ok(());
        }
        let (program, reference) = (("program", &*printed.output.text), ("reference", &*answered.text));
        let shown = self.shown.map(|shown| tidy(&shown.code.text));
        let error = match &shown {
            Some(shown) if printed.matches(shown) => block
                .span
                .error("the reference is the odd one out: the lesson and the program agree, and it does not")
                .hint("either the program breaks a rule and the output was copied from it, or the rule has changed"),
            Some(shown) if *shown == answered.text => self
                .fence
                .span
                .error("the program is the odd one out: the lesson and the reference agree, and it does not")
                .hint("mend the program"),
            Some(shown) => self.fence.span.error("the lesson, the program and the reference all differ").diff(("lesson", shown), program),
            None => self.fence.span.error("the program and its reference disagree"),
        };
        Err(error
            .diff(reference, program)
            .note("`tickbook update` does not write an output that the reference disputes"))
    }

    fn check_divergence(&self, checker: &Checker, printed: &Printed) -> Result<(), Diagnostic> {
        let span = &self.fence.span;
        let block = self.reference.ok_or_else(|| {
            span.error("this edit says `diverges`, but its program has no `reference` block")
        })?;
        match printed.matches(&self.ask_reference(checker, block, printed)?.text) {
            true => {
                Err(span.error("this edit says `diverges`, but the reference agrees with the edited program"))
            }
            false => Ok(()),
        }
    }

    fn hold_against_lesson(&self, checker: &Checker, printed: Printed, findings: &mut Findings) -> Output {
        let text = &printed.output.text;
        let body = if text.is_empty() { String::new() } else { format!("{text}\n") };
        match self.shown.map(|shown| (shown, tidy(&shown.code.text))) {
            None if text.is_empty() => {}
            None => findings.additions.push(self.fence.add_output(&body)),
            Some((_, sample)) if self.conditions.varies => return Output { text: sample, ..printed.output },
            Some((_, shown)) if printed.matches(&shown) => {}
            Some((block, shown)) => {
                let message = match self.reference {
                    Some(_) if !printed.output.referenced.is_empty() => {
                        "the lesson is the odd one out: the program and the reference agree, and this output does not"
                    }
                    _ => "this output is not what the program prints",
                };
                let error = block.span.error(message).diff(("lesson", &shown), ("program", text));
                let error = error.hint("if the program is right, `tickbook update` rewrites the output");
                findings.diagnostics.push(error.fix(block.rewrite(&body, Subject::Output)));
            }
        }
        if checker.also_in_node && !self.conditions.varies && self.rival.is_none() {
            findings.keep(self.hold_against_node(checker, text));
        }
        printed.output
    }

    fn hold_against_node(&self, checker: &Checker, text: &str) -> Result<(), Diagnostic> {
        let outcome = Trial::new(checker).run(Engine::PlainNode, &self.task)?;
        let in_node = printed_text(&outcome.map_err(|halt| {
            self.task.explain_halt(&halt).note("this was in Node, where timers take real time")
        })?);
        let error = || {
            self.fence
                .span
                .error("Node prints something else for this block")
                .diff(("checker", text), ("node", &in_node))
        };
        if in_node == text { Ok(()) } else { Err(error()) }
    }
}

impl Printed {
    /// Whether `text` says what was printed. It may leave out an error's message, or quote one engine's wording.
    fn matches(&self, text: &str) -> bool {
        let Some(uncaught) = &self.uncaught else { return text == self.output.text };
        let before = self.output.text.strip_suffix(&uncaught.text).unwrap_or_default();
        let name = uncaught.text.split(": ").next().unwrap_or_default();
        let is_named_error = !name.trim_start_matches("Uncaught ").contains([' ', '\'']);
        text.strip_prefix(before).is_some_and(|last| {
            let is_reworded =
                last.strip_prefix(name).is_some_and(|rest| rest.starts_with(": ") && !rest.contains('\n'));
            last == uncaught.text
                || is_named_error && last == name
                || uncaught.is_engine_worded && is_reworded
        })
    }
}
