//! The order of a book, its contents, its old addresses and its page for print.

use regex::Regex;

use crate::sandbox::{Sandbox, block};

/// The pages that Next or Back leads through, from the one at `start` until it comes to the `end`.
fn walk(site: &Sandbox, rel: &str, start: &str, end: &str) -> Vec<String> {
    let link = Regex::new(&format!("rel=\"{rel}\" href=\"(?:\\.\\./)*([^\"]*)\"")).unwrap();
    let onward = |address: &String| {
        let page = site.read(&format!("dist/{address}"));
        Some(link.captures(&page)?[1].to_owned()).filter(|next| next != end)
    };
    std::iter::successors(Some(start.to_owned()), onward).take(500).collect()
}

/// The lines of a course's contents, indented, with `#` before a unit.
fn contents(site: &Sandbox, index: &str) -> Vec<String> {
    let script = site.read(&format!("dist/{index}.contents.js"));
    let rows: Vec<serde_json::Value> =
        serde_json::from_str(script[script.find('[').unwrap()..].trim_end_matches([';', '\n'])).unwrap();
    let line = |row: &serde_json::Value| {
        let indent = " ".repeat(row["depth"].as_u64().unwrap() as usize);
        format!("{indent}{}{}", if row["unit"] == true { "#" } else { "" }, row["title"].as_str().unwrap())
    };
    rows.iter().map(line).collect()
}

fn built(files: &[(&str, &str)]) -> Sandbox {
    let site =
        files.iter().fold(Sandbox::new(), |site, (path, text)| site.with(&format!("lessons/{path}"), text));
    site.run(&["build"]).passes();
    site
}

#[test]
fn a_book_of_120_pages_in_the_layout_of_mdbook_builds_and_reads_in_order() {
    let book = Sandbox::new().with("book.toml", "[book]\ntitle = \"A book\"\n");
    let (mut summary, mut order) = ("# Summary\n\n".to_owned(), Vec::new());
    let figures = format!(
        "$a^2$\n\n{}{}{}",
        block("mermaid", "graph LR\nA-->B"),
        block("sh tab=npm", "a"),
        block("sh tab=yarn", "b")
    );
    // By name, the book would be read backwards.
    for chapter in (1..=12).rev() {
        summary += &format!("- [Chapter {chapter}](ch{chapter}/README.md)\n");
        book.write(&format!("src/ch{chapter}/README.md"), "Text.\n");
        order.push(format!("ch{chapter}/index.html"));
        for section in (1..=9).rev() {
            let path = format!("ch{chapter}/s{section}");
            summary += &format!(
                "{}- [Section {chapter}.{section}](./{path}.md)\n",
                if section == 1 { "    " } else { "  " }
            );
            book.write(
                &format!("src/{path}.md"),
                format!("---\naliases: [/old/{chapter}-{section}.html]\n---\n## Start\n\n{figures}"),
            );
            order.push(format!("{path}.html"));
        }
    }
    book.write("src/SUMMARY.md", summary);
    book.run(&["build", "src", "--out", "dist"]).passes();
    assert_eq!(walk(&book, "next", &order[0], "index.html"), order);
    assert!(book.read("dist/index.html").contains("data-folder=\"\" href=\"ch12/index.html\""));
    order.reverse();
    assert_eq!(walk(&book, "prev", &order[0], "index.html"), order);
    assert_eq!(contents(&book, "index")[8..11], [" Section 12.2", "  Section 12.1", "Chapter 11"]);
    let page = book.read("dist/ch3/s4.html");
    assert!(
        ["<h1>Section 3.4</h1>", "<math", "<svg role=\"img\"", "data-tab=\"yarn\""]
            .iter()
            .all(|part| page.contains(part))
    );
    assert!(book.read("dist/old/3-4.html").contains("url=../ch3/s4.html"));
    assert!(!book.path("dist/SUMMARY.html").exists());
}

