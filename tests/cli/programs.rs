//! How a program runs.

use crate::sandbox::{Run, Sandbox, block};

fn check(info: &str, code: &str, output: &str) -> Run {
    Sandbox::lesson(block(info, code) + &block("output", output)).without_node().check()
}

#[test]
fn a_program_is_a_sloppy_script_in_a_scope_of_its_own() {
    check(
        "js run",
        "var a = 1; b = 2; console.log(globalThis.a, globalThis.b, this); return; console.log(0);",
        "undefined 2 {}",
    )
    .passes();
    check(
        "js run",
        "'use strict';\ntry { b = 2 } catch (error) { console.log(error.name) }",
        "ReferenceError",
    )
    .passes();
    check("js run", "#!/usr/bin/env node\nconsole.log(1) // no line break", "1").passes();
}

#[test]
fn every_program_starts_fresh() {
    let program = "console.log(globalThis.left, [].left, console.log.left); console.count();\n\
                   globalThis.left = Array.prototype.left = Object.getPrototypeOf(console.log).left = 1;";
    let lesson = |n| {
        block("js run", &format!("{program} // {n}"))
            + &block("output", "undefined undefined undefined\ndefault: 1")
    };
    Sandbox::lesson(lesson(1) + &lesson(2) + &lesson(3))
        .without_node()
        .run(&["check", "--jobs", "1"])
        .passes();
}

#[test]
fn what_a_program_leaves_behind_does_not_reach_the_next() {
    let lesson = |n| {
        block("js run", &format!("console.log(typeof left, Math.max(1, 2)); left = Math.max = () => {n};"))
            + &block("output", "undefined 2")
    };
    Sandbox::lesson(lesson(1) + &lesson(2) + &lesson(3))
        .without_node()
        .run(&["check", "--jobs", "1"])
        .passes();
}

#[test]
fn both_streams_timers_and_promises_come_in_nodes_order() {
    let code = "setTimeout(() => console.log('day'), 86_400_000);
        const beat = setInterval(() => { console.log('beat'); if (++beats === 2) clearInterval(beat); }, 10);
        let beats = 0;
        clearTimeout(setTimeout(() => console.log('never'), 5));
        setTimeout((word) => { console.warn(word); queueMicrotask(() => console.log('micro')); }, 0, 'zero');
        setTimeout(() => console.error('one'), 1);
        Promise.resolve().then(() => console.log('then'));
        console.log(structuredClone(new Map([[1, [2]]])));";
    check("js run", code, "Map(1) { 1 => [ 2 ] }\nthen\nzero\nmicro\none\nbeat\nbeat\nday").passes();
}

#[test]
fn the_console_sees_into_promises_proxies_and_iterators_without_node() {
    let code = "console.log(Promise.resolve(1), new Promise(() => {}), new Proxy({ a: 1 }, { get: () => 2 }), new Map([[1, 2]]).keys())";
    check("js run", code, "Promise { 1 } Promise { <pending> } { a: 1 } [Map Iterator] { 1 }").passes();
}

#[test]
fn an_unhandled_rejection_is_an_uncaught_error() {
    let code = "setTimeout(() => console.log('late'));\nPromise.reject(new Error('lost'));";
    check("js run", code, "late").fails_with("Uncaught Error: lost").says("a.md:3");
    check("js run throws", code, "Uncaught Error: lost").passes();
    check(
        "js run",
        "const late = Promise.reject(1); Promise.resolve().then(() => late.catch(console.log));",
        "1",
    )
    .passes();
}

#[test]
fn a_runtime_error_points_at_its_line() {
    for (code, message) in [
        ("let a;\na.b;", "TypeError"),
        ("1;\nlet let = ;", "SyntaxError"),
        ("1;\nthrow 'plain';", "Uncaught 'plain'"),
        ("setTimeout(() => {\n  missing();\n});", "ReferenceError"),
    ] {
        check("js run", code, "").fails_with(message).says("lessons/a.md:3:");
    }
}

#[test]
fn endless_recursion_is_a_range_error() {
    let sandbox = Sandbox::lesson(block("js run", "function down() {\n  down();\n}\ndown();"));
    sandbox.check().fails_with("Uncaught RangeError").says("lessons/a.md:3:");
    sandbox.without_node().check().fails_with("Uncaught RangeError");
}

