//! What GitHub and book tools add to Markdown.

use crate::sandbox::{Sandbox, block};

/// Builds a lesson with each kind of line ending.
#[track_caller]
fn assert_renders(lesson: &str, parts: &[&str]) {
    for saved in [lesson.to_owned(), lesson.replace('\n', "\r\n")] {
        let site = Sandbox::lesson(saved);
        site.run(&["build"]).passes();
        let page = site.read("dist/a.html").replace('\n', "");
        for part in parts {
            assert!(page.contains(part), "no `{part}` in {page}");
        }
    }
}

#[test]
fn callouts_have_titles_nest_and_fold() {
    assert_renders(
        "> [!tip] A `title`\n> One.\n\n> [!Note]\n> Two.\n\nText\n::::WARNING[Look *out*]\n- item\n:::details\n## In\n:::\n::::\n\n\
         1. Step\n   ::: danger\n   Three.\n   :::\n\n```\n:::tip\n```\n\n\\:::tip\n\n> [!link](https://example.org)\n",
        &[
            "tip\"><p class=\"label\">A <code>title</code></p><p>One.</p></blockquote>",
            "note\"><p class=\"label\">Note</p><p>Two.</p>",
            "<p>Text</p><blockquote class=\"markdown-alert-warning\"><p class=\"label\">Look <em>out</em></p><ul><li>item</li></ul>",
            "<details class=\"callout\"><summary>Details</summary><h2 id=\"in\">In</h2></details></blockquote>",
            "<p class=\"label\">Caution</p>Three.</blockquote></li>",
            "<span class=\"l\">:::tip</span>",
            "<p>:::tip</p>",
            ">!link</a>",
        ],
    );
}

#[test]
fn a_program_in_a_callout_is_checked() {
    let lesson = format!(":::tip\n{}{}:::\n", block("js run", "console.log(1);"), block("output", "2"));
    let site = Sandbox::lesson(lesson);
    site.check().exits(1);
    site.run(&["update"]).passes();
    assert!(site.read("lessons/a.md").contains("output\n1\n"));
}

#[test]
fn a_mistake_in_a_callout_says_what_to_write() {
    for (lesson, message) in [
        ("> [!WARNNG]\n> A", "did you mean `[!WARNING]`?"),
        ("> [!BANANA] A", "write `[!NOTE]`"),
        (":::tpi\nA\n:::", "did you mean `tip`?"),
        (":::tip\nA", "is not closed"),
        (":::\n", "closes no callout"),
    ] {
        Sandbox::lesson(format!("# A\n\n{lesson}")).check().fails_with(message).says("a.md:3");
    }
}

#[test]
fn listings_that_follow_each_other_are_tabs() {
    let lesson = [block("sh tab=\"a <b>\"", "1"), block("sh tab=c", "2"), block("sh tab=c", "3")].concat();
    let site =
        Sandbox::lesson(format!("{lesson}Text.\n\n::: code-group\n{}:::\n", block("sh [My tab]", "4")));
    site.run(&["build"]).passes();
    let page = site.read("dist/a.html");
    let sets: Vec<_> =
        page.split("card tabbed").skip(1).map(|set| set.matches("data-tab=").count()).collect();
    assert_eq!(sets, [2, 1, 1]);
    assert!(page.contains("data-tab=\"a &lt;b&gt;\"") && page.contains("data-tab=\"My tab\""));
}

#[test]
fn emphasis_needs_no_spaces_in_chinese_or_japanese() {
    assert_renders(
        "**注意：**数组和**提示：**对象\n\nこれは**「配列」**です。*（注）*a、**`x`**と\n\n**Note:**this `**：**数` 2*3*四\n",
        &[
            "<strong>注意：</strong>数组和<strong>提示：</strong>对象",
            "これは<strong>「配列」</strong>です。<em>（注）</em>a、<strong><code>x</code></strong>と",
            "**Note:**this <code>**：**数</code>",
        ],
    );
}

#[test]
fn bare_addresses_are_links_and_shortcodes_are_emoji() {
    assert_renders(
        "See https://example.org/a_b_c?x=1&y=2. (www.example.org) me@example.org :tada: 1:100:2\n\n\
         请看https://example.org/数组。\n\n`https://a.org` <code>https://b.org</code> [https://c.org](https://d.org) node.js lodash@4.17\n",
        &[
            "See <a href=\"https://example.org/a_b_c?x=1&amp;y=2\">",
            "(<a href=\"http://www.example.org\">www.example.org</a>)",
            "<a href=\"mailto:me@example.org\">me@example.org</a> 🎉 1:100:2",
            "\">https://example.org/数组</a>。",
            "<code>https://b.org</code> <a href=\"https://d.org\">https://c.org</a> node.js lodash@4.17",
        ],
    );
}

#[test]
fn a_title_keeps_its_code_and_a_footnote_links_back() {
    assert_renders(
        "# The `<T>` type\n\nA[^x] B[^x]\n\n[^x]: Ex.\n",
        &[
            "The <code>&lt;T&gt;</code> type</h1>",
            "A<sup id=\"note.1.mention\">",
            "B<sup><a",
            "Ex. <a href=\"#note.1.mention\"",
        ],
    );
}

#[test]
fn an_include_reads_the_anchors_of_mdbook_which_may_overlap() {
    let file = "// ANCHOR: all\na\n/* ANCHOR: rest */\nb\n// ANCHOR_END: all\nc\n// ANCHOR_END: rest\n// ANCHOR: open\n";
    let site = Sandbox::lesson(block("rust file=a.rs#all", "a\nb") + &block("rust file=a.rs#rest", "b\nc"))
        .with("lessons/a.rs", file);
    site.check().passes();
    site.with("lessons/a.md", block("rust file=a.rs#open", ""))
        .check()
        .fails_with("has no `ANCHOR_END` for `open`");
}
