//! The three-way check: what the lesson shows, what the program prints, and what the reference makes of it.

use rayon::prelude::*;
use std::sync::Arc;

use regex::Regex;

use super::text::tidy;
use super::{Findings, NoteKind, Output};
use crate::compile::WebPage;
use crate::course::{Companion, Edit, Fence, Program, Versions};
use crate::diagnostic::{Diagnostic, Subject};

/// Knows what each version of a block prints. Version 0 is the program, and the others are its try-it edits.
pub trait Printer: Sync {
    fn print(&self, version: usize, program: &Program) -> Result<Printed, Diagnostic>;

    /// The reference block, if there is one, and what it prints after this version.
    fn ask_reference(&self, _version: usize) -> Option<(&Companion, Result<Output, Diagnostic>)> {
        None
    }

    /// Holds the text against any further opinion that the author asked for.
    fn confirm(&self, _version: usize, _program: &Program, _text: &str) -> Result<(), Diagnostic> {
        Ok(())
    }
}

/// What a program printed.
pub struct Printed {
    pub output: Output,
    /// The `Uncaught` line that ends the output of a `throws` block.
    pub uncaught: Option<Uncaught>,
    /// Whether the program's comments state all of it, so that it needs no `output` block.
    pub is_claimed: bool,
}

#[derive(Clone)]
pub struct Uncaught {
    pub text: String,
    pub is_engine_worded: bool,
    /// Whether a lesson may leave it out, as it may a runner's standard error.
    pub is_optional: bool,
}

/// One version of a program, with what its lesson says that it prints.
struct Claim<'a> {
    printer: &'a dyn Printer,
    version: usize,
    program: &'a Program,
    shown: Option<&'a Fence>,
}

/// Gives the output of each version that holds. None if the program itself fails or its reference disputes it.
pub fn judge(
    printer: &dyn Printer,
    program: &Program,
    versions: &Versions,
    findings: &mut Findings,
) -> Option<Vec<Option<Output>>> {
    let claim = Claim { printer, version: 0, program, shown: versions.output.as_ref() };
    if program.artifact.page.is_some() {
        findings.summary.web_programs += 1;
    } else {
        findings.summary.programs += 1;
        findings.summary.compared += usize::from(claim.shown.is_some() && !program.conditions.varies);
    }
    let mut printed = claim.print(findings)?;
    findings.keep(claim.hold_against_reference(&mut printed))?;
    let original = claim.hold_against_lesson(printed, findings);

    let judge = |(index, edit): (usize, &Edit)| {
        let claim =
            Claim { printer, version: index + 1, program: &edit.program, shown: edit.output.as_ref() };
        let mut findings = Findings::default();
        (judge_edit(&claim, edit, &original, &mut findings), findings)
    };
    let (edited, parts): (Vec<_>, Vec<_>) = versions.edits.par_iter().enumerate().map(judge).unzip();
    parts.into_iter().for_each(|part| findings.absorb(part));
    Some([Some(original)].into_iter().chain(edited).collect())
}

/// The error on an `output` block that should say `text`, with its fix.
pub fn stale(block: &Fence, message: &str, text: &str) -> Diagnostic {
    let error = block.span.error(message).diff(("lesson", &tidy(&block.code.text)), ("program", text));
    let error = error.hint("if the program is right, `tickbook update` rewrites the output");
    error.fix(block.rewrite(&as_body(text), Subject::Output))
}

fn as_body(text: &str) -> String {
    if text.is_empty() { String::new() } else { format!("{text}\n") }
}

fn judge_edit(claim: &Claim, edit: &Edit, original: &Output, findings: &mut Findings) -> Option<Output> {
    findings.summary.edits += 1;
    let mut printed = claim.print(findings)?;
    findings.keep(check_effect(edit, &original.text, &printed.output))?;
    findings.keep(match edit.diverges {
        true => claim.check_divergence(&printed),
        false => claim.hold_against_reference(&mut printed).map_err(|error| match error.diffs.is_empty() {
            true => error,
            false => error.hint("if this edit breaks a rule on purpose, add `diverges` to it"),
        }),
    })?;
    Some(claim.hold_against_lesson(printed, findings))
}

fn check_effect(
    edit: &Edit,
    before: &str,
    Output { text: after, notes, .. }: &Output,
) -> Result<(), Diagnostic> {
    let breaks_claim = notes.iter().any(|note| note.kind == NoteKind::Broken);
    let span = &edit.program.fence.span;
    // What an edit does to a page may be seen, and not printed.
    let must_print = !edit.program.conditions.varies && edit.program.artifact.page.is_none();
    match (edit.same, before == after) {
        (false, true) if must_print && !breaks_claim => Err(span
            .error("this edit does not change what the program prints")
            .hint("check what the text says will happen; if no change is the point, add `same` to the edit")),
        (true, false) => Err(span
            .error("this edit says `same`, but it changes the output")
            .diff(("before", before), ("after", after))),
        _ => Ok(()),
    }
}

