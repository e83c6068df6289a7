//! No output stands on one engine's word.

use crate::sandbox::{Run, Sandbox, block, files, repository};

/// The programs that boa gets wrong, each with Node's output.
fn cases() -> Vec<(String, String, String)> {
    let folder = repository("tests/fixtures/engine-cases");
    let text = |bytes| String::from_utf8(bytes).unwrap().trim_end().to_owned();
    let case = |(name, code): (String, _)| {
        let name = name.strip_suffix(".js")?;
        Some((
            format!("lessons/{name}.md"),
            text(code),
            text(std::fs::read(folder.join(format!("{name}.out"))).unwrap()),
        ))
    };
    let cases: Vec<_> = files(&folder).into_iter().filter_map(case).collect();
    assert!(cases.len() > 40);
    cases
}

fn without_outputs() -> Sandbox {
    let sandbox = Sandbox::new().with("lessons/tickbook.toml", "limits = { seconds = 2, output_mb = 0.01 }");
    cases().iter().fold(sandbox, |sandbox, (path, code, _)| sandbox.with(path, block("js run", code)))
}

#[test]
fn update_writes_nodes_output_for_every_case_and_check_accepts_it() {
    let sandbox = without_outputs();
    sandbox.run(&["update"]).passes();
    for (path, code, _) in cases() {
        // Some of these differ from one version of Node to the next.
        sandbox.write("case.cjs", &code);
        let mut node = std::process::Command::new("node");
        let printed =
            Run::of(node.arg(sandbox.path("case.cjs")).env("LC_ALL", "en_US.UTF-8").env("TZ", "UTC")).stdout;
        assert_eq!(sandbox.read(&path), block("js run", &code) + &block("output", printed.trim_end()));
    }
    sandbox.check().passes().says("decided by Node");
}

#[test]
fn without_node_a_case_gets_nodes_output_or_none() {
    let sandbox = without_outputs().without_node();
    sandbox.run(&["update"]).exits(1).says("Node is not installed to decide").says("- boa, + the witness");
    for (path, code, output) in cases() {
        let program = block("js run", &code);
        assert!(
            [program.clone(), program + &block("output", &output)].contains(&sandbox.read(&path)),
            "{path}"
        );
    }
}

#[test]
fn what_the_standard_leaves_open_goes_to_node_even_where_the_engines_agree() {
    for (code, reason) in [
        ("console.log(Math.sin(1))", "the last digits"),
        ("let a = 1.1; a **= 3; console.log(a)", "the last digits"),
        ("console.log(Math.floor(Math.log(1000) / Math.log(10)))", "the last digits"),
        ("console.log((1000).toLocaleString())", "the locale"),
        ("console.log(Date.parse('March 7, 2020'))", "not in ISO form"),
        ("console.log(new Date('2021-02-30').getDate())", "not in ISO form"),
        ("console.log([2, 1].sort((a, b) => a > b))", "a sort's comparisons"),
        (
            "try { null.x } catch (error) { console.log(error.message.includes('Cannot')) }",
            "an error's wording",
        ),
        ("/(a)/.test('a'); console.log(RegExp.$1)", "a legacy property"),
        ("function f() { console.log(f.arguments) } f()", "a legacy property"),
        ("console.log(Object.getOwnPropertyDescriptors(function () {}))", "that an engine adds"),
        ("const e = {}; Error.captureStackTrace(e); console.log('stack' in e)", "an error's stack"),
        ("const b = new ArrayBuffer(8); structuredClone(b, { transfer: [b] })", "a transfer"),
        (
            "const { proxy, revoke } = Proxy.revocable({}, {}); revoke(); console.log(proxy)",
            "a revoked proxy",
        ),
        ("console.log=console.error; console.count()", "methods are replaced"),
        ("console.log(typeof URL)", "`URL`"),
        ("console.log(typeof Temporal)", "`Temporal`"),
        ("console.log(new Map().getOrInsert(1, 2))", "the very new `getOrInsert`"),
        ("console.log(typeof Iterator.concat)", "the very new `concat`"),
        ("const f = () => f() + 1; try { f() } catch { console.log('deep') }", "Node is not installed"),
    ] {
        Sandbox::lesson(block("js run", code)).without_node().check().fails_with(reason);
    }
}

#[test]
fn what_every_engine_computes_alike_needs_no_node() {
    let code = "console.log(2 ** 10, 1.5 ** 2, Math.pow(10, 3), Math.hypot(3, 4), Math.sin(1).toFixed(5), Math.log2(8));
        console.log([3, 1, 2].sort((a, b) => a - b), new Date('2020-03-07').getDay());
        try { throw new TypeError('mine') } catch (error) { console.log(error.message, error.constructor === TypeError) }
        { class URL {} console.log(URL) }";
    let output = "1024 2.25 1000 5 0.84147 3\n[ 1, 2, 3 ] 6\nmine true\n[class URL]";
    Sandbox::lesson(block("js run", code) + &block("output", output)).without_node().check().passes();
}

