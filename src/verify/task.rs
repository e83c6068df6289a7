//! A job with the places that its lines came from, so that what goes wrong in it points at the author's text.

use std::collections::BTreeMap;

use crate::course::{Bundle, Code, Conditions, Edit, Fence, Kind, Limits, Module, Program};
use crate::diagnostic::{Diagnostic, Span};
use crate::script::{
    Budget, Chance, Companion, Failure, FailureKind, Frame, Halt, Job, MAIN_FILE, Outcome, Resource, Role,
    Trouble,
};

/// The seed of a program that may use chance and names none. Builds stay the same from one to the next.
const DEFAULT_SEED: u32 = 1;

/// The name of a program's file when another module is the one that starts.
pub const PROGRAM_FILE: &str = "./program.mjs";

/// One thing to run.
#[derive(Clone)]
pub struct Task<'a> {
    pub job: Job,
    pub budget: Budget,
    /// The block that is blamed for what has no line of its own.
    pub at: &'a Span,
    /// The code behind each of the job's files. A companion's lines follow the program's.
    sources: BTreeMap<String, Vec<&'a Code>>,
    /// The name of each imported file in the job, and its path in the course.
    imports: Vec<(String, &'a str)>,
}

impl<'a> Task<'a> {
    /// A task that runs no program, for a companion that stands alone.
    pub fn empty(limits: &Limits, at: &'a Span) -> Self {
        let budget =
            Budget { seconds: limits.seconds, memory_mb: limits.memory_mb, output_mb: limits.output_mb };
        Self { job: Job::default(), budget, at, sources: BTreeMap::new(), imports: Vec::new() }
    }

    pub fn new(bundle: &'a Bundle, conditions: Conditions, limits: &Limits, at: &'a Span) -> Self {
        let mut task = Self::empty(limits, at);
        for module in &bundle.modules {
            let name = file_name(bundle, &module.path);
            task.job.files.insert(name.clone(), with_file_names(bundle, module));
            task.imports.push((name.clone(), &module.path));
            task.sources.insert(name, vec![&module.code]);
        }
        task.sources.insert(MAIN_FILE.into(), vec![&bundle.main.code]);
        task.job.code = with_file_names(bundle, &bundle.main);
        task.job.module = bundle.is_module;
        task.job.throws = conditions.throws;
        task.job.varies = conditions.varies;
        task.job.chance = conditions
            .seed
            .or(conditions.varies.then_some(DEFAULT_SEED))
            .map_or(Chance::Forbidden, Chance::Seed);
        task.budget.seconds = conditions.timeout.unwrap_or(limits.seconds);
        task
    }

    /// The task that a program's companions follow. For an exercise that is its solution.
    pub fn of(program: &'a Program, limits: &Limits) -> Self {
        let bundle = program.solution.as_ref().map_or(&program.bundle, |solution| &solution.bundle);
        let task = Self::new(bundle, program.conditions, limits, &program.fence.span);
        if matches!(program.kind, Kind::Run) { task } else { task.with_chance() }
    }

    pub fn of_edit(edit: &'a Edit, limits: &Limits) -> Self {
        Self::new(&edit.bundle, edit.conditions, limits, &edit.fence.span)
    }

    /// Another job with this one's limits, none of whose lines the author wrote.
    pub fn instead(&self, job: Job) -> Self {
        Self { job, budget: self.budget, at: self.at, sources: BTreeMap::new(), imports: Vec::new() }
    }

    /// Allows `Math.random` and the clock to a program whose printing no page shows.
    pub fn with_chance(mut self) -> Self {
        self.job.varies = true;
        if matches!(self.job.chance, Chance::Forbidden) {
            self.job.chance = Chance::Seed(DEFAULT_SEED);
        }
        self
    }

    /// Adds a companion, which is blamed from now on. `text` has the lines of `code`.
    pub fn then(mut self, role: Role, text: String, code: &'a Code, at: &'a Span) -> Self {
        self.job.companion = Some(Companion { role, code: text, input: None });
        self.sources.entry(MAIN_FILE.into()).or_default().push(code);
        Self { at, ..self }
    }

    /// Adds a block as its companion.
    pub fn followed_by(self, role: Role, block: &'a Fence) -> Self {
        self.then(role, block.code.text.clone(), &block.code, &block.span)
    }

    /// Gives its companion something to read.
    pub fn with_input(mut self, input: String) -> Self {
        self.job.companion.as_mut().expect("it has a companion").input = Some(input);
        self
    }

    /// Puts a learner's answer in the place of the program's own code.
    pub fn with_answer(mut self, bundle: &Bundle, answer: &str) -> Self {
        self.job.code = format!("{}{answer}", bundle.setup.text);
        for import in &bundle.main.imports {
            let literal = &bundle.main.code.text[import.literal.clone()];
            self.job.code =
                self.job.code.replace(literal, &format!("\"{}\"", file_name(bundle, &import.path)));
        }
        self
    }

