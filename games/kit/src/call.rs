//! How a game answers questions: JSON in, JSON out.

use std::{fmt::Display, ops::RangeInclusive};

use serde::{Serialize, de::DeserializeOwned};
use serde_json::{Map, Value};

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
    serde_json::to_string(&rule(parse(args)?)?).map_err(|error| error.to_string())
}

/// Reads arguments, naming the field at fault when they do not fit.
pub fn parse<A: DeserializeOwned>(args: Value) -> Result<A, String> {
    serde_path_to_error::deserialize(args).map_err(|error| error.to_string())
}

/// Takes one argument out of the rest and reads it, if it is there.
pub fn take<A: DeserializeOwned>(args: &mut Map<String, Value>, key: &str) -> Result<Option<A>, String> {
    parse(args.shift_remove(key).unwrap_or_default()).map_err(|error| format!("{key}: {error}"))
}

/// Puts a question to a table of calls, as a lesson would.
pub fn ask(calls: &[Call], name: &str, args: Value) -> Result<Value, String> {
    let call = calls.iter().find(|call| call.name == name).ok_or(format!("there is no call `{name}`"))?;
    serde_json::from_str(&(call.answer)(args)?).map_err(|error| error.to_string())
}

/// Passes a value that is in range, and refuses any other by name.
pub fn within<T: PartialOrd + Display>(name: &str, value: T, range: RangeInclusive<T>) -> Result<T, String> {
    if range.contains(&value) {
        Ok(value)
    } else {
        Err(format!("{name} must be {} to {}, not {value}", range.start(), range.end()))
    }
}

/// The place of an id among those that exist, or a refusal that lists them.
pub fn find(what: &str, ids: &[&str], id: &str) -> Result<usize, String> {
    let unknown = || format!("there is no {what} `{id}`, only {}", ids.join(", "));
    ids.iter().position(|&known| known == id).ok_or_else(unknown)
}

/// Declares the arguments of small calls: a struct each, read from camelCase JSON with no unknown field.
#[macro_export]
macro_rules! arguments {
    ($($name:ident { $($field:ident: $kind:ty),* })*) => {$(
        #[derive(serde::Deserialize)]
        #[serde(deny_unknown_fields, rename_all = "camelCase")]
        struct $name { $($field: $kind),* }
    )*};
}
