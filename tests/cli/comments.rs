//! Claims in comments.

use std::collections::HashMap;

use crate::sandbox::{Sandbox, block, repository};

fn program(code: &str) -> Sandbox {
    Sandbox::lesson(block("js run", code)).without_node()
}

/// Checks each case of a file in `tests/fixtures/comments/` as a program. Gives how many there are, and those refused.
fn refused(label: &str) -> (usize, Vec<String>) {
    let text = std::fs::read_to_string(repository(&format!("tests/fixtures/comments/{label}.txt"))).unwrap();
    let cases: Vec<_> = text.trim().split("\n\n").collect();
    let sandbox = Sandbox::new();
    cases
        .iter()
        .enumerate()
        .for_each(|(index, case)| sandbox.write(&format!("lessons/{index}.md"), block("js run", case)));
    let report = sandbox.run(&["check", "--format", "json"]).json();
    let errors = report["diagnostics"].as_array().unwrap().iter().map(|error| {
        assert!(error["message"].as_str().unwrap().starts_with("this comment"), "{}", error["rendered"]);
        assert!(
            error["hint"].as_str().unwrap().contains("if the comment states no result"),
            "{}",
            error["rendered"]
        );
        let index: usize = error["file"].as_str().unwrap()[8..].trim_end_matches(".md").parse().unwrap();
        (index, cases[index].to_owned())
    });
    (cases.len(), errors.collect::<HashMap<_, _>>().into_values().collect())
}

#[test]
fn no_false_claim_passes_and_at_most_one_in_a_hundred_other_comments_is_refused() {
    let ((true_ones, a), (prose, b), (false_ones, caught)) =
        (refused("true"), refused("prose"), refused("false"));
    assert!(true_ones + prose + false_ones >= 300);
    assert_eq!(caught.len(), false_ones);
    assert!((a.len() + b.len()) * 100 <= true_ones + prose, "{a:#?} {b:#?}");
}

#[test]
fn a_claim_speaks_of_its_own_statement() {
    for (code, claims) in [
        (
            "const greet = (n) => console.log('hi', n);\nsetTimeout(() => greet(1), 5); // => hi 1\ngreet(2); // => hi 2",
            2,
        ),
        ("function late() { console.log('late'); }\nsetTimeout(late); // => late", 1),
        ("Promise.resolve(4).then(console.log); // => 4\nconsole.log(1); // 1", 2),
        ("[1, 2]\n  .map((n) => n * 2) // => [2, 4]\n  .concat(6); // => [2, 4, 6]", 2),
        ("function twice(n) {\n  return n * 2; // => 6\n}\ntwice(3);", 1),
        ("async function f() {\n  const n = await 5; // => 5\n}\nf();\nconsole.log('meanwhile');", 1),
        ("async function f() { await 0; console.log('done'); }\nawait f(); // => done", 1),
        ("const f = (n) => { console.log('in'); return n; };\nconsole.log(f(2)); // 2", 1),
        ("export const a = 1; // => 1\nif (a) var b = 2;\nelse b = 3;", 1),
        ("'text'; // => 'text'", 1),
        ("const f = () => {}; // => [Function: f]\nconst a = null;\na?.b(); // => undefined", 2),
        ("console.table([1]);\n/* Output:\n┌─────────┬────────┐\n...\n*/", 1),
        ("// Output:\nconsole.log(1);", 0),
    ] {
        assert_eq!(
            program(code).run(&["check", "--format", "json"]).passes().json()["summary"]["claims"],
            claims,
            "{code}"
        );
    }
}

#[test]
fn a_claim_that_cannot_hold_says_why() {
    program("if (false) console.log(1); // 1").check().fails_with("a statement that never runs");
    program("// => 1\n1;").check().fails_with("no statement stands before it");
    program("let a = 1, b = 2; // => 2").check().fails_with("prints nothing and has no one value");
    program("try {\n  null.a; // => 1\n} catch {}").check().fails_with("a statement that never finishes");
    program("Promise.resolve(1); // => 1").check().fails_with("`await` the promise");
    program("console.log(2); // '2'")
        .check()
        .fails_with("this comment says `'2'`, but the statement prints `2`");
    program("'5' + 1; // => 51").check().fails_with("the value is `\"51\"`");
    program("console.log(2 ** 53 + 1); // 9007199254740993").check().fails_with("prints `9007199254740992`");
    program("console.log('name', 'Ann Lee'); // 'Lee'").check().fails_with("prints `name Ann Lee`");
}

#[test]
fn a_claim_may_state_the_error_that_ends_its_program() {
    let throws = |code: &str| Sandbox::lesson(block("js run throws", code));
    throws("null.a; // => TypeError").check().passes();
    throws("throw new Error('no'); // => Uncaught Error: no").check().passes();
    throws("throw new Error('no'); // => Error: yes").check().fails_with("this comment says");
}

#[test]
fn claims_leave_a_functions_source_as_it_is_written() {
    let code = "function f() {\n  console.log(1); // 1\n}\nf();\nconsole.log(String(f));";
    let output = block("output", "1\nfunction f() {\n  console.log(1); // 1\n}");
    Sandbox::lesson(block("js run", code) + &output).check().passes();
}