    /// Makes the program a file that `entry` imports as `PROGRAM_FILE`.
    pub fn imported_by(mut self, entry: String) -> Self {
        self.job.files.insert(PROGRAM_FILE.into(), std::mem::replace(&mut self.job.code, entry));
        self.job.module = true;
        let program = self.sources.remove(MAIN_FILE).unwrap_or_default();
        self.sources.insert(PROGRAM_FILE.into(), program);
        self
    }

    /// The innermost of these lines that the author wrote.
    pub fn locate(&self, frames: &[Frame]) -> Option<Span> {
        frames.iter().find_map(|frame| {
            let mut line = frame.line;
            self.sources.get(&frame.file)?.iter().find_map(|code| {
                let found = code.origin(line);
                line = line.saturating_sub(code.len());
                found
            })
        })
    }

    /// An error at the innermost of these lines, which also shows the block if that is in another file.
    pub fn error_at(&self, frames: &[Frame], message: impl Into<String>) -> Diagnostic {
        let span = self.locate(frames).unwrap_or_else(|| self.at.clone());
        let error = span.error(message);
        if span.source.path == self.at.source.path {
            error
        } else {
            error.related(self.at, "while running this block")
        }
    }

    pub fn explain_failure(&self, failure: &Failure) -> Diagnostic {
        let error = |message: String| self.error_at(&failure.frames, self.with_own_names(message));
        match failure.kind {
            FailureKind::Uncaught
                if self.job.companion.is_some() || failure.detail.contains("SyntaxError") =>
            {
                error(failure.detail.clone())
            }
            FailureKind::Uncaught => error(failure.detail.clone())
                .hint("if the lesson is about this error, add `throws` to the block"),
            FailureKind::Unsteady => {
                error(format!("this uses {}, which is not the same everywhere", failure.detail))
                    .hint("leave it out, or add `varies` to the block to show the output as a sample")
            }
            FailureKind::Misuse => error(failure.detail.clone()),
            FailureKind::Chance => {
                error(format!("this uses {}, so its output would not be the same every time", failure.detail))
                    .hint("add `seed=7` to the block to pin it, or `varies` to show the output as a sample")
            }
        }
    }

    pub fn explain_halt(&self, halt: &Halt) -> Diagnostic {
        let Budget { seconds, memory_mb, output_mb } = self.budget;
        let (message, hint) = match halt {
            Halt::Exceeded(Resource::Time) => (
                format!("ran for more than {seconds} s"),
                "look for a loop, timer or regex that never ends, or give the block more time with `timeout=20`",
            ),
            Halt::Exceeded(Resource::Memory) => (
                format!("used more than {memory_mb} MB of memory"),
                "look for something that grows without end, or raise `memory_mb` under `[limits]`",
            ),
            Halt::Exceeded(Resource::Output) => (
                format!("printed more than {output_mb} MB"),
                "look for a loop that never ends, or raise `output_mb` under `[limits]`",
            ),
            Halt::Crashed(reason) => (
                format!("stopped the engine: {reason}"),
                "simplify the code; very deep nesting is the usual cause",
            ),
        };
        self.at.error(format!("this block {message}")).hint(hint)
    }

    pub fn explain_trouble(&self, trouble: &Trouble) -> Diagnostic {
        let (doubts, boa, witness) = match trouble {
            Trouble::Halted(halt) => return self.explain_halt(halt),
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
        error.hint("install Node 20.12 or later so that `node` is on PATH, or rewrite the code to avoid this")
    }

    /// An engine's message, with the files that it names as the author knows them.
    fn with_own_names(&self, message: String) -> String {
        let rename = |message: String, (name, path): &(String, &str)| {
            message.replace(&format!("'{name}'"), &format!("'{path}'"))
        };
        self.imports.iter().fold(message, rename)
    }

    /// What an engine made of the job, for people.
    fn describe(&self, run: &Result<Outcome, Halt>) -> String {
        match run {
            Ok(Outcome { output, ending }) => match &ending.failure {
                Some(failure) => format!("{output}{}\n", failure.detail),
                None if ending.result.is_null() => output.clone(),
                None => format!("{output}{:#}\n", ending.result),
            },
            Err(halt) => format!("({})\n", self.explain_halt(halt).message),
        }
    }
}

/// The name of an imported file in a job. Every engine resolves a flat name alike.
fn file_name(bundle: &Bundle, path: &str) -> String {
    format!("./{}.mjs", bundle.modules.iter().position(|module| module.path == path).unwrap_or_default())
}

fn with_file_names(bundle: &Bundle, module: &Module) -> String {
    let mut text = module.code.text.clone();
    for import in module.imports.iter().rev() {
        text.replace_range(import.literal.clone(), &format!("\"{}\"", file_name(bundle, &import.path)));
    }
    text
}
