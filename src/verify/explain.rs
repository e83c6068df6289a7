//! Turns what went wrong in a run into an error that points at the author's text.

use super::lock::OR_RECORD;
use crate::compile::{ACTIONS, CSS, HTML, Module};
use crate::diagnostic::{Diagnostic, Span};
use crate::process::Exceeded;
use crate::reference::Outage;
use crate::run::{BROWSER_VARIABLE, Budget, Failure, FailureKind, Frame, Halt, Job, Part, Trouble};

/// The globals of a page that lessons reach for most.
const PAGE_ONLY: [&str; 4] = ["document", "window", "localStorage", "requestAnimationFrame"];

/// One part of a job, with the place that is blamed for what has no line of its own.
pub struct Blame<'a> {
    job: &'a Job,
    probe: Option<&'a Module>,
    at: &'a Span,
}

impl<'a> Blame<'a> {
    pub fn program(job: &'a Job, at: &'a Span) -> Self {
        Self { job, probe: None, at }
    }

    pub fn probe(job: &'a Job, probe: &'a Module, at: &'a Span) -> Self {
        Self { job, probe: Some(probe), at }
    }

    /// For the job's last probe, or its program if it has none.
    pub fn last(job: &'a Job, at: &'a Span) -> Self {
        Self { job, probe: job.probes.last().map(|probe| &*probe.module), at }
    }

    /// The innermost of these lines that the author wrote.
    pub fn locate(&self, frames: &[Frame]) -> Option<Span> {
        frames.iter().find_map(|frame| {
            let artifact = &self.job.artifact;
            match (artifact.page.as_deref(), &*frame.path) {
                (Some(page), HTML) => return page.html.origin(frame.line),
                (Some(page), CSS) => return page.css.origin(frame.line),
                (Some(page), ACTIONS) => return page.actions.as_ref()?.source.origin(frame.line),
                _ => {}
            }
            let earlier = frame
                .path
                .strip_prefix("main.")
                .and_then(|index| artifact.earlier.get(index.parse::<usize>().ok()?));
            let mut modules =
                artifact.modules.iter().chain([&artifact.entry]).map(|module| &**module).chain(self.probe);
            earlier
                .map(|module| &**module)
                .or_else(|| modules.find(|module| module.path == frame.path))?
                .source
                .origin(frame.line)
        })
    }

    pub fn failure(&self, Failure { kind, detail, frames, .. }: &Failure) -> Diagnostic {
        let error = |message: String| self.error_at(frames, message);
        match kind {
            FailureKind::Uncaught | FailureKind::Earlier => error(detail.clone()).hint(self.advice_on(detail)),
            FailureKind::Chance if !self.job.artifact.packages.is_empty() => {
                error(format!("this uses {detail}, perhaps inside a package, so its output may not be the same every time"))
                    .hint("add `seed=7` to the block to pin it, or `varies` to show the output as a sample")
            }
            FailureKind::Chance => error(format!("this uses {detail}, so its output would not be the same every time"))
                .hint("add `seed=7` to the block to pin it, or `varies` to show the output as a sample"),
            FailureKind::Unsteady => error(format!("this uses {detail}, which is not the same everywhere"))
                .hint("leave it out, or add `varies` to the block to show the output as a sample"),
            FailureKind::Unavailable if self.job.artifact.page.is_some() => error(detail.clone())
                .hint("put the file in the course, and name it by a relative address"),
            FailureKind::Unavailable => error(detail.clone())
                .hint("the learner's browser runs it too; to show this code without running it, make it a plain `js` block"),
            FailureKind::Input => error(detail.clone())
                .hint("put an `input` block after the program, with one line for each `prompt`, and `yes` or `no` for each `confirm`"),
            FailureKind::Stuck | FailureKind::Misuse => error(detail.clone()),
        }
    }

    fn advice_on(&self, uncaught: &str) -> String {
        let missing = uncaught
            .strip_prefix("Uncaught ReferenceError: ")
            .and_then(|rest| rest.strip_suffix(" is not defined"));
        match (missing, self.probe) {
            (None, _) if uncaught.starts_with("Failed to load ") => {
                "a web program has no network, and has a file of the course only if its code spells out that file's whole \
                 address; import a library from its package"
                    .into()
            }
            (Some(name), _) if PAGE_ONLY.contains(&name) => {
                format!("this block runs without a page, as in Node; `js run dom` and `html run` have `{name}`")
            }
            (Some(name), None) if self.job.artifact.page.is_some() => {
                format!("check the spelling of `{name}`, or add `throws` to the block if the lesson is about this error")
            }
            (Some("expect" | "before" | "after"), Some(_)) => {
                "write each test as `test(\"name\", () => assert.equal(…))`".into()
            }
            (Some(name), Some(_)) => {
                format!(
                    "this sees only the top-level names of the program above it; check the spelling of `{name}`, or declare it there"
                )
            }
            (Some(name), None) => format!(
                "declare `{name}` here, in a `js setup` block that `use=` names, or in a program that this one goes on from with `continue`; \
                 or add `throws` if the lesson is about this error"
            ),
            (None, Some(_)) => "mend this code, or the program above it".into(),
            (None, None) => {
                "mend the program, or add `throws` to the block if the lesson is about this error".into()
            }
        }
    }

