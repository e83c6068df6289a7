//! Other languages, and the lock. The runner here is Node, which every system that runs the tests has. The example
//! course has Python.

use crate::sandbox::{Run, Sandbox, block};

const SETTINGS: &str = "[runners.script]\nfile = \"lesson.cjs\"\ncommand = [\"node\", \"lesson.cjs\"]\n";

fn scripted(lesson: &str) -> Sandbox {
    Sandbox::lesson(lesson).with("lessons/tickbook.toml", SETTINGS)
}

fn prints(word: &str) -> String {
    block("script run", &format!("console.log('{word}')"))
}

#[test]
fn a_runner_gets_an_empty_folder_and_the_input_and_update_writes_both_streams() {
    let list = "fs.writeSync(1, fs.readdirSync('.') + '\\n');";
    let code = format!(
        "const fs = require('fs');\n{list}\nfs.writeSync(2, fs.readFileSync(0));\nfs.writeSync(1, 'done');"
    );
    let program = block("script run", &code) + &block("input", "Ann");
    let sandbox = scripted(&(program + &block("output", "old") + &block("diff try", &format!("-{list}"))));
    sandbox.run(&["update"]).passes();
    let text = sandbox.read("lessons/a.md");
    assert!(
        text.contains("output\nlesson.cjs\nAnn\ndone\n") && text.contains("output\nAnn\ndone\n"),
        "{text}"
    );
    sandbox.run(&["build"]).passes();
    let page = sandbox.read("dist/a.html");
    assert!(
        page.contains("<samp>Ann\ndone</samp>")
            && !page.contains("data-do=\"run\"")
            && !page.contains("data-edit")
    );
}

#[test]
fn rust_is_compiled_and_may_fail_on_purpose() {
    let panics = block(
        "rust run throws",
        "let unused = 1; // There is no fn main().\nprintln!(\"a\");\npanic!(\"no\");",
    );
    let refused = block("rust run throws", "fn main() {\n    let a: u8 = \"\";\n}");
    let sandbox = Sandbox::lesson(panics + &refused);
    sandbox.run(&["update"]).passes();
    let text = sandbox.read("lessons/a.md");
    assert!(text.contains("output\na\nthread 'main' panicked at lesson.rs:3:1:\nno\n```"), "{text}");
    assert!(text.contains("output\nerror[E0308]: mismatched types\n```"), "{text}");
    Sandbox::lesson(block("rust run", "fn main() {\n    let a: u8 = \"\";\n}")).check().fails_with("a.md:3:");
}

#[test]
fn a_runner_that_misbehaves_fails_its_own_block_and_leaves_nothing_running() {
    let leave = |is_detached: bool| {
        format!(
            "const options = {{ stdio: 'ignore', detached: {is_detached} }};
            const child = require('child_process').spawn(process.execPath, ['-e', 'setTimeout(() => {{}}, 6e5)'], options);
            child.unref();
            require('fs').writeFileSync(PID, String(child.pid));"
        )
    };
    for (attributes, code, message) in [
        (
            "",
            "process.exit(3)".into(),
            if cfg!(windows) { "with exit code: 3" } else { "with exit status: 3" },
        ),
        ("throws", "1".into(), "ends without an error"),
        ("", "for (;;) require('fs').writeSync(1, 'y'.repeat(999))".into(), "printed more than 1 MB"),
        ("timeout=0.5", leave(false) + "for (;;);", "ran for more than 0.5 s"),
        // On Windows, Node itself ends a child that is not detached.
        #[cfg(unix)]
        ("", leave(false), "left processes running"),
        // macOS has no way to find a process that has left both its parent and its group.
        #[cfg(not(target_os = "macos"))]
        ("", leave(true), "left processes running"),
    ] {
        let sandbox = scripted("");
        let code = code.replace("PID", &serde_json::json!(sandbox.path("pid")).to_string());
        let lesson =
            block(&format!("script run {attributes}"), &code) + &prints("fine") + &block("output", "fine");
        sandbox.write("lessons/a.md", lesson);
        sandbox.check().fails_with(message);
        if let Ok(pid) = std::fs::read_to_string(sandbox.path("pid")) {
            let (mut system, pid) = (sysinfo::System::new().unwrap(), pid.trim().parse().unwrap());
            system.refresh_processes(sysinfo::ProcessesToUpdate::Some(&[pid]), true);
            assert!(
                system.process(pid).is_none_or(|it| it.status() == sysinfo::ProcessStatus::Zombie),
                "{code}"
            );
        }
    }
}

#[test]
fn a_runner_that_sleeps_for_ever_has_hung() {
    scripted(&block("script run", "setInterval(() => {}, 1000)")).check().fails_with("did nothing for 30 s");
}

