//! Web programs where there is no browser. `tests/browser/checker.test.js` has them in one.

use crate::sandbox::{Run, Sandbox, block};

#[test]
fn the_lock_stands_in_until_any_part_or_file_changes() {
    let changes = [
        ("pages.md", "<output>0<", "<output>5<"),
        ("pages.md", "font-weight: bold", "display: none"),
        ("pages.md", "count.value) + 1", "count.value) + 2"),
        ("pages.md", "await click(\"label\");", ""),
        ("pages.md", "Ada\nno", "Ada\nyes"),
        ("plant.json", "fern", "ivy"),
        ("parts/look.css", "3)", "4)"),
        ("parts/double.js", "2", "3"),
    ];
    let summary = Sandbox::copy_of("tests/fixtures/web").run(&["check", "--format", "json"]).passes().json();
    assert_eq!(summary["summary"]["web_programs"], 11);
    assert_eq!(summary["summary"]["programs"], 0);
    for (file, old, new) in changes {
        let sandbox = Sandbox::copy_of("tests/fixtures/web");
        sandbox.edit(&format!("lessons/{file}"), old, new);
        sandbox.check().fails_with("needs Chrome, Chromium or Edge");
    }
}

#[test]
fn the_lock_does_not_hide_a_false_output() {
    let sandbox = Sandbox::copy_of("tests/fixtures/web");
    sandbox.edit("lessons/pages.md", "1\n2\n```", "1\n3\n```");
    sandbox.check().fails_with("this output is not what the program prints");
}

#[test]
fn the_lock_does_not_hide_a_misspelt_browser() {
    let sandbox = Sandbox::copy_of("tests/fixtures/web");
    for command in ["build", "check", "update", "serve"] {
        Run::of(sandbox.command(&[command]).env("TICKBOOK_BROWSER", "chromum"))
            .exits(2)
            .says("TICKBOOK_BROWSER is `chromum`, which is no program");
    }
}

#[test]
fn parts_must_fit_their_program() {
    let page = block("html run", "<p></p>");
    let cases = [
        (block("js run", "") + &block("css part", ""), "`css part` belongs to a web program"),
        (page.clone() + &block("css part", "") + &block("css part", ""), "a part in this language already"),
        (page.clone() + &block("js actions", "") + &block("js actions", ""), "its actions already"),
        (page + &block("js part", "const = 1;"), "a.md:6"),
    ];
    for (lesson, message) in cases {
        Sandbox::lesson(lesson).check().exits(1).says(message);
    }
}

#[test]
fn a_course_without_web_programs_ships_none_of_their_script() {
    let sandbox = Sandbox::lesson(block("js run", ""));
    sandbox.run(&["build"]).passes();
    assert!(sandbox.path("dist/tickbook/editor.js").exists());
    for part in ["web", "markup", "standalone"] {
        assert!(!sandbox.path(&format!("dist/tickbook/{part}.js")).exists(), "{part}");
    }
}
