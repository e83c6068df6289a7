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

#[test]
fn a_true_value_in_another_form_is_never_rewritten() {
    for text in [
        "About 2.5<!--= 2500000 --> million.",
        "It is 1101<!--= 0b1101 --> in binary.",
        "About 3.14<!--= Math.PI -->.",
        "It is 33<!--= 1 / 3 --> percent.",
        "It is 5 cells<!--= 5 -->.",
    ] {
        let sandbox = Sandbox::lesson(text).without_node();
        sandbox.run(&["update"]).fails_with("leaves it alone");
        assert_eq!(sandbox.read("lessons/a.md"), text);
    }
}

#[test]
fn a_sign_before_a_value_belongs_to_it() {
    let check = |text| Sandbox::lesson(text).without_node().check();
    check("It is -`5`<!--= -5 -->, or −<code>5</code><!--= -5 -->, from 3-`5`<!--= 5 -->.").passes();
    for text in ["It is -`5`<!--= 5 -->.", "It is √2<!--= 2 -->.", "It is 5<--= 6 -->."] {
        check(text).exits(1);
    }
}

#[test]
fn a_price_keeps_its_decimals() {
    let sandbox = Sandbox::lesson("It costs $3.15<!--= 4.2 --> or 1.50<!--= 7 -->.").without_node();
    sandbox.run(&["update"]).passes();
    assert_eq!(sandbox.read("lessons/a.md"), "It costs $4.20<!--= 4.2 --> or 7.00<!--= 7 -->.");
}

#[test]
fn another_tools_draft_is_not_published() {
    for key in ["published: false", "status: draft"] {
        Sandbox::lesson(format!("---\n{key}\n---\n")).check().fails_with("`draft: true`");
        Sandbox::lesson(format!("# A decision\n\n{key}\n")).check().passes();
    }
}

#[test]
fn an_order_that_node_does_not_keep_needs_varies() {
    let code = "setImmediate(() => console.log(1)); setTimeout(() => console.log(2));";
    let check = |info, code: &str| Sandbox::lesson(block(info, code)).without_node().check();
    check("js run", code).fails_with("add `varies`");
    check("js run varies", code).passes();
    check("js run", &format!("setTimeout(() => {{ {code} }})")).passes();
}
