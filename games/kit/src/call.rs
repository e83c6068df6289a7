//! How a game answers questions: JSON in, JSON out.

use serde::{Serialize, de::DeserializeOwned};
use serde_json::Value;

/// One question that a game answers.
pub struct Call {
    /// Such as `snake.play`.
    pub name: &'static str,
    /// The arguments and the answer, in a line for people.
    pub usage: &'static str,
    /// Gives JSON text, or says what is wrong with the arguments.
    pub answer: fn(Value) -> Result<String, String>,
}

/// Puts a JSON question to a typed rule.
pub fn answer<A: DeserializeOwned, R: Serialize>(
    args: Value,
    rule: impl FnOnce(A) -> Result<R, String>,
) -> Result<String, String> {
    let args = serde_path_to_error::deserialize(args).map_err(|error| error.to_string())?;
    serde_json::to_string(&rule(args)?).map_err(|error| error.to_string())
}
