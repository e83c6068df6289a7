//! The game as a tickbook reference: one JSON line in, one JSON line out.

use life::{Board, draw, step};
use serde_json::{Value, json};

fn main() {
    for line in std::io::stdin().lines().map_while(Result::ok) {
        let question: Value = serde_json::from_str(&line).unwrap_or_default();
        let answer = match question["call"].as_str() {
            Some("play") => play(&question["args"]),
            Some("sample") => sample(&question["args"]),
            _ => Err("the calls are `play` and `sample`"),
        };
        println!("{}", answer.map_or_else(|error| json!({ "error": error }), |ok| json!({ "ok": ok })));
    }
}

/// `{ rows, inputs }` gives a frame before any input and one after each. Nobody steers, so an input is just a tick.
fn play(args: &Value) -> Result<Value, &'static str> {
    let rows = args["rows"].as_array().ok_or("`rows` must be a list of strings")?;
    let ticks = args["inputs"].as_array().ok_or("`inputs` must be a list")?.len();
    let cells = |row: &Value| row.as_str().unwrap_or_default().chars().map(|cell| cell == '#').collect();
    let boards = std::iter::successors(Some(rows.iter().map(cells).collect()), |board| Some(step(board)));
    let frame = |(tick, board): (usize, Board)| json!({ "tick": tick, "over": false, "board": draw(&board).join("\n") });
    Ok(boards.take(ticks + 1).enumerate().map(frame).collect())
}

/// `{ seed }` gives a crowded board, on which every rule soon applies.
fn sample(args: &Value) -> Result<Value, &'static str> {
    let mut state = args["seed"].as_u64().ok_or("`seed` must be a whole number")?;
    let mut coin = || {
        state = state.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        state >> 63 == 1
    };
    let board = (0..5).map(|_| (0..6).map(|_| coin()).collect()).collect();
    Ok(json!({ "rows": draw(&board), "inputs": [0, 0, 0, 0] }))
}
