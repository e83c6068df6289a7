//! Programs that import, and files that lessons include.

use crate::sandbox::{Sandbox, block};

fn with_library(lesson: String) -> Sandbox {
    Sandbox::new()
        .with("lessons/one/a.md", lesson)
        .with(
            "lessons/lib/game.js",
            "import { RULE } from './rules.js';\nexport const play = (n) =>\n  n.x * RULE;\n",
        )
        .with("lessons/lib/rules.js", "export const RULE = 10;\nconsole.log('loaded');\n")
}

#[test]
fn imports_resolve_from_each_file_and_run_once() {
    let code = "import { play } from '../lib/game.js';\nconst { RULE } = await import('../lib/rules.js');\nconsole.log(play({ x: 2 }), RULE, this);";
    with_library(block("js run", code) + &block("output", "loaded\n20 10 undefined"))
        .run(&["check", "--node"])
        .passes();
}

#[test]
fn a_script_can_import_later() {
    let code = "import('../lib/rules.js').then(({ RULE }) => console.log(RULE, this));";
    with_library(block("js run", code) + &block("output", "loaded\n10 {}"))
        .run(&["check", "--node"])
        .passes();
}

#[test]
fn a_used_file_may_export_and_imports_from_its_own_folder() {
    with_library(
        block("js run use=../lib/game.js", "console.log(play({ x: 1 }));") + &block("output", "loaded\n10"),
    )
    .without_node()
    .check()
    .passes();
}

#[test]
fn the_words_of_modules_in_a_string_or_a_function_make_no_module() {
    let code = "async function f() { await 1; }\nsloppy = 'import x from \"y\"; export';\nconsole.log(this);";
    Sandbox::lesson(block("js run", code) + &block("output", "{}")).without_node().check().passes();
}

#[test]
fn an_error_in_an_import_points_at_its_own_file_and_line() {
    let sandbox = with_library(block("js run", "import { play } from '../lib/game.js';\nplay();"));
    sandbox.check().fails_with("lessons/lib/game.js:3:");
    sandbox.write("lessons/lib/rules.js", "\nexport const RULE = ;");
    sandbox.check().fails_with("lessons/lib/rules.js:2:");
}

#[test]
fn a_missing_export_names_the_authors_file() {
    let sandbox =
        Sandbox::lesson(block("js run", "import { z } from './lib/m.js';")).with("lessons/lib/m.js", "");
    sandbox.without_node().check().fails_with("export 'z' in module 'lib/m.js'");
}

#[test]
fn what_cannot_be_imported_says_why() {
    for (code, reason) in [
        ("import '../lib/gmae.js';", "did you mean `game.js`?"),
        ("import '../lib/game';", "did you mean `game.js`?"),
        ("import 'node:fs';", "it belongs to Node"),
        ("import '../../../cache.js';", "outside the project"),
        ("import('../lib/' + 'game.js');", "needs a plain string"),
        ("console.log(import.meta.url);", "`import.meta` cannot be used"),
        ("import { nothing } from '../lib/game.js';", "nothing"),
        ("await new Promise(() => {});", "nothing will settle"),
    ] {
        with_library(block("js run", code)).check().fails_with(reason);
    }
    let cycle = with_library(block("js run", "import '../lib/game.js';"))
        .with("lessons/lib/rules.js", "import './game.js';");
    cycle.check().fails_with("a cycle of imports");
}

#[test]
fn a_companion_that_imports_is_pointed_to_use() {
    let run = block("js run", "console.log(1);");
    let exercise = block("js exercise", "let n;") + &block("js solution", "let n = 1;");
    for (program, role) in
        [(&run, "reference"), (&run, "replay"), (&run, "parity=trail"), (&exercise, "tests")]
    {
        for code in
            ["import { RULE } from '../lib/rules.js';", "await import('../lib/rules.js');", "import(path);"]
        {
            let lesson = program.clone() + &block(&format!("js {role}"), code);
            with_library(lesson).check().fails_with("block cannot import").says(code).says("`use=");
        }
    }
    with_library("It is 10<!--= (await import('../lib/rules.js')).RULE -->.".into())
        .check()
        .fails_with("a value in prose cannot import");
}

#[test]
fn an_edit_can_change_an_import() {
    let lesson = block("js run", "import { play } from '../lib/game.js';\nconsole.log(play({ x: 2 }));")
        + &block("diff try file=../lib/rules.js", "-export const RULE = 10;\n+export const RULE = 7;")
        + &block("output", "loaded\n14");
    with_library(lesson).without_node().check().passes();
}

#[test]
fn files_outside_the_root_are_refused_until_the_root_is_widened() {
    let sandbox = Sandbox::new()
        .with("site/lessons/a.md", block("rust file=../../main.rs", "fn main() {}"))
        .with("main.rs", "fn main() {}");
    sandbox.run(&["check", "site/lessons"]).fails_with("outside the project");
    sandbox.write("site/lessons/tickbook.toml", "root = '../..'");
    sandbox.run(&["check", "site/lessons"]).passes();
    sandbox.run(&["check", "site/lessons/a.md"]).passes();
}
