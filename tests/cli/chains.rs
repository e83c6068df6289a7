//! Programs that grow, `[defaults]` and dialogs.

use crate::sandbox::{Sandbox, block};

const GROWS: &str = "[defaults]\nrole = \"run\"\ncontinue = true\n";

/// A lesson of blocks, each with its output unless that is empty.
fn lesson(blocks: &[(&str, &str, &str)]) -> Sandbox {
    let write = |(info, code, output): &(&str, &str, &str)| {
        block(info, code)
            + &if output.is_empty() { String::new() } else { block("output", output) }
            + "## Next\n\n"
    };
    Sandbox::lesson(String::from_iter(blocks.iter().map(write)))
}

#[test]
fn a_part_sees_the_state_before_it_and_may_declare_a_name_again() {
    lesson(&[
        (
            "js run",
            "let n = 1;\nconst show = () => console.log('first', n);\nsetTimeout(() => n++, 500);\nshow();",
            "first 1",
        ),
        ("js run continue", "const m = n;\nconsole.log(m);", "2"),
        ("ts run continue", "const n: string = await 'own';\nshow();\nconsole.log(n);", "first 2\nown"),
        ("js run continue", "n + m; // => 'own2'", ""),
    ])
    .without_node()
    .check()
    .passes()
    .says("4 programs run, 3 compared");
}

#[test]
fn branches_edits_and_values_do_not_change_the_parts_after_them() {
    let text = block("js run name=start", "const list = [1];")
        + "It has 1<!--= list.length -->, and ends in 1<!--= list.pop() -->.\n\n"
        + &block("js run continue", "list.push(2);\nconsole.log(list);")
        + "Now 2<!--= list.length -->.\n\n"
        + &block("diff try", "-list.push(2);\n+list.push(9);")
        + &block("output", "[ 1, 9 ]")
        + &block("js run continue", "list; // => [1, 2]")
        + &block("js run continue=start", "list; // => [1]");
    Sandbox::lesson(text).check().passes().says("2 claims, 1 edit, 3 prose values");
}

#[test]
fn a_part_may_import_and_export() {
    let counter = "export let count = 0;\nexport const add = () => ++count;\nexport default 'own';";
    let sandbox = lesson(&[
        ("js run", "sloppy = 1;", ""),
        (
            "js run continue",
            "import own, { add } from './c.js';\nexport const a = add();\nconsole.log(own, a, sloppy);",
            "own 1 1",
        ),
        ("js run continue", "import * as c from './c.js';\nadd();\nconsole.log(c.count);", "2"),
    ])
    .with("lessons/c.js", counter);
    sandbox.check().passes();
    sandbox.edit("lessons/a.md", "* as c", "{ count }");
    sandbox.check().fails_with("`count` changes in its own file");
}

#[test]
fn an_error_is_reported_once_at_its_own_line() {
    for (code, message) in [
        ("null.a;", "Uncaught TypeError"),
        ("let a; let a;", "SyntaxError"),
        ("(", "SyntaxError"),
        ("for (;;);", "ran for more"),
    ] {
        let parts = [
            ("js timeout=0.2", "1;", ""),
            ("js", "2;", ""),
            ("js", code, ""),
            ("js", "3;", ""),
            ("js", "4;", ""),
        ];
        let run = lesson(&parts).with("lessons/tickbook.toml", GROWS).check().fails_with(message);
        assert!(run.stderr.contains("a.md:14:") || run.stderr.contains("a.md:13:"), "{}", run.stderr);
    }
}

#[test]
fn only_the_parts_from_an_engine_defined_one_on_need_node() {
    let parts = [
        ("js", "1;", ""),
        ("js", "2;", ""),
        ("js", "const t = (1e3).toLocaleString();", ""),
        ("js", "t; // => '1,000'", ""),
    ];
    lesson(&parts).with("lessons/tickbook.toml", GROWS).check().passes().says("2 decided by Node");
}

#[test]
fn a_chain_keeps_its_dice_and_may_not_show_what_varies() {
    let whole = lesson(&[("js run seed=7", "Math.random();\nconsole.log(Math.random());", "")]);
    whole.run(&["update"]).passes();
    let text = whole.read("lessons/a.md");
    let second = text.split("```output\n").nth(1).unwrap().lines().next().unwrap();
    lesson(&[
        ("js run seed=7", "Math.random();", ""),
        ("js run continue", "console.log(Math.random());", second),
    ])
    .check()
    .passes();

    let varies = ("js run varies", "const n = Math.random();", "");
    lesson(&[varies, ("js run continue", "console.log(n < 1);", "true")]).check().passes();
    lesson(&[varies, ("js run continue", "console.log(n < 0.5);", "")])
        .check()
        .fails_with("an earlier part that varies");
}

