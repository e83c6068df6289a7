//! Snake, through the calls that lessons make.

mod arenas;
mod properties;
mod rules;

use serde_json::{Value, json};

fn try_ask(call: &str, args: Value) -> Result<Value, String> {
    kit::ask(tickbook_snake::CALLS, &format!("snake.{call}"), args)
}

fn ask(call: &str, args: Value) -> Value {
    try_ask(call, args).unwrap()
}

fn play(scenario: Value) -> Vec<Value> {
    serde_json::from_value(ask("play", scenario)).unwrap()
}

fn last(scenario: Value) -> Value {
    play(scenario).pop().unwrap()
}

fn cell(x: i32, y: i32) -> Value {
    json!({ "x": x, "y": y })
}
