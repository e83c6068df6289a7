//! A runaway program fails its own block, and no child outlives the tool.

use crate::sandbox::{Sandbox, block};

#[test]
fn each_runaway_fails_alone() {
    let nested = format!("console.log({}1{})", "(".repeat(3000), ")".repeat(3000));
    let deeper = format!("await {}1{}", "[".repeat(500_000), "]".repeat(500_000));
    let cases = [
        ("loop", "timeout=0.3", "for (;;) {}", "ran for more than 0.3 s"),
        ("interval", "timeout=0.3", "setInterval(() => {}, 1000)", "ran for more than"),
        (
            "promises",
            "timeout=0.3",
            "const spin = () => void Promise.resolve().then(spin); spin();",
            "ran for more than",
        ),
        ("regex", "timeout=0.3", "/^(a+)+$/.test('a'.repeat(64) + '!')", "ran for more than"),
        (
            "memory",
            "timeout=60",
            "const all = []; for (;;) try { all.push(new Uint8Array(1e6).fill(1)) } catch {}",
            "more than 50 MB",
        ),
        (
            "printing",
            "timeout=60",
            "for (;;) try { console.log('x'.repeat(999)) } catch {}",
            "printed more than 1 MB",
        ),
        ("nested", "", &nested, "Node is not installed to decide"),
        ("deeper", "", &deeper, "nested too deeply"),
        (
            "panic",
            "",
            include_str!("../fixtures/engine-cases/panic-prototype-cache-delete.js"),
            "engines disagree",
        ),
    ];
    let sandbox = Sandbox::lesson(block("js run", "console.log(1)") + &block("output", "2")).without_node();
    sandbox.write("lessons/tickbook.toml", "[limits]\nmemory_mb = 50");
    for (name, attributes, code, _) in cases {
        sandbox.write(
            &format!("lessons/{name}.md"),
            block(&format!("js run {attributes}"), code) + &block("js run", "1"),
        );
    }
    let report = sandbox.run(&["check", "--format", "json"]).exits(1).json();
    let errors = report["diagnostics"].as_array().unwrap();
    assert_eq!(errors.len(), cases.len() + 1, "{report:#}");
    for (name, _, _, message) in cases.into_iter().chain([("a", "", "", "not what the program prints")]) {
        let error = errors.iter().find(|error| error["file"] == format!("lessons/{name}.md")).unwrap();
        assert!(error["message"].as_str().unwrap().contains(message), "{error:#}");
    }
}

#[test]
fn time_in_which_a_program_does_not_run_is_not_counted() {
    let lesson = block("js run timeout=2", "console.log(typeof URL)") + &block("output", "function");
    let stall = "Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 4000);";
    Sandbox::lesson(lesson).with_node_that(stall).check().passes();
}

#[test]
fn node_keeps_the_limits_too() {
    let only_in_node = |attributes, code| {
        let lesson =
            block(&format!("js run {attributes}"), &format!("if (typeof URL === 'function') {code}"));
        Sandbox::lesson(lesson).with("lessons/tickbook.toml", "[limits]\nmemory_mb = 100").check()
    };
    only_in_node("timeout=0.5", "for (;;) {}").fails_with("ran for more than");
    only_in_node("", "for (;;) console.log('x'.repeat(999))").fails_with("printed more than");
    only_in_node("", "for (const all = []; ; ) all.push(new Uint8Array(1e6).fill(1))")
        .fails_with("100 MB of memory");
}

#[cfg(target_os = "linux")]
#[test]
fn no_child_outlives_an_interrupt_or_a_kill() {
    use std::os::unix::process::CommandExt;

    use rustix::process::{Pid, Signal, kill_process, kill_process_group};

    use crate::sandbox::{Running, eventually};

    let sandbox = Sandbox::lesson(block("js run timeout=600", "/^(a+)+$/.test('a'.repeat(64) + '!')"))
        .with("lessons/b.md", block("js run timeout=600", "while (typeof URL === 'function') {}"))
        .with("lessons/c.md", block("js run", "await 1") + "1<!--= reference('stuck.call') -->")
        .with("lessons/tickbook.toml", "references.stuck.command = ['sh', '-c', 'node wait.js; true']")
        .with("lessons/wait.js", "setTimeout(() => {}, 600_000)");
    let project = sandbox.path("").canonicalize().unwrap();
    // Everything that the tool starts works inside the project.
    let running = || -> Vec<String> {
        let processes = std::fs::read_dir("/proc").unwrap().flatten().map(|entry| entry.path());
        let ours = processes.filter(|process| {
            process.join("cwd").read_link().is_ok_and(|folder| folder.starts_with(&project))
        });
        ours.filter_map(|process| std::fs::read_to_string(process.join("cmdline")).ok()).collect()
    };
    // Ctrl+C signals the whole group. TERM stands in for it, since a background job's children ignore INT.
    for whole_group in [true, false] {
        let mut tool = Running(sandbox.command(&["check", "--jobs", "3"]).process_group(0).spawn().unwrap());
        let has = |word| running().iter().any(|command| command.contains(word));
        eventually("all have started", || has("__worker") && has("tickbook-node-") && has("node\0wait.js"));
        let pid = Pid::from_child(&tool.0);
        if whole_group { kill_process_group(pid, Signal::TERM) } else { kill_process(pid, Signal::KILL) }
            .unwrap();
        tool.0.wait().unwrap();
        eventually("all have ended", || running().is_empty());
    }
}
