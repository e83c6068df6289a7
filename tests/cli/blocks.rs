//! Mistakes in how blocks are written, and the checks of prose values, quizzes and puzzles.

use crate::sandbox::{Run, Sandbox, block};

fn check(text: impl AsRef<[u8]>) -> Run {
    Sandbox::lesson(text).without_node().check()
}

#[test]
fn a_slip_is_one_error_that_suggests_the_fix() {
    let output = block("output", "1");
    check(block("js rnu", "console.log(1)") + &output).fails_with("did you mean `js run`?");
    check(block("js run", "console.log(1)") + &block("ouput", "1")).fails_with("did you mean `output`?");
    check(block("js run thorws", "null.x") + &output).fails_with("did you mean `throws`?");
    check(block("js run use=bord", "") + &output + &block("js setup name=board", ""))
        .fails_with("did you mean `board`?");
    check(block("js run seed=-1", "") + &output).fails_with("`seed` must be a number from 0");
    check(block("js run {9}", "1") + &output).fails_with("line 9 is marked");
}

#[test]
fn a_companion_needs_a_program_of_its_kind_in_its_step() {
    let program = block("js run", "console.log(1)");
    check(format!("## One\n{program}## Two\n{}", block("output", "1")))
        .fails_with("has no program above it in its step");
    check(format!("{program}## One\nProse may stand between.\n{}", block("output", "1"))).passes();
    check(format!("{program}{}", block("js tests", ""))).fails_with("belongs to a `js exercise` block");
    check(format!("{program}{}", block("output", "1").repeat(2))).fails_with("a second `output` block");
    check(block("js exercise", "") + &block("js solution", "")).fails_with("has no `js tests` block");
}

#[test]
fn all_errors_come_in_one_run() {
    let text = block("js rnu", "")
        + &block("js run", "null.x")
        + &block("js run", "console.log(1)")
        + &block("output", "2")
        + "[x](y.md)";
    Sandbox::lesson(text)
        .with("lessons/b.md", block("js run", "throw 1"))
        .check()
        .exits(1)
        .says("Found 5 errors");
}

#[test]
fn a_prose_value_is_the_number_word_or_code_span_before_its_comment() {
    for text in [
        "**1,993**<!--= 1993 -->",
        "from 3-5<!--= 5 --> to (−2.50<!--= -2.5 -->)",
        "75%<!--= 3 / 4 * 100 -->",
        "[_Rosa_](#top)<!--= 'Ro' + 'sa' --> is snake_case<!--= 'snake_case' -->",
        "`[ 1, 'a' ]`<!--= [1, 'a'] --> and true<!--= 1 < 2 -->",
        "| a |\n|---|\n| 320<!--= reference('snake-vs.points', { fruits: 2, place: 1 }) --> |",
    ] {
        check(text).passes().says("prose value");
    }
    check("So 11<!--= 1 -->").fails_with("the text says 11, but `1` is 1");
    check("So.<!--= 1 -->").fails_with("no value for this comment");
    check("1\n\n<!--= 1 -->").fails_with("no value for this comment");
    check("\n1<!--= missing -->").fails_with("ReferenceError").says("a.md:2:");
}

#[test]
fn a_prose_value_follows_the_nearest_program_above_else_the_next() {
    let (one, two) = (block("js run", "const n = [1];"), block("js run", "const n = [2];"));
    check(format!(
        "## A\n1<!--= n[0] -->\n\n{one}1<!--= n.pop() --> 1<!--= n.pop() -->\n\n{two}2<!--= n[0] -->"
    ))
    .passes();
    check(format!("## A\n{one}## B\n1<!--= n[0] -->")).fails_with("ReferenceError");
}

#[test]
fn a_prose_value_may_not_rest_on_luck() {
    check(block("js run varies", "const roll = Math.floor(Math.random() * 6);") + "6<!--= 6 -->").passes();
    check(block("js run varies", "const roll = Math.floor(Math.random() * 6);") + "3<!--= roll -->")
        .fails_with("changes from run to run");
}

#[test]
fn a_quiz_needs_a_question_and_answers_of_which_one_is_right() {
    check("> [!QUIZ]\n> Why?\n>\n> - [ ] A\n>\n> - [x] `B`\n>\n> Because.").passes();
    check("> [!QUIZ]\n> Why?\n> - [ ] A\n> - [ ] B").fails_with("no right answer");
    check("> [!QUIZ]\n> Why?\n> - [x] A").fails_with("two answers or more");
    check("> [!QUIZ]\n> - [x] A\n> - [ ] B").fails_with("no question");
    check("> [!QUIZ]\n> Why?\n> - [x] A\n> - B").fails_with("must start with `[ ]` or `[x]`");
    check("> [!QUIZ]\n> Why?\n> - [x] A\n> - [ ] A").fails_with("are the same");
    check("> [!QUIZZ]\n> Why?").fails_with("did you mean `[!QUIZ]`?");
}

#[test]
fn a_puzzle_must_have_a_wrong_answer() {
    let code = "const list = [1]; // pop\nlist.pop();\nconsole.log(list);";
    check(block("js run blanks=pop decoys=sort", code)).passes();
    check(block("js run blanks=pop decoys=shift", code))
        .fails_with("gives the same output in place of `pop`");
    check(block("js run blanks=pops decoys=sort", code)).fails_with("did you mean `pop`?");
    check(block("js run blanks=pop", code)).fails_with("leaves nothing to choose");
    check(block("js run order", code)).passes();
    check(block("js run order", "var unused;\nconsole.log(1);")).fails_with("makes no difference");
    check(block("js run predict", "1")).fails_with("prints nothing");
}

#[test]
fn tests_may_be_async_and_must_exist() {
    let exercise =
        block("js exercise", "async function f() {}") + &block("js solution", "const f = async () => [1];");
    check(
        exercise.clone()
            + &block("js tests", "test('f', async () => assert.deepEqual((await f()).slice(), [1]));"),
    )
    .passes();
    check(exercise + &block("js tests", "")).fails_with("has no tests");
}

#[test]
fn a_game_may_paint_on_an_offscreen_canvas_with_the_methods_that_exist() {
    let game = "const sheet = new OffscreenCanvas(2, 2);\nsheet.getContext('2d').fillRect(0, 0, 2, 2);\n\
                export default { width: 4, height: 4, draw: (_, ctx) => ctx.drawImage(sheet, 0, 0) };";
    check(block("js play", game)).passes();
    check(block("js play", &game.replace("fillRect", "fillRct"))).fails_with("TypeError");
}

#[test]
fn a_replay_must_show_frames() {
    check(block("js run", "") + &block("js replay", "reference('snake.play', { inputs: [0] })"))
        .fails_with("must call `show` once");
}

#[test]
fn a_translation_has_the_steps_and_blocks_of_its_original() {
    let sandbox = Sandbox::lesson(format!("## One\n{}", block("js run", "1")));
    sandbox.write("lessons/a.es.md", format!("## Uno\n{}", block("js run", "2")));
    sandbox.check().passes();
    sandbox.write("lessons/a.es.md", "## Uno\n");
    sandbox.check().fails_with("does not have the steps and blocks of `a.md`").says("- step 1: run");
}