    pub fn halt(&self, halt: &Halt) -> Diagnostic {
        let budget @ Budget { seconds, memory_mb, output_mb } = self.job.budget;
        let (message, hint) = match halt {
            Halt::Exceeded(Exceeded::Time) | Halt::Long => (
                format!("ran for more than {seconds} s"),
                "look for a loop, timer or regex that never ends, or give the block more time with `timeout=20`",
            ),
            Halt::Exceeded(Exceeded::Idle) => (
                format!("did nothing for {} s", budget.allowance().idle_seconds()),
                "look for a wait that never ends, or allow a longer one with `timeout=120`",
            ),
            Halt::Exceeded(Exceeded::Memory) => (
                format!("used more than {memory_mb} MB of memory"),
                "look for something that grows without end, or raise `memory_mb` under `[limits]`",
            ),
            Halt::Flooded => (
                format!("printed more than {output_mb} MB"),
                "look for a loop that never ends, or raise `output_mb` under `[limits]`",
            ),
            Halt::Deep => ("made too many nested calls".into(), "look for a recursion that never ends"),
            Halt::Crashed(reason) => (
                format!("stopped the engine: {reason}"),
                "simplify the code; very deep nesting is the usual cause",
            ),
        };
        self.at.error(format!("this block {message}")).hint(hint)
    }

    pub fn trouble(&self, trouble: &Trouble) -> Diagnostic {
        let (doubts, boa, witness) = match trouble {
            Trouble::Halted(halt) => return self.halt(halt),
            Trouble::NoBrowser(reason) => {
                let error = self.at.error(format!("this block needs Chrome, Chromium or Edge, and {reason}"));
                return error.hint(format!("install one, which {BROWSER_VARIABLE} can name, {OR_RECORD}"));
            }
            Trouble::Earlier => return self.at.error("the program that this one goes on from has failed"),
            Trouble::Undecided { doubts, boa, .. }
                if doubts.is_empty() && matches!(**boa, Err(Halt::Exceeded(Exceeded::Time))) =>
            {
                let error = self
                    .halt(&Halt::Exceeded(Exceeded::Time))
                    .note("the faster of the two embedded engines finished it");
                return error.hint(
                    "give the block more time with `timeout=20`, or install Node, which is far faster",
                );
            }
            Trouble::Undecided { doubts, boa, witness } => {
                (doubts, self.describe(boa), self.describe(witness))
            }
        };
        let cause = match doubts.is_empty() {
            true => "the two embedded engines disagree about this block".into(),
            false => {
                format!("this block depends on {}, which engines handle differently", doubts.join(" and "))
            }
        };
        let error = self.at.error(format!("{cause}, and Node is not installed to decide"));
        let error = match boa == witness {
            true => error.note(format!("both embedded engines give:\n{}", boa.trim_end())),
            false => error.diff(("boa", &boa), ("the witness", &witness)),
        };
        error.hint(format!("install Node 20.12 or later so that `node` is on PATH, {OR_RECORD}"))
    }

    /// An error at the innermost of these lines, which also shows the block if that is in another file.
    fn error_at(&self, frames: &[Frame], message: String) -> Diagnostic {
        let span = self.locate(frames).unwrap_or_else(|| self.at.clone());
        let error = span.error(message);
        if span.source.path == self.at.source.path {
            error
        } else {
            error.related(self.at, "while running this block")
        }
    }

    /// What an engine made of the job, for people.
    fn describe(&self, run: &Result<Part, Halt>) -> String {
        match run {
            Ok(Part { output, failure: Some(failure), .. }) => format!("{output}{}\n", failure.detail),
            Ok(Part { output, trace: Some(trace), .. }) => {
                let values = trace.runs.iter().filter(|run| run.0 % 2 == 0).filter_map(|run| run.4.as_ref());
                values.fold(output.clone(), |text, value| format!("{text}// => {value}\n"))
            }
            Ok(Part { output, result, .. }) if result.is_null() => output.clone(),
            Ok(Part { output, result, .. }) => format!("{output}{result:#}\n"),
            Err(halt) => format!("({})\n", self.halt(halt).message),
        }
    }
}

pub fn outage(Outage { message, stderr }: &Outage, at: &Span) -> Diagnostic {
    let error = at
        .error(message)
        .hint("its `command` is under `[references]` in tickbook.toml, and starts in that file's folder");
    if stderr.is_empty() { error } else { error.note(format!("its standard error:\n{stderr}")) }
}