#[test]
fn continue_needs_a_program_to_go_on_from() {
    lesson(&[("js run continue", "1;", "")]).check().fails_with("there is no `run` program above this one");
    lesson(&[("js run name=board", "1;", ""), ("js run continue=bord", "1;", "")])
        .check()
        .fails_with("did you mean `board`?");
    lesson(&[("js run name=a", "1;", ""), ("js run name=a", "1;", "")])
        .check()
        .fails_with("two programs named `a`");
    lesson(&[("js run throws", "var a = 1;\nnull.a;", ""), ("js run continue", "a; // => 1", "")])
        .check()
        .passes();
}

#[test]
fn a_long_chain_runs_without_node() {
    let parts: Vec<_> = (1..=200).map(|n| format!("const n{n} = ++total; // => {n}")).collect();
    let parts = Vec::from_iter(
        [("js", "let total = 0;", "")].into_iter().chain(parts.iter().map(|code| ("js", &**code, ""))),
    );
    lesson(&parts).with("lessons/tickbook.toml", GROWS).without_node().check().passes().says("200 claims");
}

#[test]
fn defaults_make_plain_blocks_run_and_grow() {
    let settings = format!("{GROWS}use = \"helpers.js\"\nseed = 1\n");
    let text = block("js showLineNumbers", "let a = next(); // => 1")
        + &block("js throws", "let a = 5;\nnull.a;")
        + &block("js listing", "not run")
        + &block("typescript", "a + next() + Math.floor(Math.random()); // => 3")
        + &block("js fresh", "typeof a + next(); // => 'undefined1'");
    let own = "---\ndefaults:\n  continue: false\n---\n".to_owned()
        + &block("js", "var a;")
        + &block("js", "next(); // => 1");
    Sandbox::new()
        .with("lessons/tickbook.toml", settings)
        .with("lessons/helpers.js", "let calls = 0;\nconst next = () => ++calls;")
        .with("lessons/unit/a.md", text)
        .with("lessons/unit/b.md", own)
        .check()
        .passes()
        .says("6 programs run");
}

#[test]
fn a_slip_in_or_under_the_defaults_is_an_error() {
    lesson(&[("js", "1;", "")])
        .with("lessons/tickbook.toml", "[defaults]\nrole = \"rnu\"")
        .check()
        .fails_with("`run`");
    Sandbox::lesson("---\ndefaults:\n  contnue: true\n---\n").check().fails_with("`defaults` takes");
    lesson(&[("js listng", "1;", "")])
        .with("lessons/tickbook.toml", GROWS)
        .check()
        .fails_with("did you mean `listing`?");
    lesson(&[("js thorws", "1;", "")])
        .with("lessons/tickbook.toml", GROWS)
        .check()
        .fails_with("did you mean `throws`?");
}

#[test]
fn dialogs_print_and_take_their_answers_from_the_input() {
    let code = "const name = prompt('Name?');\nalert([name, confirm('Sure?')]);\nalert({});\nalert(prompt().length);";
    let program = block("js run", code)
        + &block("input", "Ann\nYes\n")
        + &block("output", "Ann,true\n[object Object]\n0");
    let edit =
        block("diff try", "-alert({});") + &block("input", "Bo\nno\nabc") + &block("output", "Bo,false\n3");
    let sandbox =
        Sandbox::lesson(program + &edit + &block("js run", "const confirm = 1;\nconsole.log(confirm);"));
    sandbox.run(&["check", "--node"]).passes();
    sandbox.run(&["build"]).passes();
    assert_eq!(sandbox.read("dist/a.html").matches("$ node").count(), 1);
}

#[test]
fn a_dialog_without_a_fitting_answer_is_an_error_even_if_it_is_caught() {
    lesson(&[("js run", "try { prompt(); } catch {}", "")])
        .check()
        .fails_with("this `prompt` has no answer left");
    Sandbox::lesson(block("js run", "confirm();") + &block("input", "ok"))
        .check()
        .fails_with("takes `yes` or `no`");
}
