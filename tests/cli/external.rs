//! Authors' own references.

use crate::sandbox::{Run, Sandbox, block};

/// A lesson whose reference is a Node script that runs `answer` for each `question`.
fn with_reference(answer: &str) -> Sandbox {
    let script = format!(
        "require('readline').createInterface({{ input: process.stdin }}).on('line', (line) => {{ const question = JSON.parse(line); {answer} }});"
    );
    let lesson = block("js run", "console.log({ b: 42, a: 'double' })")
        + &block(
            "js reference",
            "let found; try { found = reference('own.double', 21) } catch (error) { found = error.message }\nconsole.log(found)",
        );
    Sandbox::lesson(lesson)
        .with("lessons/own.cjs", script)
        .with("lessons/tickbook.toml", "[references.own]\ncommand = ['node', 'own.cjs']\n")
}

const HONEST: &str = "console.log(JSON.stringify({ ok: { b: question.args * 2, a: question.call } }))";

#[test]
fn the_worked_example_holds_and_its_rule_matters() {
    let sandbox = Sandbox::copy_of("examples/life");
    // One folder for all runs, so that its dependencies are compiled once.
    let check = || {
        Run::of(
            sandbox
                .command(&["check"])
                .env("CARGO_TARGET_DIR", concat!(env!("CARGO_TARGET_TMPDIR"), "/life")),
        )
    };
    check().passes().says("parity cases");
    sandbox.edit("life/src/lib.rs", "(true, 2) | (_, 3)", "(true, 2) | (_, 3) | (false, 6)");
    check().exits(1).says("the `life` reference disagree");
}

#[test]
fn a_changed_answer_is_seen_through_the_cache() {
    let sandbox = with_reference(HONEST);
    sandbox.check().passes();
    assert_eq!(
        sandbox.run(&["reference", "own.double", "4"]).passes().stdout,
        "{\"b\":8,\"a\":\"double\"}\n"
    );
    sandbox.edit("lessons/own.cjs", "* 2", "* 3");
    sandbox.check().fails_with("the program and its reference disagree");
}

#[test]
fn a_refusal_reaches_the_lesson() {
    with_reference("console.log('{\"error\":\"too big\"}')").check().fails_with("- too big");
}

#[test]
fn one_that_fails_is_an_error_with_its_standard_error_even_if_the_lesson_catches_it() {
    for (answer, message) in [
        ("process.exit(3)", "ended without answering `own.double`"),
        ("console.log('Compiling...')", "answered `Compiling...`"),
        ("console.log('{\"result\":1}')", "which is not"),
        ("setInterval(() => process.stdout.write('x'.repeat(1e7)))", "an answer of over 64 MB"),
    ] {
        with_reference(&format!("console.error('last words'); {answer}"))
            .check()
            .fails_with(message)
            .says("last words");
    }
}

#[test]
fn one_that_hangs_is_waited_for_once() {
    let hang = "fs.appendFileSync('starts', '.'); fs.writeSync(2, 'stuck'); for (;;);";
    let sandbox = with_reference(&format!("const fs = require('fs'); {hang}"))
        .with("lessons/b.md", "1<!--= reference('own.double', 1) -->");
    sandbox.edit("lessons/tickbook.toml", "command", "startup = 2\ncommand");
    sandbox.check().exits(1).says("gave no answer to `own.double` in 2 s of processor time").says("stuck");
    assert_eq!(sandbox.read("lessons/starts"), ".");
}

#[test]
fn its_command_may_be_a_shim_such_as_npx() {
    for program in ["node", "../../bin/node"] {
        let sandbox = with_reference(HONEST).with_node_that("");
        sandbox.edit("lessons/tickbook.toml", "'node'", &format!("'{program}'"));
        sandbox.check().passes().says("1 referenced");
    }
}

#[test]
fn one_that_is_missing_is_named() {
    let sandbox = with_reference("");
    sandbox.edit("lessons/tickbook.toml", "'node'", "'no-such-program'");
    sandbox.check().fails_with("cannot start `no-such-program`");
}

#[test]
fn the_reference_command_needs_no_lessons_but_refuses_a_dir_that_is_not_there() {
    let sandbox = Sandbox::new();
    sandbox.run(&["reference", "kit.mask", r#"{"buttons":["A"]}"#]).passes().says("16");
    sandbox.run(&["reference", "own.double", "--dir", "lesons"]).exits(2).says("`lesons`");
}
