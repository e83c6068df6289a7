//! Every step can be reached, and every footnote is the one that was meant.

use crate::sandbox::Sandbox;

#[test]
fn a_heading_without_letters_has_an_id_and_the_others_keep_theirs() {
    let sandbox = Sandbox::lesson("# T\n## Heading\n## `??`\n## 🎉\n## Heading\n");
    sandbox.run(&["build"]).passes();
    let page = sandbox.read("dist/a.html");
    for id in ["heading", "heading.0", "-1", "heading-1"] {
        assert!(
            page.contains(&format!("data-step=\"{id}\"")) && page.contains(&format!("<h2 id=\"{id}\">")),
            "{id}"
        );
    }
}

#[test]
fn an_id_that_leads_elsewhere_is_an_error() {
    for text in
        ["## A {#b}\n\n## B", "## B\n\n## A {#b}", "## A\n<a id=b></a>\n## B", "## A {#b}\n\n### C {#b}"]
    {
        Sandbox::lesson(text).check().fails_with("`#b` would not lead to this heading").says("a.md:3:");
    }
    Sandbox::lesson("<a id=a></a>\n\n## A\n\n## <a id=b></a>B").check().passes();
    for text in ["## A {#page.data}", "<p id=\"note.1\">", "## A {#part.0.html}"] {
        Sandbox::lesson(text).check().fails_with("the page keeps the ids that start with");
    }
}

#[test]
fn a_footnote_is_defined_once() {
    let lesson = "## One\n\nA[^n]\n\n[^n]: First.\n\n## Two\n\nB[^N]\n\n[^N]: Second.\n";
    Sandbox::lesson(lesson).check().fails_with("`[^N]` is defined twice").says("a.md:11:");
}

#[test]
fn a_footnote_can_be_defined_in_a_quiz() {
    let sandbox = Sandbox::lesson("> [!QUIZ]\n> Why?[^n]\n>\n> - [x] a\n> - [ ] b\n>\n> [^n]: Because.\n");
    sandbox.run(&["build"]).passes();
    assert!(sandbox.read("dist/a.html").contains("value=\"1\"><p>Because."));
}
