//! Snake VS and Trail, through the calls that lessons make.

mod properties;
mod rules;

use serde_json::{Value, json};

fn try_ask(call: &str, args: Value) -> Result<Value, String> {
    kit::ask(tickbook_snake_vs::CALLS, call, args)
}

fn ask(call: &str, args: Value) -> Value {
    try_ask(call, args).unwrap()
}

fn play(game: &str, scenario: Value) -> Vec<Value> {
    serde_json::from_value(ask(&format!("{game}.play"), scenario)).unwrap()
}

/// One field of every player in a frame.
fn column(frame: &Value, key: &str) -> Value {
    json!(frame["players"].as_array().unwrap().iter().map(|player| &player[key]).collect::<Vec<_>>())
}
