//! Links, anchors and images.

use crate::sandbox::{Run, Sandbox};

fn course(text: &str) -> Sandbox {
    Sandbox::lesson(text)
        .with("lessons/unit/README.md", "# Unit")
        .with(
            "lessons/unit/b c.md",
            "# Title\n## What's `x`?\n## Again\n## Again\n## Again 2\n## Again\n### Deep {#own}\n<a id=\"raw\"></a>",
        )
        .with("lessons/map.png", "")
        .with("lessons/soon.md", "+++\ndraft = true\n+++")
}

fn check(text: &str) -> Run {
    course(text).check()
}

#[test]
fn links_as_github_and_books_write_them_lead_to_pages() {
    let links = [
        ("unit/b%20c.md#whats-x", "unit/b%20c.html#whats-x"),
        ("<./unit/b c.md#again-1>", "unit/b%20c.html#again-1"),
        ("unit/b%20c.md#again-3", "unit/b%20c.html#again-3"),
        ("unit/b%20c.html#own", "unit/b%20c.html#own"),
        ("/lessons/unit/b%20c.md#raw", "unit/b%20c.html#raw"),
        ("unit/README.md#unit", "unit/index.html#unit"),
        ("unit/", "unit/index.html"),
        ("map.png?raw=1", "map.png?raw=1"),
        ("https://example.org/x.md", "https://example.org/x.md"),
    ];
    let text: String = links.iter().map(|(written, _)| format!("[x]({written})\n")).collect();
    let sandbox =
        course(&(text + "<a@example.org> <a href='unit/b c.md#title'>x</a> <!-- <img src=\"gone.png\"> -->"));
    sandbox.run(&["build"]).passes();
    let page = sandbox.read("dist/a.html");
    for (_, url) in links {
        assert!(page.contains(&format!("href=\"{url}\"")), "{url}");
    }
    assert!(page.contains("href='unit/b%20c.html#title'"));
}

#[test]
fn what_is_dead_is_an_error_that_suggests_the_fix() {
    check("[x](unit/b%20d.md)").fails_with("did you mean `b c.md`?");
    check("[x](unit/b%20c.md#what-x)").fails_with("did you mean `whats-x`?");
    check("## Here\n[x](#Here)").fails_with("did you mean `here`?");
    check("![x](mpa.png)").fails_with("did you mean `map.png`?");
    check("<p>\n<img src=\"gone.png\">\n</p>").fails_with("a.md:2:");
    check("[x](soon.md)").fails_with("is a draft");
    check("[x](../../cache)").fails_with("outside the project");
    course("[x](pictures)").with("lessons/pictures/a.png", "").check().fails_with("has no lessons");
}

#[test]
fn courses_are_listed_in_the_order_in_which_the_introduction_links_to_them() {
    let sandbox = Sandbox::new().with("lessons/index.md", "Start with [this](c/1.md), then [that](b/).");
    for course in ["a", "b", "c"] {
        sandbox.write(&format!("lessons/{course}/index.md"), format!("# Course-{course}"));
    }
    sandbox.write("lessons/c/1.md", "");
    sandbox.run(&["build"]).passes();
    let index = sandbox.read("dist/index.html");
    assert!(["Course-c", "Course-b", "Course-a"].map(|title| index.find(title).unwrap()).is_sorted());
}

#[test]
fn a_scheme_leads_to_another_site_unless_it_is_the_authors_disk() {
    check("[a](view-source:https://example.org/) [b](web+app:x) [c](ms-settings:display)").passes();
    for path in [r"C:\Users\me\a.png", "d:/a.png", "file:///home/me/a.png", "FILE://server/a.png"] {
        check(&format!("![x]({path})")).fails_with("on your own computer");
        check(&format!("<img src=\"{path}\">")).fails_with("on your own computer");
    }
}

#[test]
fn letter_case_counts_on_every_disk() {
    check("![x](Map.png)").fails_with("wrong letter case; did you mean `map.png`?");
    check("[x](Unit/README.md)").fails_with("wrong letter case; did you mean `unit`?");
    check("```text file=MAP.png\n```").fails_with("wrong letter case");
}

#[test]
fn a_slip_at_either_end_of_a_name_is_found_among_many() {
    let sandbox = Sandbox::lesson("[a](zesson-150.png) [b](lesson-150.pgn) [c](#xart-150) [d](#part-150x)");
    (0..300).for_each(|n| sandbox.write(&format!("lessons/lesson-{n}.png"), ""));
    sandbox.write(
        "lessons/a.md",
        (0..300).fold(sandbox.read("lessons/a.md"), |text, n| format!("{text}\n## Part {n}")),
    );
    let errors = sandbox.check().exits(1).stderr;
    assert_eq!(
        ["mean `lesson-150.png`?", "mean `part-150`?"].map(|hint| errors.matches(hint).count()),
        [2, 2]
    );
}
