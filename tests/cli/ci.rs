//! What a CI job relies on: exit status, reports and shards.

use quick_xml::events::Event;

use crate::sandbox::{Sandbox, block};

/// A lesson whose error quotes text that means something to terminals, XML and workflow runners.
fn hostile() -> Sandbox {
    let code = r"console.log('\n::set-output name=x::1\r\n##[group]100% </failure>]]> \x1b[31m\x01')";
    Sandbox::new()
        .with("lessons/a,b.md", block("js run", code) + &block("output", ""))
        .with("lessons/good.md", "# Good")
}

#[test]
fn the_status_tells_bad_lessons_from_a_tool_that_could_not_work() {
    Sandbox::new().check().exits(2).says("there is no `lessons`");
    Sandbox::new().with("lessons/notes.txt", "").check().exits(2).says("there are no lessons");
    Sandbox::lesson("").without_node().run(&["check", "--node"]).exits(2).says("needs Node");
    Sandbox::lesson("").run(&["check", "--shard", "3/2"]).exits(2);
    Sandbox::lesson("")
        .with("lessons/tickbook.toml", "\ntitel = 'x'")
        .check()
        .fails_with("unknown field `titel`")
        .says("tickbook.toml:2");
}

#[test]
fn json_has_the_counts_and_each_error() {
    let report = hostile().run(&["check", "--format", "json"]).exits(1).json();
    let counts = ["lessons", "programs", "compared", "referenced", "errors"]
        .map(|key| report["summary"][key].as_u64().unwrap());
    assert_eq!(counts, [2, 1, 1, 0, 1]);
    let error = &report["diagnostics"][0];
    assert_eq!(
        (&error["severity"], &error["file"], &error["line"]),
        (&"error".into(), &"lessons/a,b.md".into(), &5.into())
    );
}

#[test]
fn lesson_text_cannot_become_a_workflow_command() {
    let run = hostile().run(&["check", "--format", "github"]).exits(1);
    assert!(run.stdout.starts_with("::error file=lessons/a%2Cb.md,line=5,"));
    assert_eq!(run.stdout.lines().count(), 1);
    assert!(run.stdout.contains("100%25") && !run.stdout.contains("##[") && !run.stderr.contains("::"));
}

#[test]
fn junit_is_well_formed_whatever_lessons_print() {
    let xml = hostile().run(&["check", "--format", "junit"]).exits(1).stdout;
    assert!(
        !xml.contains(['\x1b', '\x01']) && xml.contains(r#" tests="2""#) && xml.contains(r#" failures="1""#)
    );
    let mut reader = quick_xml::Reader::from_str(&xml);
    let events =
        std::iter::from_fn(|| Some(reader.read_event().unwrap()).filter(|event| *event != Event::Eof));
    assert_eq!(events.filter(|event| matches!(event, Event::Start(_))).count(), 4);
}

#[test]
fn junit_gives_each_error_a_name_of_its_own() {
    let run = Sandbox::lesson("[a](x.png) [b](y.png)").run(&["check", "--format", "junit"]).exits(1);
    run.says(r#"name="lessons/a.md:1""#).says(r#"name="lessons/a.md:1 (2)""#).says(r#"line="1""#);
}

#[test]
fn shards_cover_every_lesson_and_error_once() {
    let lesson = |n| format!("[x](gone{n}.md)\n\n{}", block("js run", "null.x"));
    let sandbox =
        (0..7).fold(Sandbox::new(), |sandbox, n| sandbox.with(&format!("lessons/{n}.md"), lesson(n)));
    let errors = |shard| {
        sandbox.run(&["check", "--shard", shard, "--format", "json"]).json()["diagnostics"]
            .as_array()
            .unwrap()
            .clone()
    };
    let mut parts = ["1/3", "2/3", "3/3"].map(errors).concat();
    parts.sort_by_key(|error| error["file"].to_string());
    assert_eq!((parts.len(), parts), (14, errors("1/1")));
}

#[test]
fn plain_node_reports_what_virtual_time_hides() {
    // Node starts a timer's wait when it is set, and this one is set late.
    let code = "setTimeout(() => console.log('a'), 3);\nfor (let i = 0; i < 2e5; i++) [i].join();\nsetTimeout(() => console.log('b'), 1);";
    let sandbox = Sandbox::lesson(block("js run timeout=60", code));
    sandbox.check().passes();
    sandbox.run(&["check", "--node"]).fails_with("Node prints something else");
}

#[test]
fn any_markdown_file_can_be_checked() {
    let sandbox =
        Sandbox::new().with("README.md", "[source](src) [guide](docs/guide.md#setup) 2<!--= 1 + 1 -->");
    sandbox.write("src/main.rs", "");
    sandbox.write("docs/guide.md", "## Setup\n[back](../README.md) [broken](gone.md)");
    sandbox.run(&["check", "README.md"]).passes().says("1 prose value");
    sandbox.run(&["check", "README.md", "docs"]).fails_with("docs/guide.md:2");
}
