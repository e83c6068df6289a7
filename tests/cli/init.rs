//! The first minute.

use crate::sandbox::{Sandbox, files};

#[test]
fn a_new_project_builds_without_node_or_a_browser() {
    let sandbox = Sandbox::new().without_node();
    sandbox.run(&["init", "demo"]).passes();
    sandbox.run(&["build", "demo/lessons"]).passes().says("2 claims, 1 edit, 1 exercise, 1 prose value");
    assert_eq!(sandbox.read("demo/.gitignore"), "/dist\nnode_modules\n");
    assert!(
        sandbox
            .read("demo/.github/workflows/tickbook.yml")
            .contains(concat!("--version ", env!("CARGO_PKG_VERSION")))
    );
}

#[test]
fn the_starters_instruction_works() {
    let sandbox = Sandbox::new().without_node();
    sandbox.run(&["init", "."]).passes();
    sandbox.edit("lessons/01-first-program.md", "[3, 1, 4]", "[3, 2, 4]");
    sandbox.check().exits(1).says("Found 3 errors");
    sandbox.run(&["update"]).passes();
    sandbox.check().passes();
    assert!(sandbox.read("lessons/01-first-program.md").contains("The total is **9**"));
}

#[test]
fn the_two_lessons_are_all_there_is_to_delete() {
    let sandbox = Sandbox::new().without_node();
    sandbox.run(&["init", "."]).passes();
    for lesson in ["lessons/01-first-program.md", "lessons/02-your-turn.md"] {
        std::fs::remove_file(sandbox.path(lesson)).unwrap();
    }
    let left: Vec<_> = files(&sandbox.path("lessons")).into_iter().map(|(name, _)| name).collect();
    assert_eq!(left, ["index.md", "tickbook.toml"]);
    sandbox.write("lessons/mine.md", "# Mine");
    sandbox.run(&["build"]).passes();
}

#[test]
fn init_overwrites_nothing() {
    let sandbox = Sandbox::new().with(".gitignore", "mine").with("lessons/index.md", "# Mine");
    sandbox.run(&["init", "."]).passes().says("was there already");
    assert_eq!([sandbox.read(".gitignore"), sandbox.read("lessons/index.md")], ["mine", "# Mine"]);
    sandbox.check().passes();
}

#[test]
fn every_command_has_examples_and_completions() {
    let sandbox = Sandbox::new();
    let script = sandbox.run(&["completions", "bash"]).passes().stdout;
    for command in ["build", "check", "update", "serve", "init", "reference"] {
        sandbox.run(&[command, "--help"]).passes().says(&format!("Examples:\n  tickbook {command}"));
        assert!(script.contains(command));
    }
}
