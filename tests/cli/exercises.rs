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

#[test]
fn a_test_that_would_not_be_run_or_waited_for_is_an_error() {
    for test in
        ["function* () { assert.ok(f()) }", "(t, done) => assert.ok(f())", "{ timeout: 9 }, () => f()"]
    {
        check("const f = () => 0;", "const f = () => 42;", test).fails_with("must be `test(");
    }
}

#[test]
fn platform_objects_are_compared_by_what_they_hold() {
    for make in ["new URL('https://example.org/' + n)", "new URLSearchParams({ n })", "new Headers({ n })"] {
        let lesson = |solution| {
            block("js exercise", "const n = 0;")
                + &block("js solution", solution)
                + &block(
                    "js tests",
                    &format!(
                        "const make = (n) => {make};\ntest('a', () => assert.deepEqual(make(n), make(1)));"
                    ),
                )
        };
        Sandbox::lesson(lesson("const n = 1;")).check().passes();
        Sandbox::lesson(lesson("const n = 2;")).check().fails_with("the solution fails");
    }
}
