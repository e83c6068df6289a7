//! Whatever looks like a claim about a program is checked, or is an error.

use crate::sandbox::{Sandbox, block};

#[test]
fn an_output_under_a_listing_is_not_the_earlier_programs() {
    let lesson = block("js run", "console.log(2)") + &block("python", "print(8)") + &block("output", "8");
    let sandbox = Sandbox::lesson(&lesson).without_node();
    sandbox.run(&["update"]).fails_with("listing");
    assert_eq!(sandbox.read("lessons/a.md"), lesson);
}

#[test]
fn a_role_on_a_language_that_cannot_run_is_an_error() {
    for info in ["python run", "html run", "rust exercise", "run"] {
        Sandbox::lesson(block(info, "1")).without_node().check().exits(1);
    }
}

#[test]
fn one_value_does_not_see_what_another_changed() {
    let lesson = block("js run", "const body = [1, 2, 3];")
        + "Off comes 3<!--= body.pop() -->, or 3<!--= body.pop() -->, of 3<!--= body.length -->.";
    Sandbox::lesson(lesson).without_node().check().passes();
}

#[test]
fn a_value_that_rests_on_chance_needs_a_seed() {
    let lesson = |attributes| {
        block(&format!("js exercise {attributes}"), "const roll = () => 0;")
            + &block("js solution", "const roll = () => 1 + Math.floor(Math.random() * 6);")
            + &block("js tests", "test('rolls', () => assert.ok(roll() > 0));")
            + "It rolls 9<!--= roll() -->."
    };
    Sandbox::lesson(lesson("")).without_node().run(&["update"]).fails_with("seed");
    Sandbox::lesson(lesson("seed=1")).without_node().run(&["update"]).passes();
}