#[test]
fn no_program_is_blamed_for_what_another_did_to_the_built_ins() {
    let innocent = |n| {
        let code = format!(
            "queueMicrotask(() => {{ let n = {n}; while (n > 0) n = Math.floor(n / 2); console.log(n) }})"
        );
        block("js run", &code) + &block("output", "0")
    };
    // The first breaks the runtime itself, and the second makes the innocent loop for ever.
    for vandal in ["Promise = 1", "Math.floor = Math.ceil"] {
        let lesson = block("js run", vandal) + &(1..=3).map(innocent).collect::<String>();
        Sandbox::lesson(lesson).without_node().run(&["check", "--jobs", "1"]).passes();
    }
}

#[test]
fn a_reference_block_breaks_no_tie() {
    let lesson = block("js run", "const fruits = 1.1 ** 4; console.log(fruits, 300)")
        + &block(
            "js reference",
            "console.log(fruits, reference('snake-vs.points', { fruits: 0, place: 1 }))",
        );
    Sandbox::lesson(lesson).without_node().check().fails_with("Node is not installed");
}

#[test]
fn node_runs_companions_and_modules_too() {
    let lesson = block(
        "js run",
        "import { n } from './n.js';\nawait null; console.log((n + 1300).toLocaleString())",
    ) + &block("output", "1,310")
        + &block(
            "js reference",
            "console.log((1000 + reference('snake-vs.points', { fruits: 1, place: 1 })).toLocaleString())",
        );
    Sandbox::lesson(lesson)
        .with("lessons/n.js", "export const n = 10;")
        .check()
        .passes()
        .says("1 decided by Node");
}

#[test]
fn a_program_may_ask_where_it_runs_and_gets_nodes_answer() {
    let code = "console.log(typeof require, typeof process, typeof fetch, typeof module, typeof window, new Error('no stack'))";
    let lesson =
        block("js run", code) + &block("output", "function object function object undefined Error: no stack");
    Run::of(Sandbox::lesson(&lesson).command(&["check", "--node"]).env("LC_ALL", "de_DE.UTF-8")).passes();
    Sandbox::lesson(&lesson).without_node().check().passes();
}

#[test]
fn a_program_sees_nothing_of_the_machine() {
    let (node, files) = ("belongs to Node", "can only read a file of the course");
    for (code, reason) in
        [("process.env.HOME", node), ("require('node:fs')", node), ("fetch('data:,1')", files)]
    {
        for forced in ["", "typeof URL;"] {
            let lesson = block("js run", &format!("{forced} try {{ {code} }} catch {{}} console.log(1)"));
            Sandbox::lesson(lesson).run(&["update"]).fails_with(reason);
        }
    }
}

#[test]
fn nodes_own_classes_work() {
    let code = "console.log(typeof Response, new Headers({ a: '1' }).get('A'))";
    Sandbox::lesson(block("js run", code) + &block("output", "function 1")).check().passes();
}

#[test]
fn the_runtimes_stand_ins_print_as_the_built_ins_do() {
    let code = "console.log(Math.random, Date.now, new Date(NaN).getTimezoneOffset())";
    let lesson = block("js run", code) + &block("output", "[Function: random] [Function: now] NaN");
    Sandbox::lesson(lesson).without_node().check().passes();
}

#[test]
fn nodes_own_dice_clock_and_timer_obey_the_programs_rules() {
    for (code, what) in [
        ("console.log(crypto.randomUUID())", "`crypto.randomUUID()`"),
        ("console.log(new Intl.DateTimeFormat('en').format())", "the clock"),
    ] {
        Sandbox::lesson(block("js run", code)).run(&["update"]).fails_with(what);
    }
    let code = "AbortSignal.timeout(2000).onabort = ({ target }) => console.log(target.reason.name);
        setTimeout(() => console.log(new Intl.DateTimeFormat('en').format(0)), 3000);";
    Sandbox::lesson(block("js run", code) + &block("output", "TimeoutError\n1/1/1970")).check().passes();
}

#[test]
fn the_global_object_and_the_console_have_no_output_to_write() {
    Sandbox::lesson(block("js run", "console.log(console)")).run(&["update"]).fails_with("of the console");
    let lesson = block("js run", "(function () { console.log(this); })()");
    Sandbox::lesson(lesson).run(&["update"]).fails_with("the contents of the global object");
}

/// The outputs in these lessons are Node 24's, which `tests/runtime/tutorials.test.js` confirms.
#[test]
fn tutorials_print_what_node_prints_and_seldom_need_it() {
    let sandbox = Sandbox::copy_of("tests/fixtures/tutorials");
    // What this one prints depends on the version of Node.
    sandbox.run(&["update", "engine-defined.md"]).passes();
    sandbox.run(&["check", "engine-defined.md", "--node"]).passes();
    for file in ["engine-defined.md", "tickbook.lock"] {
        std::fs::remove_file(sandbox.path(file)).unwrap();
    }
    let summary = &sandbox.run(&["check", ".", "--format", "json"]).passes().json()["summary"];
    let (compared, by_node) =
        (summary["compared"].as_u64().unwrap(), summary["decided_by_node"].as_u64().unwrap());
    assert!(compared >= 300 && by_node * 20 < compared, "{summary}");
}
