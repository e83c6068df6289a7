//! What makes a test fail, what a starter may do, and the hints, wrong answers and mutants of an exercise.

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

fn double(tests: &str) -> String {
    block("js exercise", "const double = (n) => 0;")
        + &block("js solution", "const double = (n) => n * 2;")
        + &block("js tests", tests)
}

const OF_TWO: &str = "test('two', () => assert.equal(double(2), 4));";

#[test]
fn a_hint_needs_a_task_and_some_text() {
    let hint = "> [!HINT]\n> Multiply.\n\n";
    let check = |text: String| Sandbox::lesson(text).check();
    check(block("js run order", "const a = 1;\nconsole.log(a);") + hint).passes();
    check(block("js run", "1;") + hint).fails_with("does not follow an exercise or a puzzle");
    check(format!("## A\n\n{}## B\n\n{hint}", double(OF_TWO))).fails_with("does not follow an exercise");
    check(double(OF_TWO) + "> [!HINT]\n").fails_with("this hint is empty");
    check(double(OF_TWO) + "> [!HINT]\n> ```js run\n> 1;\n> ```\n").fails_with("cannot hold a program");
}

#[test]
fn a_wrong_answer_must_fail_in_a_way_of_its_own() {
    let wrong = |info: &str, body: &str| {
        block(&format!("js wrong {info}"), &format!("const double = (n) => {body};"))
    };
    let check = |wrong: String| Sandbox::lesson(double(OF_TWO) + &wrong).check();
    check(wrong("title=A", "n") + &wrong("title=B", "n + 1") + &wrong("title=C throws", "(")).passes();
    check(wrong("title=A", "n * n")).fails_with("accepts this wrong answer");
    check(wrong("title=A", "n") + &wrong("title=B", "2")).fails_with("fails just as another does");
    check(wrong("", "n")).fails_with("has no `title`");
    check(wrong("title=A", "n; oops()")).fails_with("must load");
}

#[test]
fn an_output_grades_an_exercise_and_update_rewrites_it() {
    let lesson = |starter, output| {
        Sandbox::lesson(
            block("js exercise", starter)
                + &block("js solution", "console.log(42);")
                + &block("output", output),
        )
    };
    lesson("console.log(6 * 7);", "42").check().fails_with("the starter already prints the output");
    let stale = lesson("console.log(0);", "41");
    stale.check().fails_with("not what the solution prints");
    stale.run(&["update"]).passes();
    stale.check().passes();
}

#[test]
fn describe_names_its_tests_and_hides_no_name_of_the_answer() {
    let nested = "describe('a', () => { describe('b', () => it('c', () => false)); it('d', () => false); });";
    Sandbox::lesson(double(nested)).check().fails_with("a › b › c: ").says("a › d: ");
    Sandbox::lesson(double("describe('a', async () => {});")).check().fails_with("cannot be `async`");
    check("const describe = () => 0;", "const describe = () => 42;", "() => describe() === 42").passes();
}

#[test]
fn hooks_run_around_each_test_of_their_group() {
    let tests = "let log = '';
        describe('a', () => {
          it('first', () => { log += 'T'; throw new Error('no'); });
          beforeEach(async () => { await 1; log += '('; return false; });
          afterEach(() => { log += ')'; throw new Error('later'); });
        });
        beforeEach(() => { log += '['; });
        afterEach(() => { log += ']'; });
        it('second', () => assert.fail(log));
        describe('b', () => { beforeEach(() => assert.fail('early')); it('third', () => assert.fail('ran')); });
        describe('c', () => { afterEach(() => assert.fail('late')); it('fourth', () => {}); });";
    Sandbox::lesson(double(tests))
        .check()
        .fails_with("a › first: Error: no")
        .says("second: [(T)][")
        .says("b › third: early")
        .says("c › fourth: late");
    Sandbox::lesson(double("beforeEach(1);")).check().fails_with("`beforeEach(() => …)`");
}

#[test]
fn a_starter_that_says_throws_must_throw_and_its_solution_must_not() {
    let check = |starter, solution| {
        let lesson = block("js exercise throws timeout=0.5", starter) + &block("js solution", solution);
        Sandbox::lesson(lesson + &block("js tests", "test('n', () => n === 1);")).without_node().check()
    };
    for starter in ["const n = 1; oops();", "const n = (1;", "for (;;);"] {
        check(starter, "const n = 1;").passes();
    }
    check("const n = 0;", "const n = 1;").fails_with("ends without an error");
    check("oops();", "const n = 1; oops();").fails_with("oops is not defined");
}

#[test]
fn mutants_that_the_tests_accept_are_errors() {
    let check = |comment: &str, tests: &str| {
        let solution = format!(
            "function total(n: number, _?: 1) {{\n  let sum = 0;\n  for (let i = n; i > 0; i--) {comment}\n    sum += i;\n  return sum;\n}}\nconsole.log(total(1));"
        );
        let lesson =
            block("ts exercise", "const total = (n: number) => -1;") + &block("ts solution", &solution);
        Sandbox::lesson(lesson + &block("js tests", tests)).run(&["check", "--mutants"])
    };
    let (weak, strong) = ("test('0', () => total(0) === 0);", "test('3', () => total(3) === 6);");
    // `i++` never finishes, and so is caught.
    check("", strong).fails_with("i >= 0").says("5 mutants").says("1 error");
    check("// equivalent", strong).passes();
    check("// equivalent", weak).fails_with("sum -= i");
}
