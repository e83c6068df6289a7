//! `python run` and the like: what the runner prints must be what the lesson says.

use std::sync::LazyLock;

use regex::Regex;
use serde::{Deserialize, Serialize};

use super::{Answer, Check, Checker, Findings, Verdict};
use crate::course::{Block, Command, Program, RunnerSettings};
use crate::diagnostic::Diagnostic;
use crate::process::{Finished, Unfinished};
use crate::run::Halt;
use crate::run::command::{Installed, Script};
use crate::verify::explain::Blame;
use crate::verify::output::{self, Printed, Printer, Uncaught};
use crate::verify::text::tidy;
use crate::verify::{Output, lock};

/// The id that newer versions of Rust put after a thread's name.
static THREAD_ID: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"' \([0-9]+\) panicked").unwrap());

/// What a block that held printed.
#[derive(Deserialize, Serialize)]
struct Ran {
    output: String,
    /// For a `throws` block, what it said of its failure.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    error: String,
}

impl Check for Command {
    fn judge(
        &self,
        checker: &Checker,
        block: &Block,
        _: &[Answer],
        findings: &mut Findings,
    ) -> Option<Verdict> {
        let outputs =
            output::judge(&Runs { checker, runner: &self.runner }, &block.program, &self.versions, findings)?;
        Some(Verdict { outputs, ..Verdict::default() })
    }
}

struct Runs<'a> {
    checker: &'a Checker,
    runner: &'a RunnerSettings,
}

impl Printer for Runs<'_> {
    fn print(&self, _: usize, program: &Program) -> Result<Printed, Diagnostic> {
        let (Self { checker, runner }, Program { code, conditions, language, fence, .. }) = (self, program);
        let (input, throws) = (conditions.input.as_deref().unwrap_or_default(), conditions.throws);
        let script = Script { runner, code: &code.text, input, throws, budget: checker.job(program).budget };
        let name = runner.command[0].rsplit(['/', '\\']).next().unwrap_or_default();
        let key = lock::key(&(
            name,
            &runner.command[1..],
            &runner.file,
            script.code,
            input,
            throws,
            conditions.varies,
        ));
        let Ran { output, error } = match checker.commands.find(runner) {
            Some(installed) => {
                let ran = checker.remember((&key, &installed, script.budget), |_| {
                    self.run(&script, &installed, program)
                })?;
                let steady = Ran { output: String::new(), error: String::new() };
                checker.record(language, key, if conditions.varies { &steady } else { &ran });
                ran
            }
            None => checker.stand_in(&key, |_| true).ok_or_else(|| {
                let error = fence
                    .span
                    .error(format!("this block needs `{}`, which is not installed", runner.command[0]));
                error.hint(format!("install it so that it is on PATH, {}", lock::OR_RECORD))
            })?,
        };
        let gap = if output.is_empty() || error.is_empty() || output.ends_with('\n') { "" } else { "\n" };
        let text = tidy(&format!("{output}{gap}{error}"));
        let uncaught = (!error.is_empty()).then(|| Uncaught {
            text: tidy(&error),
            is_engine_worded: false,
            is_optional: true,
        });
        Ok(Printed { output: Output { text, ..Output::default() }, uncaught, is_claimed: false })
    }
}

impl Runs<'_> {
    fn run(&self, script: &Script, installed: &Installed, program: &Program) -> Result<Ran, Diagnostic> {
        let (at, job, name) = (&program.fence.span, self.checker.job(program), &self.runner.command[0]);
        let Finished { output, errors, failure } =
            script.run(installed).map_err(|unfinished| match unfinished {
                Unfinished::NotStarted(reason) => at.error(format!("`{name}` did not start: {reason}")),
                Unfinished::Exceeded(limit) => Blame::program(&job, at).halt(&Halt::Exceeded(limit)),
                Unfinished::Flooded => Blame::program(&job, at).halt(&Halt::Flooded),
                Unfinished::LeftChildren => at
                    .error("this block ended and left processes running, which have been stopped")
                    .hint("make it wait for all that it starts"),
            })?;
        match (failure, script.throws) {
            (None, false) => Ok(Ran { output, error: String::new() }),
            (Some(_), true) => Ok(Ran { output, error: self.without_noise(&errors) }),
            (None, true) => Err(at
                .error("this block says `throws`, but it ends without an error")
                .hint("take `throws` away")),
            (Some(status), false) => {
                let place = Regex::new(&format!(
                    r#"{}(?:", line |: line |:)([0-9]+)"#,
                    regex::escape(&self.runner.file)
                ))
                .unwrap();
                let mut lines = place
                    .captures_iter(&output)
                    .filter_map(|found| program.code.origin(found[1].parse().ok()?));
                let line = if self.runner.built_in == Some("python") { lines.last() } else { lines.next() };
                let tail: Vec<_> = output.trim().lines().rev().take(30).collect();
                let mut error = line.as_ref().unwrap_or(at).error(format!("this block fails, with {status}"));
                error
                    .notes
                    .extend((!tail.is_empty()).then(|| Vec::from_iter(tail.into_iter().rev()).join("\n")));
                Err(error
                    .hint("mend the program, or add `throws` to the block if the lesson is about this error"))
            }
        }
    }

    /// Standard error without the parts that change with the version of Python or Rust.
    fn without_noise(&self, errors: &str) -> String {
        let lines = errors.lines().filter(|line| !line.is_empty());
        let kept: Vec<_> = match self.runner.built_in {
            Some("python") => lines
                .filter(|line| !line.starts_with([' ', '\t']) && !line.starts_with("Traceback ("))
                .collect(),
            Some(_) if errors.contains("error: aborting due to") => lines
                .filter(|line| line.starts_with("error") && !line.starts_with("error: aborting"))
                .collect(),
            Some(_) => lines.filter(|line| !line.starts_with("note: run with")).collect(),
            None => return errors.into(),
        };
        THREAD_ID.replace_all(&kept.join("\n"), "' panicked").into()
    }
}
