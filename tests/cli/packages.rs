//! Packages, JSON, `fetch` and `node:assert`.

use crate::sandbox::{Sandbox, block, files};

/// A project with packages in the shapes that real ones have.
fn with_packages(code: &str) -> Sandbox {
    let manifest = |name: &str, more: &str| format!(r#"{{ "name": "{name}", "version": "1.0.0", {more} }}"#);
    [
        ("pure/package.json", manifest("pure", r#""sideEffects": false, "exports": { ".": "./index.js", "./one": "./one.js" }"#)),
        ("pure/LICENSE", "Copyright the authors of pure".into()),
        ("pure/index.js", "export { default as one } from './one.js';\nexport * from './even.js';\nexport { loud } from './loud.js';".into()),
        ("pure/one.js", "import old, { twice } from 'old';\nexport default () => ({ twice }).twice(old.half);".into()),
        ("pure/even.js", "import { odd } from './odd.js';\nexport const even = (n) => n === 0 || odd(n - 1);".into()),
        ("pure/odd.js", "import { even } from './even.js';\nexport const odd = (n) => n !== 0 && even(n - 1);".into()),
        ("pure/loud.js", "console.log('loaded');\nexport const loud = 1;".into()),
        ("old/package.json", manifest("old", r#""main": "main""#)),
        ("old/main.js", "try { require('fs') } catch {}\nexports.half = require('./half.json');\nexports.twice = (n) => n * 2;\nexports.env = process.env.NODE_ENV;".into()),
        ("old/half.json", "0.5".into()),
        ("@a/dice/package.json", manifest("@a/dice", r#""type": "module""#)),
        ("@a/dice/index.js", "export const id = Math.random(), born = Date.now(), sides = 6, roll = () => Math.random();".into()),
    ]
    .into_iter()
    .fold(Sandbox::lesson(block("js run", code)), |sandbox, (path, text)| sandbox.with(&format!("node_modules/{path}"), text))
}

#[test]
fn modules_and_commonjs_load_as_far_as_they_are_needed() {
    let code = "import { one, even } from 'pure';\nimport same from 'pure/one';\nimport old, { twice } from 'old';\nconsole.log(one(), even(4), same === one, twice(2), old.env);";
    let sandbox = with_packages(code).without_node();
    sandbox.run(&["update"]).passes();
    assert_eq!(
        sandbox.read("lessons/a.md"),
        block("js run", code) + &block("output", "1 true true 4 development")
    );
    with_packages("import * as all from 'pure';\nObject.keys(all); // => ['even', 'loud', 'one']")
        .check()
        .passes();
}

#[test]
fn a_package_is_published_once_with_its_licence_and_is_not_folded() {
    let sandbox = with_packages("import { one } from 'pure';")
        .with("lessons/b.md", block("js run", "import 'pure/one';"));
    sandbox.run(&["build"]).passes();
    let site = files(&sandbox.path("dist"));
    let with = |text: &str| {
        Vec::from_iter(
            site.iter()
                .filter(|(_, bytes)| String::from_utf8_lossy(bytes).contains(text))
                .map(|(name, _)| &**name),
        )
    };
    assert_eq!(with("n !== 0 && "), ["tickbook/packages/pure-1.0.0.js"]);
    assert_eq!(with("the authors of pure"), ["tickbook/packages/pure-1.0.0.js"]);
    assert!(!sandbox.read("dist/a.html").contains("class=\"fold"));
}

#[test]
fn a_changed_package_is_not_answered_from_the_cache() {
    let sandbox = with_packages("import { one } from 'pure';\none(); // => 1");
    sandbox.check().passes();
    sandbox.write("node_modules/old/half.json", "2");
    sandbox.check().fails_with("the value is `4`");
}

#[test]
fn chance_in_a_loading_package_needs_a_seed_only_if_the_output_shows_it() {
    with_packages("import { sides } from '@a/dice';\nsides; // => 6").check().passes();
    for name in ["id < 0.5", "born"] {
        let code = format!("import {{ id, born }} from '@a/dice';\nconsole.log({name});");
        with_packages(&code).check().fails_with("which a package uses as it loads");
    }
    with_packages("import { roll } from '@a/dice';\nroll();").check().fails_with("this uses `Math.random()`");
}

#[test]
fn an_import_that_fails_says_what_to_do() {
    with_packages("import '@b/c/d';").check().fails_with("run `npm install @b/c`");
    with_packages("import 'pure/even.js';").check().fails_with("does not export that");
    with_packages("import { two } from 'pure';").check().fails_with("has no export named \"two\"");
    with_packages("import 'node:fs';").check().fails_with("it belongs to Node");
}

#[test]
fn json_is_imported_and_course_files_are_fetched() {
    let code = "import a from './a.json' with { type: 'json' };\nimport b from './a.json';\n\
        const read = async (url) => (await fetch(url)).text();\n\
        a === b && a.list; // => [1, 'é']\n\
        await (await fetch('a.json?v=1')).json(); // => { list: [1, 'é'] }\n\
        await read('./data/b.txt'); // => 'one\\ntwo'\n\
        (await fetch('./gone.json')).status; // => 404";
    let sandbox = Sandbox::lesson(block("js run", code))
        .with("lessons/a.json", "\u{feff}{ \"list\": [1, \"é\"] }")
        .with("lessons/data/b.txt", "one\r\ntwo");
    sandbox.run(&["check", "--node"]).passes();
    sandbox.write("lessons/a.json", "{\n  list: 1\n}");
    sandbox.check().fails_with("a.json:2");
    for code in ["fetch('https://example.org/a.json');", "fetch('./a' + '.txt');"] {
        Sandbox::lesson(block("js run", code))
            .check()
            .fails_with("`fetch` can only read a file of the course");
    }
}

#[test]
fn node_assert_is_loose_or_strict_and_node_words_its_messages() {
    let code = "import assert from 'node:assert';\nimport { deepEqual, throws } from 'node:assert/strict';\n\
        assert.equal(1, '1');\nassert.deepEqual({ a: [1] }, { a: ['1'] });\nthrows(() => deepEqual([1], ['1']));";
    Sandbox::lesson(block("js run", code)).without_node().check().passes();
    let fails = "import assert from 'node:assert/strict';\nassert.equal(1, 2);";
    Sandbox::lesson(block("js run", fails)).without_node().check().fails_with("expected 2, got 1");
    Sandbox::lesson(block("js run throws", fails) + &block("output", "Uncaught AssertionError"))
        .check()
        .passes();
    let shown = "import assert from 'node:assert';\ntry { assert.equal(1, 2); } catch (error) {\n  error.message; // => '1 == 2'\n}";
    Sandbox::lesson(block("js run", shown)).check().passes().says("1 decided by Node");
}
