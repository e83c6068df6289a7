//! A translation costs a few pages, and every address of its folder still works.

use crate::sandbox::Sandbox;

#[test]
fn only_the_pages_next_to_a_translation_are_copied() {
    let lesson =
        |sandbox: Sandbox, n| sandbox.with(&format!("lessons/u/{n}.md"), format!("# Title\nProse-{n}"));
    let sandbox = (1..=6).fold(Sandbox::new(), lesson).with("lessons/u/3.es.md", "# Título\nProsa");
    sandbox.run(&["build"]).passes();
    let entries = sandbox.read("dist/tickbook/entries.es.js");
    for n in [2, 4] {
        let (page, prose) = (sandbox.read(&format!("dist/u/{n}.es.html")), format!("Prose-{n}"));
        assert!(page.contains(&prose) && page.contains("class=\"notice\"") && entries.contains(&prose));
    }
    for n in [1, 5, 6] {
        let page = sandbox.read(&format!("dist/u/{n}.es.html"));
        assert!(page.contains(&format!("url={n}.html\"")) && !page.contains("Prose"), "{page}");
        assert!(!entries.contains(&format!("Prose-{n}")));
        assert!(
            sandbox.read(&format!("dist/u/{n}.html")).contains("href=\"../u/index.es.html\" hreflang=\"es\"")
        );
    }
    assert!(entries.contains("Prosa") && !entries.contains("Prose-3"));
}
