//! What the checks established, for pages to show.

use serde::{Deserialize, Serialize};
use serde_json::Value;

/// What is known of one program. A part is missing if its check failed.
#[derive(Clone, Default)]
pub struct Verdict {
    /// The output of a `run` block.
    pub output: Option<Output>,
    /// The output of each of its try-it edits.
    pub edits: Vec<Option<Output>>,
    /// The frames that its `replay` block showed.
    pub replay: Option<Value>,
    /// For each parity block that held: the game and the number of cases.
    pub parity: Vec<(String, usize)>,
    pub exercise: Option<Exercise>,
}

/// What a program prints.
#[derive(Clone, Default, Deserialize, Serialize)]
pub struct Output {
    /// Without spaces at line ends or a final line break. For a `throws` block it ends in the `Uncaught` line.
    pub text: String,
    /// The lines, counted from 0, that follow from a reference's answers.
    pub referenced: Vec<usize>,
    /// The games whose references those were.
    pub games: Vec<String>,
    /// Whether the embedded engines could not settle it, so that Node did.
    pub by_node: bool,
    /// Whether it rests on something that engines do differently, so that a browser may print otherwise.
    pub engine_defined: bool,
}

/// What a page needs to grade an exercise.
#[derive(Clone, Default, Deserialize, Serialize)]
pub struct Exercise {
    /// The names of its tests, in order.
    pub tests: Vec<String>,
    pub answers: Vec<Exchange>,
}

/// A question put to a reference, as `Host.ask` in the runtime puts it, and the reply.
#[derive(Clone, Deserialize, PartialEq, Serialize)]
pub struct Exchange {
    pub call: String,
    /// JSON text.
    pub args: String,
    /// `{"ok":…}` or `{"error":"…"}`.
    pub reply: String,
}
