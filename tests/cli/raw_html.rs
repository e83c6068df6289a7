//! Raw HTML is read as a browser reads it, and cannot break the page around it.

use crate::sandbox::{Sandbox, block};

#[track_caller]
fn page(sandbox: &Sandbox) -> String {
    sandbox.run(&["build"]).passes();
    sandbox.read("dist/a.html")
}

#[test]
fn what_would_break_the_page_is_an_error_on_its_line() {
    for (text, message) in [
        ("in a <script> tag", "this `<script>` is not closed"),
        ("<script>\nlet a;", "this `<script>` is not closed"),
        ("<style>\np { color: red }", "this `<style>` is not closed"),
        ("a <textarea> holds text", "this `<textarea>` is not closed"),
        ("<iframe src=\"https://example.org\"/>", "this `<iframe>` is not closed"),
        ("the <title> of a page", "`<title>` would change the whole page"),
        ("<title>Mine</title>", "`<title>` would change the whole page"),
        ("<base href=\"https://example.org\">", "`<base>` would change the whole page"),
        ("<plaintext>", "`<plaintext>` would change the whole page"),
        ("It gives a Promise<number>.", "this `<number>` is not closed"),
        ("<table><tr><td>Promise<number></td></table>", "this `<number>` is not closed"),
        ("Each item is a <li> element.", "this `<li>` is not closed"),
        ("<a name=\"here\"/>", "this `<a>` is not closed"),
        ("<!-- to do", "this comment is not closed"),
        ("<!-- to do\n\nSo 4<!--= 5 -->", "this comment is not closed"),
        ("<div title=\"a>", "this tag is not closed"),
        ("</div>", "this `</div>` has no `<div>` to close"),
        ("text </main> text", "this `</main>` has no `<main>` to close"),
        ("- <details>\n- b", "before the end of its list item"),
        ("> [!QUIZ]\n> <div>\n>\n> - [x] a\n> - [ ] b\n>\n> </div>", "must be closed before the answers"),
    ] {
        Sandbox::lesson(format!("## One\n\n{text}\n\n## Two\n\nMore.\n"))
            .check()
            .fails_with(message)
            .says("a.md:3:");
    }
}

#[test]
fn an_element_cannot_span_steps() {
    let run = Sandbox::lesson("## One\n\n<details>\n\n## Two\n\n</details>\n").check().exits(1);
    run.says("write `</details>` before the end of its step").says("a.md:3:").says("a.md:7:");
}

#[test]
fn valid_html_is_published_as_it_is_written() {
    for html in [
        "<ul><li>One<li><p>Two<ol><li>Three</ol></ul>",
        "<table><thead><tr><th>A<tbody><tr><td>1<td>2<tr><td>3</table>",
        "<dl><dt>A<dd>B</dl><select><optgroup><option>A<option>B</select>",
        "<P ALIGN=center>One<br/>two<br></br><hr>",
        "A <svg><title>Dot</title><circle r=\"1\"/></svg> dot",
        "<svg>\n<style><![CDATA[ a > b { fill: red } ]]></style>\n<path/>\n</svg>",
        "<script>if (a < b) write(\"</div><img src='x.png'>\");</script>",
        "<textarea><div></textarea>",
        "<div title=\"a > </div>\">é &amp; &copy 2 < 3</div>",
        "<my-element></my-element>",
        "<p>Write href=\"page.html\" in the tag.</p>",
        "<pre>\nconst src = 'x';\n```output\n</pre>",
        "<!-- ==== Part </div> ==== -->",
    ] {
        assert!(page(&Sandbox::lesson(html)).contains(html), "{html}");
    }
}

#[test]
fn an_element_can_hold_markdown_and_the_work_starts_after_it() {
    let text = "<div align=center>\n\n# Title\n\n</div>\n\n> <details>\n> <summary>More</summary>\n>\n> *Text*</details>\n\n";
    let page = page(&Sandbox::lesson(format!("{text}<!-- <div> -->\n\n{}", block("js run", "1"))));
    assert!(page.contains("<em>Text</em></details>") && page.contains("class=\"work\""));
}

#[test]
fn every_kind_of_url_is_checked_and_published() {
    for html in [
        "<img src=URL>",
        "<A HREF = URL>x</A>",
        "<img srcset=\"data:image/png;base64,AA 1x,URL 2x\">",
        "<picture><source srcset=\"URL, https://example.org/a.png 2x\"></picture>",
        "<video poster=' URL '></video>",
        "<object data=\"URL\"></object>",
        "<svg><image xlink:href=\"URL\"/></svg>",
        "<div style=\"background: url(URL)\"></div>",
        "<style>\n/* url(no.png) */ @media print { a { content: 'no.png'; background: url('URL') } }\n</style>",
        "<noscript><img src=\"URL\"></noscript>",
    ] {
        let sandbox = Sandbox::lesson(html.replace("URL", "../a.svg"));
        sandbox.check().fails_with("dead link: `a.svg` does not exist");
        sandbox.write("a.svg", "picture");
        let page = page(&sandbox).replace("./_files", "_files");
        assert!(page.contains(&html.replace("URL", "_files/a.svg")), "{html}");
        assert_eq!(sandbox.read("dist/_files/a.svg"), "picture");
    }
}

#[test]
fn character_references_in_a_url_are_read() {
    let html = "<a href=\"b.md?x=1&amp;y=2\" style=\"background: url(&quot;a&amp;b.png&quot;)\">x</a>";
    let page = page(&Sandbox::lesson(html).with("lessons/b.md", "").with("lessons/a&b.png", ""));
    assert!(page.contains("href=\"b.html?x=1&amp;y=2\" style=\"background: url(&quot;a%26b.png&quot;)\""));
}

#[test]
fn search_has_the_text_of_html_and_not_its_code() {
    let sandbox =
        Sandbox::lesson("<table><tr><td>Fish &amp; <b>ch</b>ips<td>Peas</table><script>secret()</script>");
    page(&sandbox);
    let entries = sandbox.read("dist/tickbook/entries.js");
    assert!(entries.contains("Fish & chips Peas") && !entries.contains("secret"), "{entries}");
}
