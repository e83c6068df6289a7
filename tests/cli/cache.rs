//! The cache never gives a stale pass.

use std::fs;

use crate::sandbox::{Sandbox, block, files};

fn course() -> Sandbox {
    let lesson = block(
        "js run use=\"used.js own\"",
        "import { a } from './a.js';\nconsole.log(a + used + own, 'x'.repeat(99).length);",
    ) + &block("output", "6 99")
        + &block("js setup name=own", "const own = 3;");
    let sandbox = Sandbox::lesson(lesson)
        .with("lessons/a.js", "export { b as a } from './b.js';")
        .with("lessons/b.js", "export const b = 1;");
    sandbox
        .with("lessons/used.js", "const used = 2;")
        .with("lessons/tickbook.toml", "limits.output_mb = 1")
        .without_node()
}

fn cache_file(sandbox: &Sandbox) -> std::path::PathBuf {
    let cached = files(&sandbox.path("../cache"));
    assert_eq!(cached.len(), 1);
    sandbox.path("../cache").join(&cached[0].0)
}

#[test]
fn a_change_to_anything_that_a_program_rests_on_is_seen() {
    for (file, old, new) in [
        ("a.md", "a + used", "a - used"),
        ("a.md", "own = 3", "own = 4"),
        ("a.md", "6 99", "7 99"),
        ("b.js", "1", "2"),
        ("used.js", "2", "3"),
        ("tickbook.toml", "= 1", "= 0.000001"),
    ] {
        let sandbox = course();
        sandbox.check().passes();
        sandbox.edit(&format!("lessons/{file}"), old, new);
        sandbox.check().exits(1);
    }
}

#[test]
fn a_second_run_uses_the_cache_and_no_cache_ignores_it() {
    let sandbox = course();
    sandbox.run(&["check", "--no-cache"]).passes();
    assert!(!sandbox.path("../cache").exists());
    sandbox.check().passes();
    // Anything that had to be run would be written.
    let written = || cache_file(&sandbox).metadata().unwrap().modified().unwrap();
    let first = written();
    sandbox.check().passes();
    assert_eq!(written(), first);
}

#[test]
fn a_damaged_cache_is_ignored() {
    let sandbox = course();
    sandbox.check().passes();
    let good = fs::read_to_string(cache_file(&sandbox)).unwrap();
    assert!(good.contains("6 99"));
    sandbox.edit("lessons/a.md", "6 99", "7 99");
    for damaged in
        [good.replace("6 99", "7 99").as_bytes(), &good.as_bytes()[..good.len() / 2], b"", b"\xff\x00"]
    {
        fs::write(cache_file(&sandbox), damaged).unwrap();
        sandbox.check().fails_with("+ 6 99");
    }
}

#[test]
fn what_node_decided_is_remembered_under_its_version() {
    let lesson = block("js run", "console.log(typeof URL)")
        + &block("js run", "let sum = 0; for (let i = 0; i < 1e6; i++) sum += i; console.log(sum)");
    let sandbox = Sandbox::lesson(lesson).with_node_that("");
    sandbox.check().passes().says("1 decided by Node");
    let written = || cache_file(&sandbox).metadata().unwrap().modified().unwrap();
    let first = written();
    sandbox.check().passes().says("1 decided by Node");
    assert_eq!(written(), first);

    let upgraded = "Object.defineProperty(process, 'version', { value: 'v99.0.0' });";
    sandbox.write("../bin/first.cjs", upgraded);
    sandbox.check().passes();
    assert_ne!(written(), first);
    sandbox.without_node().check().fails_with("Node is not installed");
}

#[test]
fn runs_at_once_are_safe() {
    let sandbox = course();
    std::thread::scope(|scope| drop([(); 6].map(|()| scope.spawn(|| sandbox.check().passes()))));
    cache_file(&sandbox);
    sandbox.check().passes();
}