#[test]
fn a_role_needs_a_runner_and_a_runner_its_program() {
    Sandbox::lesson(block("ruby run", "puts 1")).check().fails_with("add `[runners.ruby]`");
    Sandbox::lesson(block("python run", "print(1)")).without_node().check().fails_with("needs `python3`");
    scripted("")
        .with("lessons/tickbook.toml", SETTINGS.replacen("lesson.cjs", "../a.cjs", 1))
        .check()
        .fails_with("with no folder");
}

#[test]
fn the_lock_stands_in_for_the_same_code_and_input_only() {
    let lesson = block("script run", "process.stdin.pipe(process.stdout)")
        + &block("input", "1")
        + &block("output", "1");
    let sandbox = scripted(&lesson);
    sandbox.run(&["update"]).passes().says("1 record");
    sandbox.run(&["build", "--out", "with"]).passes();
    let sandbox = sandbox.without_node();
    sandbox.run(&["build"]).passes().says("1 recorded");
    assert_eq!(sandbox.read("dist/a.html"), sandbox.read("with/a.html"));
    for (old, new) in [("stdout)", "stdout);"), ("input\n1", "input\n2")] {
        sandbox.write("lessons/a.md", lesson.replace(old, new));
        sandbox.check().fails_with("needs `node`");
    }
    sandbox.write("lessons/a.md", lesson.replace("output\n1", "output\n2"));
    sandbox.check().fails_with("this output is not what the program prints");
}

#[test]
fn a_record_holds_whichever_line_endings_a_system_prints_and_git_checks_out() {
    let code = "const end = process.env.LINE_END;\nprocess.stdout.write(`a${end}b${end}`);";
    let lesson = block("script run", code) + &block("input", "1\n2") + &block("output", "a\nb");
    let sandbox = scripted(&lesson);
    Run::of(sandbox.command(&["update"]).env("LINE_END", "\n")).passes().says("1 record");
    for file in ["lessons/a.md", "lessons/tickbook.toml", "lessons/tickbook.lock"] {
        sandbox.write(file, sandbox.read(file).replace('\n', "\r\n"));
    }
    Run::of(sandbox.command(&["check", "--no-cache"]).env("LINE_END", "\r\n")).passes();
    sandbox.without_node().check().passes().says("1 recorded");
}

#[test]
fn where_the_program_is_installed_the_lock_is_checked_and_not_trusted() {
    let sandbox = scripted(&(prints("1") + &block("output", "1")));
    sandbox.check().passes();
    sandbox.run(&["update"]).passes();
    sandbox.edit("lessons/tickbook.lock", r#""1\n""#, r#""2\n""#);
    sandbox.check().fails_with("has an outdated record");
    sandbox.write("lessons/tickbook.lock", "");
    sandbox.check().fails_with("has no record");
}

#[test]
fn update_drops_stale_records_and_keeps_those_that_it_cannot_judge() {
    let sandbox = scripted(&prints("one"))
        .with("lessons/b c.md", prints("two"))
        .with("lessons/gone.md", prints("three"));
    sandbox.run(&["update"]).passes();
    let merged =
        format!("<<<<<<< ours\r\n{}=======\r\n", sandbox.read("lessons/tickbook.lock").replace('\n', "\r\n"));
    sandbox.write("lessons/tickbook.lock", merged);
    sandbox.check().passes();

    std::fs::remove_file(sandbox.path("lessons/gone.md")).unwrap();
    sandbox.write("lessons/a.md", prints("four"));
    sandbox.run(&["update", "lessons/a.md"]).passes();
    let lock = sandbox.read("lessons/tickbook.lock");
    // Git needs a line between two changes.
    let summary: Vec<_> = lock
        .trim_end()
        .split("\n\n")
        .map(|line| (line.split(' ').next().unwrap(), line.rsplit(' ').next().unwrap()))
        .collect();
    assert_eq!(summary, [("a.md", r#"{"output":"four\n"}"#), ("b%20c.md", r#"{"output":"two\n"}"#)]);

    let sandbox = sandbox.without_node().with("lessons/a.md", prints("five"));
    sandbox.run(&["update"]).fails_with("needs `node`");
    assert_eq!(sandbox.read("lessons/tickbook.lock"), lock);
}

#[test]
fn the_lock_stands_in_for_node_with_claims_values_and_references() {
    let code = "const text = (7).toLocaleString(); // => '6'\nconsole.log(text);";
    let lesson = block("js run", code)
        + "It is 7<!--= text -->.\n\n"
        + &block("js reference", "console.log(reference('snake-vs.interval', { seconds: 0 }));")
        + &block("js run continue", "console.log(text + 1);");
    let sandbox = Sandbox::lesson(lesson);
    sandbox.run(&["update"]).passes();
    sandbox.run(&["build", "--out", "with"]).passes();
    sandbox.check().passes();
    let sandbox = sandbox.without_node();
    sandbox.run(&["build"]).passes().says("recorded");
    assert_eq!(sandbox.read("dist/a.html"), sandbox.read("with/a.html"));
    sandbox.edit("lessons/a.md", "text + 1", "text + 2");
    sandbox.check().fails_with("Node is not installed to decide");
}
