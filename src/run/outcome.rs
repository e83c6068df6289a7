//! What comes back from an engine.

use serde::{Deserialize, Serialize};
use serde_json::Value;
use ts_rs::TS;

use crate::process::Exceeded;

/// A run that reached its end, or an error of its own.
#[derive(Clone, Default, Deserialize, TS)]
pub struct Outcome {
    /// The program's, and then each probe's. No probe runs after a program that fails unexpectedly.
    pub parts: Vec<Part>,
    /// The same for each earlier part of the program that started.
    pub earlier: Vec<Vec<Part>>,
    pub seen: Observations,
}

/// What the program did, or one probe.
#[derive(Clone, Default, Deserialize, Serialize, TS)]
#[serde(default)]
pub struct Part {
    pub output: String,
    pub failure: Option<Failure>,
    /// What a probe gave back.
    #[ts(type = "unknown")]
    pub result: Value,
    /// What a probe asked of references, in order.
    pub questions: Vec<Question>,
    /// Whether the run had used `Math.random` or the clock by the end of this part.
    pub used_chance: bool,
    /// None unless a statement with a claim has run.
    pub trace: Option<Trace>,
}

/// What the statements with claims did. `site/runtime/ledger.ts` keeps it.
#[derive(Clone, Default, Deserialize, PartialEq, Serialize, TS)]
pub struct Trace {
    /// All that the program printed, print by print.
    pub prints: Vec<String>,
    /// The first run of each site, and each later one that printed, in the order in which they ended.
    pub runs: Vec<Sighting>,
    /// The sites that threw or still wait, each with the index of its first print.
    pub unfinished: Vec<(u32, usize)>,
}

/// One run of a site: its number, the start and the end of its prints, whether it shows a string (if that is
/// known), and a text. For a
/// statement, that text is its value. For a call that prints, it is the label before its last argument.
#[derive(Clone, Deserialize, PartialEq, Serialize, TS)]
pub struct Sighting(pub u32, pub usize, pub usize, pub Option<bool>, pub Option<String>);

/// What a run noticed about itself.
#[derive(Clone, Default, Deserialize, TS)]
#[serde(default)]
pub struct Observations {
    /// What it used that engines do differently.
    pub doubts: Vec<String>,
    /// Whether the watch bent a result of approximate maths.
    pub bent: bool,
    /// Whether the watch tried a sort's comparator on more pairs.
    pub compared: bool,
    /// Whether it met something that Node's watch cannot judge as the witness would.
    pub unwatchable: bool,
    /// Whether it took QuickJS more than `LONG_STEPS`.
    pub long: bool,
}

/// `reference(call, args)`
#[derive(Clone, Deserialize, Eq, Hash, PartialEq, Serialize, TS)]
pub struct Question {
    pub call: String,
    /// JSON text.
    pub args: String,
}

/// What stopped a part of a run.
#[derive(Clone, Deserialize, Serialize, TS)]
pub struct Failure {
    pub kind: FailureKind,
    /// For an uncaught error, its line as the checker compares it: without a message that the engine worded.
    pub text: String,
    /// The same in full, for people.
    pub detail: String,
    /// Innermost first.
    pub frames: Vec<Frame>,
}

/// The ways in which a run stops early.
#[derive(Clone, Copy, Deserialize, PartialEq, Serialize, TS)]
#[serde(rename_all = "lowercase")]
pub enum FailureKind {
    Uncaught,
    /// It used `Math.random` or the clock where that is forbidden.
    Chance,
    /// It used something that no seed pins, such as a timer's id.
    Unsteady,
    /// It used something that Node has and a page has not.
    Unavailable,
    /// A dialog had no answer that fits.
    Input,
    /// An earlier part of the program threw.
    Earlier,
    /// It waits for a promise that nothing will settle.
    Stuck,
    /// A probe broke a rule of its kind.
    Misuse,
}

/// A line in the module that has this path.
#[derive(Clone, Deserialize, Serialize, TS)]
pub struct Frame {
    pub path: String,
    pub line: usize,
}

/// One test of an exercise.
#[derive(Deserialize, TS)]
pub struct TestResult {
    pub name: String,
    pub status: TestStatus,
    /// Why it failed.
    #[ts(optional)]
    pub message: Option<String>,
    /// The call into the answer that led to that, such as `double(2) → 3`.
    #[ts(optional)]
    #[expect(dead_code, reason = "only the page's tests report their calls")]
    pub call: Option<String>,
    #[ts(optional)]
    pub frames: Option<Vec<Frame>>,
}

#[derive(Deserialize, PartialEq, TS)]
#[serde(rename_all = "lowercase")]
pub enum TestStatus {
    Passed,
    Failed,
    /// In the page, it asked the reference something that the build did not.
    Unrecorded,
}

/// Why an engine gave no outcome.
#[derive(Clone, Debug, Deserialize, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Halt {
    Exceeded(Exceeded),
    /// It printed more than its budget.
    Flooded,
    /// It took more steps than this run was given.
    Long,
    /// It made more nested calls than this run was given.
    Deep,
    Crashed(String),
}

impl Part {
    pub fn tests(&self) -> Vec<TestResult> {
        Vec::deserialize(&self.result).unwrap_or_default()
    }
}
