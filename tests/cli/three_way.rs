//! The lesson, the program and the reference.

use crate::sandbox::{Run, Sandbox, block};

const ASK: &str = "reference('snake-vs.points', { fruits, place: 1 })";

fn lesson(per_fruit: u32, shown: u32, reference: &str) -> Sandbox {
    let program =
        format!("const fruits = 2;\nconst points = fruits * {per_fruit} + 300;\nconsole.log(points);");
    Sandbox::lesson(
        block("js run", &program) + &block("output", &shown.to_string()) + &block("js reference", reference),
    )
    .without_node()
}

fn honest(per_fruit: u32, shown: u32) -> Sandbox {
    lesson(per_fruit, shown, &format!("console.log({ASK});"))
}

fn with_edit(attributes: &str, diff: &str) -> Run {
    let sandbox = honest(10, 320);
    sandbox.write(
        "lessons/a.md",
        sandbox.read("lessons/a.md") + &block(&format!("diff try {attributes}"), diff),
    );
    sandbox.check()
}

#[test]
fn a_mismatch_names_the_odd_one_out() {
    honest(10, 320).check().passes().says("1 program run, 1 compared, 1 referenced");
    honest(10, 321).check().fails_with("the lesson is the odd one out").says("- 321").says("+ 320");
    honest(11, 320).check().fails_with("the program is the odd one out").says("+ 322");
    honest(11, 322).check().fails_with("the reference is the odd one out");
    honest(11, 0).check().fails_with("all differ");
}

#[test]
fn update_refuses_an_output_that_the_reference_disputes() {
    let sandbox = honest(11, 320);
    let before = sandbox.read("lessons/a.md");
    sandbox.run(&["update"]).fails_with("does not write an output that the reference disputes");
    assert_eq!(sandbox.read("lessons/a.md"), before);
}

#[test]
fn a_reference_block_that_ignores_the_answers_is_an_error() {
    for empty in [
        "console.log(points);".to_owned(),
        format!("{ASK}; console.log(320);"),
        format!("console.log({ASK} * 0 + points);"),
        "reference('trail.sample', { seed: 1 }).starts[0].x; console.log(points);".to_owned(),
    ] {
        lesson(10, 320, &empty).check().fails_with("this reference block checks nothing");
    }
}

#[test]
fn any_use_of_an_answer_counts() {
    for (printed, reference) in [
        (
            "true",
            "const hash = (text) => reference('kit.hash', { text }); console.log(hash('a') === hash('a'))",
        ),
        ("true", "console.log(reference('kit.hash', { text: 'a' }) > 5)"),
        ("3", "console.log(reference('kit.random', { seed: 1, count: 3 }).length)"),
        ("null", "console.log(reference('snake.play', { inputs: [], fruit: false })[0].fruit)"),
        (
            "no",
            "try { reference('snake-vs.play', { players: 6, inputs: [] }); console.log('yes') } catch { console.log('no') }",
        ),
        (
            "..#",
            "const row = ['.', '.', '.']; row[reference('snake-vs.interval', { seconds: 0 }) - 5] = '#'; console.log(row.join(''))",
        ),
    ] {
        let text = block("js run", &format!("console.log('{printed}')")) + &block("js reference", reference);
        Sandbox::lesson(text).without_node().check().passes();
    }
}

#[test]
fn companions_see_the_programs_names_after_its_timers_and_may_shadow_them() {
    for first in ["", "'use strict';", "export {};"] {
        let program = format!(
            "{first} const place = 5; let fruits = 0; setTimeout(() => console.log(++fruits + 309, typeof reference));"
        );
        let reference =
            "const place = 1; console.log(reference('snake-vs.points', { fruits, place }), 'undefined');";
        Sandbox::lesson(block("js run", &program) + &block("js reference", reference))
            .without_node()
            .check()
            .passes();
    }
}

#[test]
fn a_program_is_checked_alike_with_and_without_a_reference_block() {
    let reference = block("js reference", &format!("console.log({ASK})"));
    let program = |rest| block("js run", &format!("const fruits = 2; console.log(320); {rest}"));
    for (rest, error) in [
        ("if (fruits)", "SyntaxError"),
        ("setTimeout(() => null.x)", "TypeError"),
        ("Math.random()", "would not be the same"),
        ("Math.sin(1) + 1 > 2 || console.log(Math.sin(1))", "the last digits"),
        ("console.log('\\0reference\\0' + 320)", "disagree"),
    ] {
        Sandbox::lesson(program(rest) + &reference).without_node().check().fails_with(error);
    }
}

#[test]
fn a_program_that_throws_can_have_a_reference() {
    let text = block("js run throws", "const fruits = 2; console.log(320); null.x;")
        + &block("js reference", &format!("console.log({ASK})"));
    Sandbox::lesson(text).without_node().check().passes();
}

#[test]
fn a_bad_question_fails_at_its_line_with_the_reason() {
    lesson(10, 320, "\nreference('snake-vs.point', {});")
        .check()
        .fails_with("did you mean `snake-vs.points`?")
        .says("a.md:13:");
    lesson(10, 320, "reference('snake-vs.points', { fruit: 1 });")
        .check()
        .fails_with("unknown field `fruit`");
}

#[test]
fn an_edit_is_held_against_the_reference_unless_it_diverges() {
    let rule = "-const points = fruits * 10 + 300;\n+const points = fruits * 9 + 300;";
    let input = "-const fruits = 2;\n+const fruits = 3;";
    with_edit("", input).passes();
    with_edit("", rule).fails_with("add `diverges`");
    with_edit("diverges", rule).passes();
    with_edit("diverges", input).fails_with("the reference agrees with the edited program");
}

#[test]
fn same_must_be_true_and_must_be_said() {
    let idle = "-const fruits = 2;\n+const fruits = 1 + 1;";
    with_edit("", idle).fails_with("add `same`");
    with_edit("same", idle).passes();
    with_edit("same", "-const fruits = 2;\n+const fruits = 3;")
        .fails_with("says `same`, but it changes the output");
}

#[test]
fn the_reference_command_prints_answers_and_lists_calls() {
    let sandbox = Sandbox::new();
    assert_eq!(
        sandbox.run(&["reference", "kit.hash", r#"{"text":"2026-10-23"}"#]).passes().stdout,
        "3682064657\n"
    );
    sandbox.write("args.json", r#"{"seconds":15}"#);
    let piped = std::fs::File::open(sandbox.path("args.json")).unwrap();
    assert_eq!(Run::of(sandbox.command(&["reference", "snake-vs.interval", "-"]).stdin(piped)).stdout, "6\n");
    sandbox.run(&["reference"]).passes().says("snake-vs.points").says("fruits");
    sandbox.run(&["reference", "snake.play", "{"]).exits(2).says("not JSON");
    sandbox.run(&["reference", "snake.ply"]).exits(2).says("did you mean `snake.play`?");
}
