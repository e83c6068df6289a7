//! Other languages, and the lock. The runner here is `sh`; the example course has Python.
#![cfg(unix)]

use crate::sandbox::{Sandbox, block};

const SH: &str = "[runners.sh]\nfile = \"lesson.sh\"\ncommand = [\"sh\", \"lesson.sh\"]\n";

fn shell(lesson: &str) -> Sandbox {
    Sandbox::lesson(lesson).with("lessons/tickbook.toml", SH)
}

#[test]
fn a_runner_gets_an_empty_folder_and_the_input_and_update_writes_both_streams() {
    let program = block("sh run", "read name\nls\necho $name >&2\necho done") + &block("input", "Ann");
    let sandbox = shell(&(program + &block("output", "old") + &block("diff try", "-ls")));
    sandbox.run(&["update"]).passes();
    let text = sandbox.read("lessons/a.md");
    assert!(
        text.contains("output\nlesson.sh\nAnn\ndone\n") && text.contains("output\nAnn\ndone\n"),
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
    for (info, code, message) in [
        ("sh run", "exit 3", "this block fails, with exit status: 3"),
        ("sh run throws", "true", "ends without an error"),
        ("sh run", "yes", "printed more than 1 MB"),
        ("sh run timeout=0.2", "sleep 600 & echo $! > PID\nwhile :; do :; done", "ran for more than 0.2 s"),
        ("sh run", "sleep 600 & echo $! > PID", "left processes running"),
        #[cfg(target_os = "linux")]
        ("sh run", "setsid sh -c 'echo $$ > PID; exec sleep 600' &", "left processes running"),
    ] {
        let sandbox = shell("");
        let code = code.replace("PID", &sandbox.path("pid").to_string_lossy());
        sandbox.write(
            "lessons/a.md",
            block(info, &code) + &block("sh run", "echo fine") + &block("output", "fine"),
        );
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
    shell(&block("sh run", "while :; do sleep 1; done")).check().fails_with("did nothing for 30 s");
}

#[test]
fn a_role_needs_a_runner_and_a_runner_its_program() {
    Sandbox::lesson(block("ruby run", "puts 1")).check().fails_with("add `[runners.ruby]`");
    Sandbox::lesson(block("python run", "print(1)")).without_node().check().fails_with("needs `python3`");
    shell("")
        .with("lessons/tickbook.toml", SH.replacen("lesson.sh", "../a.sh", 1))
        .check()
        .fails_with("with no folder");
}

#[test]
fn the_lock_stands_in_for_the_same_code_and_input_only() {
    let lesson = block("sh run", "cat") + &block("input", "1") + &block("output", "1");
    let sandbox = shell(&lesson);
    sandbox.run(&["update"]).passes().says("1 record");
    sandbox.run(&["build", "--out", "with"]).passes();
    let sandbox = sandbox.without_node();
    sandbox.run(&["build"]).passes().says("1 recorded");
    assert_eq!(sandbox.read("dist/a.html"), sandbox.read("with/a.html"));
    for (old, new) in [("cat", "cat -"), ("input\n1", "input\n2")] {
        sandbox.write("lessons/a.md", lesson.replace(old, new));
        sandbox.check().fails_with("needs `sh`");
    }
    sandbox.write("lessons/a.md", lesson.replace("output\n1", "output\n2"));
    sandbox.check().fails_with("this output is not what the program prints");
}

#[test]
fn where_the_program_is_installed_the_lock_is_checked_and_not_trusted() {
    let sandbox = shell(&(block("sh run", "echo 1") + &block("output", "1")));
    sandbox.check().passes();
    sandbox.run(&["update"]).passes();
    sandbox.edit("lessons/tickbook.lock", r#""1\n""#, r#""2\n""#);
    sandbox.check().fails_with("has an outdated record");
    sandbox.write("lessons/tickbook.lock", "");
    sandbox.check().fails_with("has no record");
}

#[test]
fn update_drops_stale_records_and_keeps_those_that_it_cannot_judge() {
    let echo = |word: &str| block("sh run", &format!("echo {word}"));
    let sandbox =
        shell(&echo("one")).with("lessons/b c.md", echo("two")).with("lessons/gone.md", echo("three"));
    sandbox.run(&["update"]).passes();
    let merged =
        format!("<<<<<<< ours\r\n{}=======\r\n", sandbox.read("lessons/tickbook.lock").replace('\n', "\r\n"));
    sandbox.write("lessons/tickbook.lock", merged);
    sandbox.check().passes();

    std::fs::remove_file(sandbox.path("lessons/gone.md")).unwrap();
    sandbox.write("lessons/a.md", echo("four"));
    sandbox.run(&["update", "lessons/a.md"]).passes();
    let lock = sandbox.read("lessons/tickbook.lock");
    // Git needs a line between two changes.
    let summary: Vec<_> = lock
        .trim_end()
        .split("\n\n")
        .map(|line| (line.split(' ').next().unwrap(), line.rsplit(' ').next().unwrap()))
        .collect();
    assert_eq!(summary, [("a.md", r#"{"output":"four\n"}"#), ("b%20c.md", r#"{"output":"two\n"}"#)]);

    let sandbox = sandbox.without_node().with("lessons/a.md", echo("five"));
    sandbox.run(&["update"]).fails_with("needs `sh`");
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