#[test]
fn a_summary_gives_units_labels_and_missing_titles_however_it_is_saved() {
    let summary = "# Summary\n\n[Welcome](README.md)\n\n# Part `one`\n\n* [Listed](z.md)\n  * [Bee](my%20b.md#x)\n  * [Later]()\n\
                   * A group\n  * [Secret](draft.md)\n  * [Again](z.md)\n  * [Web](https://example.org)\n\n---\n\n[Appendix](a.md)\n";
    for summary in [summary.to_owned(), format!("\u{feff}{}", summary.replace('\n', " \r\n"))] {
        let site = built(&[
            ("SUMMARY.md", &summary),
            ("README.md", "# Book\n\n[Contents](SUMMARY.md)"),
            ("z.md", "# Own"),
            ("my b.md", "## X"),
            ("a.md", ""),
            ("draft.md", "---\ndraft: true\n---\n"),
            ("left/out.md", "# Left out"),
        ]);
        assert_eq!(
            contents(&site, "index"),
            ["Welcome", "#Part one", "Own", " Bee", " Later", "A group", "#", "Appendix"]
        );
        assert!(site.read("dist/z.html").contains("Lesson 1/3"));
        assert_eq!(walk(&site, "next", "a.html", "index.html"), ["a.html"]);
        assert!(site.read("dist/left/out.html").contains("Left out"));
        assert!(!site.read("dist/index.html").contains("Left out"));
    }
}

#[test]
fn a_mistake_in_a_summary_is_reported_on_its_line() {
    for (line, message) in [
        ("- [B](aa.md)", "did you mean `a.md`?"),
        ("- [B](my b.md)", "write `%20`"),
        ("- [B](b.png)", "this file is not one"),
        ("- [B](../other.md)", "is not in this summary's folder"),
    ] {
        let site = Sandbox::new()
            .with("lessons/c/a.md", "")
            .with("lessons/c/b.png", "")
            .with("lessons/other.md", "");
        site.with("lessons/c/SUMMARY.md", format!("- [A](a.md)\n{line}\n"))
            .check()
            .fails_with(message)
            .says("SUMMARY.md:2");
    }
}

#[test]
fn a_folder_for_each_of_120_lessons_is_one_course() {
    let site = Sandbox::new();
    let address = |number: usize| {
        let (file, page) = if number.is_multiple_of(2) { ("README", "index") } else { ("lesson", "lesson") };
        site.write(
            &format!("lessons/{number}-part/{file}.md"),
            format!("# Part {number}\n\n![A picture](a.png)\n"),
        );
        site.write(&format!("lessons/{number}-part/a.png"), "");
        format!("{number}-part/{page}.html")
    };
    let order: Vec<_> = (1..=120).map(address).collect();
    site.run(&["build"]).passes().says("120 lessons");
    assert_eq!(walk(&site, "next", &order[0], "index.html"), order);
    assert!(site.read("dist/2-part/index.html").contains("Lesson 2/120"));
    assert!(site.read("dist/1-part/index.html").contains("url=lesson.html"));
}

#[test]
fn next_and_back_go_through_chapters_and_stop_at_the_end_of_a_course() {
    let files = ["a/1", "a/2/1", "a/2/2", "a/2/index", "a/3/1", "a/3/2", "a/4", "b/1", "b/2"]
        .map(|name| format!("{name}.md"));
    let site = built(&files.each_ref().map(|file| (&**file, "")));
    let mut order = ["1", "2/index", "2/1", "2/2", "3/1", "3/2", "4"].map(|name| format!("a/{name}.html"));
    assert_eq!(walk(&site, "next", "a/1.html", "a/index.html"), order);
    order.reverse();
    assert_eq!(walk(&site, "prev", "a/4.html", "a/index.html"), order);
    assert_eq!(contents(&site, "a/index"), ["1", "2", " 1", " 2", "3", " 1", " 2", "4"]);
}