#[test]
fn a_value_that_engines_may_differ_on_is_left_to_node() {
    let lesson = block("js run", "(1234.5).toLocaleString(); // => '1,234.5'");
    Sandbox::lesson(&lesson).check().passes().says("1 decided by Node");
    Sandbox::lesson(&lesson).without_node().check().fails_with("depends on the locale");
}

#[test]
fn update_rewrites_what_it_safely_can() {
    for (before, after) in [
        ("1 + 1; // => 3", "1 + 1; // => 2"),
        ("1 + 1; // => 3 (a sum)", "1 + 1; // => 2 (a sum)"),
        ("1 + 1; // => 3 // a sum", "1 + 1; // => 2 // a sum"),
        ("[1];\n// => [\n//   2,\n// ]", "[1];\n// => [ 1 ]"),
        ("'a' + 1; // =>", "'a' + 1; // => \"a1\""),
        ("console.log('it\\'s'); // 'b'", "console.log('it\\'s'); // 'it\\'s'"),
        ("console.log('size', 4); // 3", "console.log('size', 4); // 4"),
        ("console.log([1, [2]]); // [1]", "console.log([1, [2]]); // [ 1, [ 2 ] ]"),
        (
            "for (const n of [1, 2]) console.log(n);\n// → 1",
            "for (const n of [1, 2]) console.log(n);\n// → 1\n// → 2",
        ),
        ("console.log('a\\n  b');\n// Output:\n// c", "console.log('a\\n  b');\n// Output:\n// a\n//   b"),
        ("console.log('*/'); /* => 1 */", "console.log('*/'); // => */"),
    ] {
        let sandbox = program(before);
        sandbox.run(&["update"]).passes().says("1 claim");
        assert_eq!(sandbox.read("lessons/a.md"), block("js run", after));
    }
}

#[test]
fn update_keeps_a_rewritten_claim_inside_its_quote_and_its_line_endings() {
    let lesson = |claim: &str| {
        format!("> ```js run\n> if (1) {{\n>   console.log('a\\nb');\n{claim}> }}\n> ```\n")
            .replace('\n', "\r\n")
    };
    let sandbox = Sandbox::lesson(lesson(">   // => a\n"));
    sandbox.run(&["update"]).passes();
    assert_eq!(sandbox.read("lessons/a.md"), lesson(">   // => a\n>   // => b\n"));
}

#[test]
fn update_drops_no_line_that_may_be_prose() {
    let code = "console.log('a');\n// Output:\n// a\n// Next comes the loop.";
    let sandbox = program(code);
    sandbox.run(&["update"]).fails_with("put an empty line before");
    assert_eq!(sandbox.read("lessons/a.md"), block("js run", code));
}

#[test]
fn update_leaves_a_bare_comment_that_may_be_prose() {
    for code in
        ["console.log('first'); // 1", "console.log('7'); // 1", "console.log(2); // 3, since it is odd"]
    {
        let sandbox = program(code);
        sandbox.run(&["update"]).fails_with("start it with a word, as in `// note: ");
        assert_eq!(sandbox.read("lessons/a.md"), block("js run", code));
    }
}

#[test]
fn update_adds_an_output_only_if_the_claims_leave_something_out() {
    let code = "for (const n of [1, 2]) console.log(n); // 1";
    let sandbox = program(code);
    sandbox.run(&["update"]).passes();
    assert_eq!(sandbox.read("lessons/a.md"), block("js run", code) + &block("output", "1\n2"));
}

#[test]
fn update_mends_a_claim_in_an_included_file_and_then_the_lesson() {
    let sandbox =
        Sandbox::lesson(block("js run file=a.js", "1 + 1; // => 3")).with("lessons/a.js", "1 + 1; // => 3\n");
    sandbox.run(&["update"]).passes();
    assert_eq!(sandbox.read("lessons/a.js"), "1 + 1; // => 2\n");
    sandbox.check().passes();
}

#[test]
fn update_writes_no_claim_that_a_reference_disputes() {
    let lesson = block("js run", "console.log(99); // => 7")
        + &block("js reference", "console.log(reference('snake-vs.interval', { seconds: 0 }));");
    let sandbox = Sandbox::lesson(&lesson);
    sandbox.run(&["update"]).fails_with("the program and its reference disagree");
    assert_eq!(sandbox.read("lessons/a.md"), lesson);
}

#[test]
fn edits_and_samples_may_differ_from_their_comments_and_solutions_may_not() {
    let edited = block("js run", "const n = 1;\nconsole.log(n); // 1")
        + &block("diff try", "-const n = 1;\n+const n = 2;");
    let sandbox = Sandbox::lesson(edited + &block("js run varies", "Math.random(); // => 0.5"));
    sandbox.run(&["build"]).passes().says("1 claim");
    let page = sandbox.read("dist/a.html");
    assert!(
        page.contains("class=\"l claimed\"") && page.contains(r#"{"line":2,"kind":"broken","text":"2"}"#)
    );

    let tests = block("js tests", "test('n', () => assert.equal(n, 2));");
    let exercise =
        block("js exercise", "const n = 0; // => 2") + &block("js solution", "const n = 2; // => 3") + &tests;
    Sandbox::lesson(exercise).check().fails_with("this comment says `3`");
}