#[test]
fn an_error_in_setup_points_into_the_setup() {
    let lesson = block("js run use=\"b lib.js\"", "first();")
        + &block("js setup name=b", "const first = () =>\n  missing.x;");
    Sandbox::lesson(&lesson).with("lessons/lib.js", "").check().fails_with("lessons/a.md:7:");
    let sandbox = Sandbox::lesson(&lesson).with("lessons/lib.js", "\n\nnull.y;\n");
    sandbox.check().fails_with("lessons/lib.js:3:").says("while running this block");
}

#[test]
fn throws_compares_a_message_only_when_the_author_wrote_it() {
    let engine = "console.log(1); null.x;";
    check("js run throws", engine, "1\nUncaught TypeError").passes();
    check("js run throws", engine, "1\nUncaught TypeError: in any engine's words").passes();
    check("js run throws", engine, "1\nUncaught RangeError").exits(1);
    check("js run throws", engine, "2\nUncaught TypeError").exits(1);
    let author = "throw new TypeError('mine');";
    check("js run throws", author, "Uncaught TypeError: mine").passes();
    check("js run throws", author, "Uncaught TypeError: yours").fails_with("+ Uncaught TypeError: mine");
    check("js run throws", "console.log(1);", "1").fails_with("ends without an error");
}

#[test]
fn chance_and_the_clock_need_seed_or_varies() {
    for (code, what) in [
        ("Math.random()", "`Math.random()`"),
        ("try { Date.now() } catch {}", "the clock"),
        ("new Date()", "the clock"),
        ("performance.now()", "the clock"),
        ("console.time()", "a time from `console.time`"),
        ("console.log(setTimeout(() => {}))", "a timer's id"),
    ] {
        check("js run", code, "").fails_with(&format!("this uses {what}")).says("a.md:2:");
    }
    check("js run seed=1", "console.log(setTimeout(() => {}))", "").fails_with("this uses a timer's id");
    check("js run seed=1", "console.time(); console.timeEnd()", "").fails_with("add `varies`");
    check("js run varies", "console.log(setTimeout(() => {}))", "any sample").passes();
    check("js run varies", "console.log(Math.random(), Date.now())", "any sample")
        .passes()
        .says("0 compared");
}

#[test]
fn timers_keep_nodes_order_around_a_busy_wait() {
    let wait = "const start = Date.now(), wait = (ms) => { while (Date.now() - start < ms); };";
    let order = "setTimeout(() => console.log('A'), 50); wait(100); setTimeout(() => console.log('B'), 10);";
    check("js run seed=1", &format!("{wait} {order}"), "A\nB").passes();
    let late = "setTimeout(() => console.log(Date.now() - start), 100); wait(200);";
    check("js run seed=1", &format!("{wait} {late}"), "200").passes();
}

#[test]
fn a_seed_pins_the_dice_and_the_clock() {
    let code = "console.log(Math.random() * 4294967296, new Date());
        const start = Date.now();
        while (Date.now() - start < 3);
        setTimeout(() => console.log(Date.now() - start), 500);";
    check("js run seed=42", code, "2581720956 2026-01-01T00:00:00.000Z\n503").passes();
}

#[test]
fn dates_are_in_utc_whatever_the_machine_says() {
    let code =
        "console.log(new Date(2020, 0, 1, 12), new Date('2020-01-01T05:00').getHours(), String(new Date(0)))";
    let output = "2020-01-01T12:00:00.000Z 5 Thu Jan 01 1970 00:00:00 GMT+0000 (Coordinated Universal Time)";
    let sandbox = Sandbox::lesson(block("js run", code) + &block("output", output));
    Run::of(sandbox.command(&["check", "--node"]).env("TZ", "Asia/Tokyo")).passes();
}

#[test]
fn only_line_endings_and_spaces_before_them_are_forgiven() {
    check("js run", "console.log('a  \\r\\nb')", "a\nb \t").passes();
    check("js run", "console.log('a')", " a").exits(1);
    check("js run", "console.log('a')", "a\n").exits(1);
    check("js run", "console.log('a b')", "a\u{a0}b").fails_with("- a\\u{a0}b");
}

#[test]
fn programs_that_run_in_one_batch_keep_their_own_outputs_and_errors() {
    let good = |n: u32| block("js run", &format!("console.log({n})")) + &block("output", &n.to_string());
    let wrong = block("js run", "console.log('a')") + &block("output", "b");
    let disputed = block("js run", "class Hero {} console.log(String(Hero))");
    let lesson: String =
        (0..60).map(good).chain([wrong, disputed, block("js run", "null.x"), good(60)]).collect();
    let run = Sandbox::lesson(lesson).without_node().check().exits(1).says("Found 3 errors");
    run.says("+ a").says("engines disagree").says("Uncaught TypeError");
}