#[test]
fn an_alias_leads_on_unless_it_is_taken_or_outside_the_site() {
    let site =
        built(&[("new/a.md", "---\naliases: [old/, b.md]\n---\n"), ("c.md", "---\naliases: d.html\n---\n")]);
    for (alias, url) in [("old/index.html", "../new/a.html"), ("b.html", "new/a.html"), ("d.html", "c.html")]
    {
        assert!(site.read(&format!("dist/{alias}")).contains(&format!("url={url}\"")), "{alias}");
    }
    assert!(site.read("dist/new/a.html").contains("../tickbook/moves.js?"));
    assert!(!built(&[("a.md", "")]).read("dist/a.html").contains("moves.js"));
    for (alias, message) in
        [("C.html", "another page"), ("d.html", "two lessons"), ("../x.html", "not an address")]
    {
        site.write("lessons/e.md", format!("---\ntitle: E\naliases: [{alias}]\n---\n"));
        site.check().fails_with(message).says("e.md:3");
    }
}

#[test]
fn ignored_links_are_left_as_they_are() {
    let settings = "[links]\nignore = [\"/api/*\", \"made.pdf\"]\n";
    let site = built(&[
        ("tickbook.toml", settings),
        ("a.md", "[A](/api/x/y.md#z) <a href=\"made.pdf#page=2\">B</a>"),
    ]);
    assert!(site.read("dist/a.html").contains("href=\"/api/x/y.md#z\""));
    site.with("lessons/a.md", "[A](/apis/x) [B](made-pdf)").check().exits(1).says("Found 2 errors");
}

#[test]
fn a_card_has_its_courses_picture_and_time() {
    let site = built(&[
        ("a/index.md", "---\ncover: art/a.png\n---\n"),
        ("a/art/a.png", ""),
        ("a/1.md", "---\nminutes: 25\n---\n"),
        ("a/2.md", &"A word. ".repeat(600)),
    ]);
    let front = site.read("dist/index.html");
    assert!(
        front.contains("<img src=\"a/art/a.png\" alt=\"\">") && front.contains("2 lessons · 30 min"),
        "{front}"
    );
    site.with("lessons/a/index.md", "---\ncover: gone.png\n---\n").check().fails_with("index.md:2");
}

#[test]
fn the_page_for_print_has_the_whole_course_with_its_links_and_the_solutions_last() {
    let exercise = block("js exercise", "const n = 0;")
        + &block("js solution", "const n = 4242;")
        + &block("js tests", "test('n', () => n > 0);");
    let site = built(&[
        ("c/1.md", &format!("# One\n\n## Same\n\n{exercise}[On](deep/2.md#same) [Out](../other/1.md)\n")),
        (
            "c/deep/2.md",
            "# Two\n\n## Same\n\n![P](p.png)\n\n:::details\nFolded\n:::\n\n```html\n<a id=\"x\" href=\"y\">\n```\n\nLast words.\n",
        ),
        ("c/deep/p.png", ""),
        ("other/1.md", ""),
        ("other/2.md", ""),
    ]);
    let page = site.read("dist/c/index.print.html");
    let parts = [
        "<a href=\"#2\">Two</a>",
        "id=\"1.same\"",
        "href=\"#2.same\"",
        "href=\"../other/1.html\"",
        "id=\"2.same\"",
        "src=\"../c/deep/p.png\"",
        "class=\"callout\" open",
        "Last words.",
        "4242",
    ];
    let places = parts.map(|part| page.find(part).unwrap_or_else(|| panic!("no `{part}` in {page}")));
    assert!(places.is_sorted(), "{places:?}");
}

#[test]
fn the_page_for_print_has_an_imported_file_once() {
    let lesson = block("js run", "import { n } from './kit.js';\nconsole.log(n);");
    let site = built(&[("1.md", &lesson), ("2.md", &lesson), ("kit.js", "export const n = 1;")]);
    assert_eq!(site.read("dist/index.print.html").matches("export const n").count(), 1);
}
