//! A linked page or style sheet is published with the files that it needs.

use crate::sandbox::Sandbox;

fn demo(page: &str) -> Sandbox {
    Sandbox::lesson("[Demo](demo/index.html)").with("lessons/demo/index.html", page)
}

#[test]
fn styles_scripts_and_pages_are_followed_to_their_end() {
    let page = "<link rel=stylesheet href=a.css><script type=module src=main.js></script><a href=more/>More</a>\
                <a href=../a.html>Back</a><script type=module>import './inline.js'; import 'three';</script>";
    let needed = [
        ("a.css", "@import 'b.css';"),
        ("b.css", "@import url(a.css); @font-face { src: url(\"font.woff2?v=1#x\") } a { fill: url(#own) }"),
        ("font.woff2", ""),
        ("main.js", "import './lib.js';"),
        ("lib.js", ""),
        ("inline.js", ""),
        ("more/index.html", "<a href=..>Up</a>"),
    ];
    let sandbox = demo(page).with("lessons/demo/unused.js", "");
    needed.iter().for_each(|(name, text)| sandbox.write(&format!("lessons/demo/{name}"), text));
    sandbox.run(&["build"]).passes();
    for (name, text) in needed {
        assert_eq!(sandbox.read(&format!("dist/demo/{name}")), text);
    }
    assert!(!sandbox.path("dist/demo/unused.js").exists());
}

#[test]
fn a_page_outside_the_lessons_keeps_its_neighbours() {
    let sandbox = Sandbox::lesson("[Demo](../demo/a.html)").with("demo/a.html", "<img src=../art/a.png>");
    sandbox.write("art/a.png", "picture");
    sandbox.run(&["build"]).passes();
    assert_eq!(sandbox.read("dist/_files/art/a.png"), "picture");
}

#[test]
fn a_script_that_is_only_linked_to_publishes_nothing_more() {
    let sandbox = Sandbox::lesson("[Source](main.js)")
        .with("lessons/main.js", "import './private.js';")
        .with("lessons/private.js", "");
    sandbox.run(&["build"]).passes();
    assert!(!sandbox.path("dist/private.js").exists());
}

#[test]
fn a_url_that_would_not_work_in_the_site_is_an_error_in_its_file() {
    demo("\n<script src=gone.js></script>")
        .check()
        .fails_with("does not exist")
        .says("index.html:2:")
        .says("a.md:1:");
    demo("<a href=../a.md>Back</a>").check().fails_with("write `../a.html`");
    demo("<img src=../../a.png>").with("a.png", "").check().fails_with("that file is at `_files/a.png`");
}

#[test]
fn a_page_in_static_may_have_dead_links() {
    let sandbox =
        Sandbox::lesson("[Demo](static/a.html)").with("lessons/static/a.html", "<img src=gone.png>");
    sandbox.run(&["build"]).passes();
    assert_eq!(sandbox.read("dist/static/a.html"), "<img src=gone.png>");
}
