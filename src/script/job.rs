//! What goes to an engine and what comes back. `site/runtime/job.ts` holds the other end of these types.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use contest::Pace;
use regex::Regex;
use serde::{Deserialize, Serialize};
use serde_json::Value;

/// The name under which every engine knows the program itself.
pub const MAIN_FILE: &str = "./lesson.mjs";

/// One run of one program.
#[derive(Clone, Default, Deserialize, Hash, Serialize)]
pub struct Job {
    pub code: String,
    pub module: bool,
    /// What the program imports, by the name that its `import` lines use.
    pub files: BTreeMap<String, String>,
    pub chance: Chance,
    /// Whether the program is meant to end in an uncaught error.
    pub throws: bool,
    /// Whether nothing that it prints is compared, so that it may use what no seed pins.
    pub varies: bool,
    pub companion: Option<Companion>,
}

impl Job {
    /// Whether it is nothing but a script that must run to its end, and may run in a batch.
    pub fn is_lone_script(&self) -> bool {
        let is_alone = !self.module && self.files.is_empty() && self.companion.is_none();
        is_alone && matches!(self.chance, Chance::Forbidden) && self.is_tidy()
    }

    /// Whether it looks as if it leaves the built-ins alone, and the runtime need not patch any for it.
    pub fn is_tidy(&self) -> bool {
        static UNTIDY: LazyLock<Regex> =
            LazyLock::new(|| Regex::new(r"prototype|__proto__|global|Date|Proxy|performance").unwrap());
        let companion = self.companion.iter().map(|companion| &companion.code);
        !self.throws
            && !self.files.values().chain(companion).chain([&self.code]).any(|code| UNTIDY.is_match(code))
    }
}

/// What `Math.random` and the clock do.
#[derive(Clone, Copy, Default, Deserialize, Hash, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Chance {
    #[default]
    Forbidden,
    #[serde(untagged)]
    Seed(u32),
}

/// Code that runs after the program, in a scope nested inside it. Only its own printing is kept.
#[derive(Clone, Deserialize, Hash, Serialize)]
pub struct Companion {
    pub role: Role,
    pub code: String,
    /// Text for the role to read.
    pub input: Option<String>,
}

/// How a companion is run. `site/engines/roles.ts` says what each gives back.
#[derive(Clone, Copy, Deserialize, Hash, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Role {
    Reference,
    /// A reference block, with the program's own printing kept, and the input between the two.
    Both,
    Value,
    Replay,
    Parity,
    Tests,
    Play,
}

/// One game between two contest bots.
#[derive(Clone, Copy, Deserialize, Serialize)]
pub struct Duel<Code> {
    /// The code of each player.
    pub bots: [Code; 2],
    pub seed: u32,
    pub pace: Pace,
}

/// What a run may take.
#[derive(Clone, Copy, Deserialize, Serialize)]
pub struct Budget {
    pub seconds: f64,
    pub memory_mb: f64,
    pub output_mb: f64,
}

/// Which part of the budget ran out.
#[derive(Clone, Copy, Debug, Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Resource {
    Time,
    Memory,
    Output,
}

/// Who runs a job.
#[derive(Clone, Copy, Deserialize, PartialEq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Engine {
    Boa,
    /// boa in a realm that other programs have run in, which halves its cost. What they left behind can only make it
    /// differ from the witness, whose realm is always fresh.
    UsedBoa,
    /// QuickJS as it is, for runs that have a second opinion already.
    QuickJs,
    /// QuickJS as the witness: it watches for what engines do differently, and bends approximate maths this way.
    Witness(i8),
    /// Node, on the runtime's virtual time.
    Node,
    /// Node with its own timers.
    PlainNode,
}

/// A run that reached its end, or an error of its own.
#[derive(Clone, Default, Deserialize, Serialize)]
pub struct Outcome {
    pub output: String,
    pub ending: Ending,
}

/// How a run ended.
#[derive(Clone, Default, Deserialize, Serialize)]
#[serde(default)]
pub struct Ending {
    pub failure: Option<Failure>,
    /// What the companion found.
    pub result: Value,
    /// What the run used that engines do differently.
    pub doubts: Vec<String>,
    /// Whether the witness bent a result.
    pub inexact: bool,
}

/// What stopped a run.
#[derive(Clone, Deserialize, Serialize)]
pub struct Failure {
    pub kind: FailureKind,
    /// For an uncaught error, its line without a message that the engine worded.
    pub text: String,
    /// The same in full.
    pub detail: String,
    /// Innermost first.
    pub frames: Vec<Frame>,
}

/// The ways in which a run stops early.
#[derive(Clone, Copy, Deserialize, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum FailureKind {
    Uncaught,
    /// It used `Math.random` or the clock where that is forbidden.
    Chance,
    /// It used something that no seed pins, such as a timer's id.
    Unsteady,
    /// A companion broke a rule of its role.
    Misuse,
}

/// A line in one of a job's files.
#[derive(Clone, Deserialize, Serialize)]
pub struct Frame {
    pub file: String,
    pub line: usize,
}

/// Why an engine gave no outcome.
#[derive(Clone, Debug)]
pub enum Halt {
    Exceeded(Resource),
    Crashed(String),
}
