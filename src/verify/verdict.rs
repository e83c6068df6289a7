//! What the checks established, for pages to show.

use serde::{Deserialize, Serialize};
use serde_json::Value;
use ts_rs::TS;

use crate::run::{Question, Standing};

/// What is known of one block. A part is missing if its check failed.
#[derive(Clone, Default)]
pub struct Verdict {
    /// The output of its program, and then of each try-it edit.
    pub outputs: Vec<Option<Output>>,
    /// The frames that its `replay` block showed.
    pub replay: Option<Value>,
    /// For each parity block that held: the game and the number of cases.
    pub parity: Vec<(String, usize)>,
    pub grading: Option<Grading>,
    /// If `tsc` has checked its types: the errors that it has on purpose.
    pub types: Option<Vec<Note>>,
}

/// What the page shows at a line of a program's own code.
#[derive(Clone, Serialize, TS)]
pub struct Note {
    /// The file that it is in, if that is another part of a web program.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub file: Option<&'static str>,
    /// Counted from 1.
    pub line: usize,
    pub kind: NoteKind,
    pub text: String,
}

#[derive(Clone, Copy, PartialEq, Serialize, TS)]
#[serde(rename_all = "lowercase")]
pub enum NoteKind {
    /// A claim that holds.
    Claimed,
    /// A claim that does not. The text is what its statement shows.
    Broken,
    /// The text is an error from `tsc`.
    Mistyped,
}

/// What a program prints.
#[derive(Clone, Default)]
pub struct Output {
    /// Without spaces at line ends or a final line break. For a `throws` block it ends in the `Uncaught` line.
    pub text: String,
    /// The lines, counted from 0, that follow from a reference's answers.
    pub referenced: Vec<usize>,
    /// The games whose references those were.
    pub games: Vec<String>,
    pub standing: Standing,
    /// On its claims.
    pub notes: Vec<Note>,
}

/// What a page needs to grade an exercise.
#[derive(Clone)]
pub struct Grading {
    /// The names of its tests, in order.
    pub tests: Vec<String>,
    /// What an answer must print.
    pub output: Option<String>,
    pub mistakes: Vec<Mistake>,
    pub answers: Vec<Exchange>,
    /// On the claims of its solution.
    pub notes: Vec<Note>,
}

/// What to tell a learner whose answer fails as a `js wrong` block does.
#[derive(Clone, Serialize, TS)]
pub struct Mistake {
    pub title: String,
    pub symptoms: Symptoms,
}

/// How an answer to an exercise fails.
#[derive(Clone, Deserialize, PartialEq, Serialize, TS)]
#[serde(tag = "kind", rename_all = "lowercase")]
pub enum Symptoms {
    Endless,
    Throws {
        /// Its `Uncaught` line.
        error: String,
    },
    Fails {
        /// For each test, its message if it failed.
        tests: Vec<Option<String>>,
        /// What it printed, if it had to print something else.
        printed: Option<String>,
    },
}

/// A question put to a reference, and the reply.
#[derive(Clone, Deserialize, Serialize, TS)]
pub struct Exchange {
    #[serde(flatten)]
    pub question: Question,
    /// `{"ok":…}` or `{"error":"…"}`.
    pub reply: String,
}
