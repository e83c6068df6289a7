//! What makes a test fail, and what a starter may do.

use crate::sandbox::{Run, Sandbox, block};

fn check(starter: &str, solution: &str, test: &str) -> Run {
    let lesson = block("js exercise timeout=0.5", starter)
        + &block("js solution", solution)
        + &block("js tests", &format!("test('is 42', {test});"));
    Sandbox::lesson(lesson).without_node().check()
}

#[test]
fn every_way_to_say_no_fails_a_test() {
    for test in [
        "() => assert.equal(f(), 42)",
        "() => f() === 42",
        "async () => f() === 42",
        "() => console.assert(f() === 42)",
        "() => new Promise((resolve) => f() === 42 && resolve())",
    ] {
        check("const f = () => 0;", "const f = () => 42;", test).passes();
        check("const f = () => 0;", "const f = () => 41;", test).fails_with("the solution fails its test");
    }
}

#[test]
fn a_starter_that_never_finishes_fails_its_test() {
    for starter in
        ["new Promise((resolve) => { /* TODO */ })", "{ let n = 1; while (n < 42) { /* TODO */ } }"]
    {
        let test = "async () => assert.equal(await f(), 42)";
        check(&format!("const f = () => {starter};"), "const f = () => 42;", test).passes();
    }
}