impl Claim<'_> {
    fn print(&self, findings: &mut Findings) -> Option<Printed> {
        let printed = findings.keep(self.printer.print(self.version, self.program))?;
        findings.summary.decided_by_node += usize::from(printed.output.standing.needs_node);
        Some(printed)
    }

    fn ask_reference(&self, printed: &Printed) -> Result<Option<(&Companion, Output)>, Diagnostic> {
        let Some((block, answered)) = self.printer.ask_reference(self.version) else { return Ok(None) };
        let mut answered = answered?;
        // A reference block has no error of its own to end in.
        if let Some(uncaught) = printed.uncaught.as_ref().filter(|_| !printed.matches(&answered.text)) {
            answered.text = format!("{}\n{}", answered.text, uncaught.text);
        }
        Ok(Some((block, answered)))
    }

    fn hold_against_reference(&self, printed: &mut Printed) -> Result<(), Diagnostic> {
        let Some((block, answered)) = self.ask_reference(printed)? else { return Ok(()) };
        if printed.matches(&answered.text) {
            (printed.output.referenced, printed.output.games) = (answered.referenced, answered.games);
            return Ok(());
        }
        let (program, reference) = (("program", &*printed.output.text), ("reference", &*answered.text));
        let shown = self.shown.map(|shown| tidy(&shown.code.text));
        let error = match &shown {
            Some(shown) if printed.matches(shown) => block
                .fence
                .span
                .error("the reference is the odd one out: the lesson and the program agree, and it does not")
                .hint("either the program breaks a rule and the output was copied from it, or the rule has changed"),
            Some(shown) if *shown == answered.text => self
                .program
                .fence
                .span
                .error("the program is the odd one out: the lesson and the reference agree, and it does not")
                .hint("mend the program"),
            Some(shown) => self.program.fence.span.error("the lesson, the program and the reference all differ").diff(("lesson", shown), program),
            None => self.program.fence.span.error("the program and its reference disagree"),
        };
        Err(error
            .diff(reference, program)
            .note("`tickbook update` does not write an output that the reference disputes"))
    }

    fn check_divergence(&self, printed: &Printed) -> Result<(), Diagnostic> {
        let problem = match self.ask_reference(printed)? {
            None => "its program has no `reference` block",
            Some((_, answered)) if printed.matches(&answered.text) => {
                "the reference agrees with the edited program"
            }
            Some(_) => return Ok(()),
        };
        Err(self.program.fence.span.error(format!("this edit says `diverges`, but {problem}")))
    }

    fn hold_against_lesson(&self, printed: Printed, findings: &mut Findings) -> Output {
        let text = &printed.output.text;
        match self.shown.map(|shown| (shown, tidy(&shown.code.text))) {
            None if text.is_empty() || printed.is_claimed => {}
            None => findings
                .additions
                .push(self.program.last.as_ref().unwrap_or(&self.program.fence).add_output(&as_body(text))),
            Some((_, sample)) if self.program.conditions.varies => {
                return Output { text: sample, ..printed.output };
            }
            Some((_, shown)) if printed.matches(&shown) => {}
            Some((_, sample)) if printed.leaves_open(&sample) => {
                return Output { text: sample, ..printed.output };
            }
            Some((block, _)) => {
                let message = match printed.output.referenced.is_empty() {
                    true => "this output is not what the program prints",
                    false => {
                        "the lesson is the odd one out: the program and the reference agree, and this output does not"
                    }
                };
                let error = stale(block, message, text);
                findings.diagnostics.push(match is_cut_short(self.program) {
                    true => error.hint("the check does not wait for intervals or frames, so add `js actions` with `await wait(ms)`"),
                    false => error,
                });
            }
        }
        findings.keep(self.printer.confirm(self.version, self.program, text));
        printed.output
    }
}

/// Whether it is a page that may print more once its check has ended.
fn is_cut_short(Program { artifact, .. }: &Program) -> bool {
    let repeats = |code: &str| code.contains("setInterval") || code.contains("requestAnimationFrame");
    let is_unwaited =
        |page: &&Arc<WebPage>| page.actions.as_ref().is_none_or(|it| !it.code.contains("wait("));
    artifact
        .page
        .iter()
        .filter(is_unwaited)
        .any(|page| repeats(&page.html.text) || repeats(&artifact.entry.code))
}

impl Printed {
    /// Whether `text` differs only where the output has `…` for what depends on the device.
    fn leaves_open(&self, text: &str) -> bool {
        let Output { text: printed, standing, .. } = &self.output;
        let any = if printed == "…" { "(?s).*" } else { ".*" };
        let pattern = || Regex::new(&format!("^{}$", regex::escape(printed).replace('…', any)));
        standing.in_browser
            && standing.engine_defined
            && pattern().is_ok_and(|pattern| pattern.is_match(text))
    }

    /// Whether `text` says what was printed. It may leave out an error's message, or quote one engine's wording.
    fn matches(&self, text: &str) -> bool {
        let Some(uncaught) = &self.uncaught else { return text == self.output.text };
        let before = self.output.text.strip_suffix(&uncaught.text).unwrap_or_default();
        let is_left_out = uncaught.is_optional && text == before.trim_end_matches('\n');
        is_left_out || text.strip_prefix(before).is_some_and(|last| uncaught.is_stated_by(last))
    }
}

impl Uncaught {
    pub fn is_stated_by(&self, line: &str) -> bool {
        let name = self.text.split(": ").next().unwrap_or_default();
        let is_named_error = !name.trim_start_matches("Uncaught ").contains([' ', '\'']);
        let is_reworded =
            line.strip_prefix(name).is_some_and(|rest| rest.starts_with(": ") && !rest.contains('\n'));
        line == self.text || is_named_error && line == name || self.is_engine_worded && is_reworded
    }
}
