//! What ordinary hosts need of a site.

use crate::sandbox::Sandbox;

#[test]
fn the_version_of_the_search_entries_changes_when_they_do_and_other_pages_stay() {
    let sandbox = Sandbox::lesson("# A").with("lessons/b.md", "Old");
    let built = |b: &str| {
        sandbox.write("lessons/b.md", b);
        sandbox.run(&["build"]).passes();
        (sandbox.read("dist/tickbook/search-version.js"), sandbox.read("dist/a.html"))
    };
    let (old, new) = (built("Old"), built("New"));
    assert_ne!(old.0, new.0);
    assert_eq!(old.1, new.1);
    assert_ne!(built("# Old").0, built("# New").0);
    assert_eq!(built("*Same*"), built("Same"));
}

#[test]
fn an_introduction_links_through_the_top_of_the_site() {
    let sandbox = Sandbox::new().with("lessons/u/index.md", "[One](1.md) <img src=a.png>");
    let sandbox = sandbox.with("lessons/u/1.md", "").with("lessons/u/a.png", "");
    sandbox.run(&["build"]).passes();
    assert!(
        sandbox.read("dist/u/index.html").contains("<a href=\"../u/1.html\">One</a> <img src=../u/a.png>")
    );
}

#[test]
fn github_pages_is_told_to_serve_every_file_and_the_users_own_marker_stays() {
    let sandbox = Sandbox::lesson("# A").with("own/.nojekyll", "mine");
    for (out, text) in [("dist", ""), ("own", "mine"), ("own", "mine")] {
        sandbox.run(&["build", "--out", out]).passes();
        assert_eq!(sandbox.read(&format!("{out}/.nojekyll")), text);
    }
}
