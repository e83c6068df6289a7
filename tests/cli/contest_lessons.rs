//! `js bot` blocks.

use crate::contest_bots::{bot, house};
use crate::sandbox::{Sandbox, block};

fn lesson(attributes: &str, code: &str, rest: &str) -> Sandbox {
    let text = block(&format!("js bot against=rival.js {attributes}"), code) + rest;
    Sandbox::lesson(text).with("lessons/rival.js", std::fs::read(house("wanderer")).unwrap())
}

#[test]
fn update_writes_the_fields_that_contest_play_gives_with_no_node() {
    let code = std::fs::read_to_string(house("mower")).unwrap();
    let sandbox = lesson("seed=5 games=2", &code, "It took 0<!--= fields[1][0] --> fields.").without_node();
    sandbox.run(&["update"]).passes();
    let args = [
        "contest",
        "play",
        &house("mower"),
        &house("wanderer"),
        "--seed=6",
        "--pace=alternate",
        "--games=1",
        "--format=json",
    ];
    let fields = &sandbox.run(&args).json()["games"][0]["fields"];
    let text = sandbox.read("lessons/a.md");
    assert!(
        text.contains(&format!("\nseed 6: you {}, rival {}\naverage: you ", fields[0], fields[1])),
        "{text}"
    );
    assert!(text.contains(&format!("It took {}<", fields[0])), "{text}");
    sandbox.check().passes().says("1 compared");

    sandbox.edit("lessons/rival.js", "0.05", "0.5");
    sandbox.check().exits(1).says("this output is not what the program prints");
}

#[test]
fn a_disqualification_is_an_error_unless_the_block_says_throws() {
    let code = bot("if (moves > 1) data.missing.id");
    lesson("", &code, "").check().fails_with("with seed 1, this bot threw an exception: TypeError");
    let shown = block("output", "seed 1: you 2, rival 2 (disqualified: you threw an exception)");
    lesson("throws", &code, &shown).without_node().check().passes();
    lesson("throws", &code, &shown).run(&["check", "--node"]).passes();
    lesson("throws", &bot(""), "").check().fails_with("no bot is disqualified");
    lesson("throws", &bot("for (;;);"), "").check().fails_with("took over 1 s for a move");
}

#[test]
fn a_result_that_only_one_engine_gives_is_not_shown() {
    let shuffled = "['up', 'down', 'left', 'right'].sort(() => Math.random() - 0.5)[0]";
    let code = format!("onmessage = (e) => postMessage({{ id: e.data.id, direction: {shuffled} }})");
    lesson("", &code, "").check().fails_with("moves differently from one JavaScript engine to another");
    lesson("", &code, "").without_node().check().fails_with("Node is not installed to decide");
}

#[test]
fn a_top_level_let_stays_variable_once_node_optimises_the_bot() {
    let code = std::fs::read_to_string(house("explorer")).unwrap();
    lesson("", &code, "").run(&["check", "--node"]).passes();
}

#[test]
fn a_bot_needs_an_opponent_that_is_a_plain_script() {
    Sandbox::lesson(block("js bot", &bot(""))).check().fails_with("a bot needs an opponent");
    Sandbox::lesson(block("js bot against=none.js", &bot(""))).check().fails_with("does not exist");
    lesson("", &bot(""), "").with("lessons/rival.js", "export {}").check().fails_with("one plain script");
    lesson("", &bot(""), &block("js reference", "")).check().fails_with("belongs to a `js run` block");
}
