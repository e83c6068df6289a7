//! What was meant as a claim, a link or a secret is never published as plain text.

use crate::sandbox::{Sandbox, block};

#[test]
fn a_fence_that_markdown_does_not_read_is_an_error() {
    let program = block("js run", "console.log(1)");
    for (text, hint) in [
        ("<details><summary>Output</summary>\n```output\n2\n```\n</details>", "put a blank line"),
        ("> <div>\n> ~~~js run\n> null.x\n> ~~~\n> </div>", "put a blank line"),
        ("\n    ```output\n    2\n    ```", "indent it less"),
        ("It prints:\n    ```output\n    2\n    ```", "indent it less"),
    ] {
        Sandbox::lesson(program.clone() + text)
            .check()
            .fails_with("is not checked")
            .says(hint)
            .says("a.md:6:");
    }
    Sandbox::lesson("<!--\n```output\n2\n```\n-->\n\n```js run``` and ```output``` are roles.")
        .check()
        .passes();
}

#[test]
fn a_backtick_in_a_title_is_the_only_error_and_tildes_allow_it() {
    let exercise = block("js exercise", "const n = 0;")
        + &block("js solution", "const n = 2;")
        + "FENCEjs wrong title=\"Use `*`.\"\nconst n = 1;\nFENCE\n\n"
        + "FENCEjs wrong title='One ` too many.'\nconst n = 3;\nFENCE\n\n"
        + &block("js tests", "test('two', () => assert.equal(n, 2));")
        + "> - FENCEtext title=\"`a`\"\n>   a\n>   FENCE\n";
    let run = Sandbox::lesson(exercise.replace("FENCE", "```")).check().exits(1).says("Found 3 errors");
    assert_eq!(run.stderr.matches("has a backtick in its attributes").count(), 3);
    Sandbox::lesson(exercise.replace("FENCE", "~~~")).check().passes();
    Sandbox::lesson("````md\n```js title=\"`a`\"\n```\n````\n\n<!--\n```js title=\"`a`\"\n-->")
        .check()
        .passes();
}

#[test]
fn obsidians_links_and_notes_are_errors() {
    for (text, message) in [
        ("See [[Other note]].", "write `[Other note](Other%20note.md)`"),
        ("[[01-intro#Start|the start]]", "write `[01-intro](01-intro.md)`"),
        ("![[a.png|300]]", "write `![…](a.png)`"),
        ("Public. %%Private.%%", "Obsidian hides a note"),
        ("%%\nPrivate.\n\n- Too\n\n%%", "Obsidian hides a note"),
    ] {
        Sandbox::lesson(text).check().fails_with(message);
    }
}

#[test]
fn arrays_code_and_escapes_are_not_obsidians() {
    let text = "[[1, 2], [3]] [[10]] [[x, y]] [['ab']] [[]] rows[[first]] \\[[Other]] `[[Other]] %%a%%` \
                <code>[[Prototype]]</code> 50%% of 100%% \\%%a\\%% %%%\n\n";
    Sandbox::lesson(text.to_owned() + &block("text", "![[a.png]] %%a%%")).check().passes();
}

#[test]
fn a_draft_is_read_whatever_its_other_keys_are() {
    for front in [
        "---\ndate created: 2024-01-05\ndraft: true\n---",
        "---\n\ndate created: 2024-01-05\ndraft: true\n---",
        "---\n\"date created\": x\ndraft: yes\n---",
        "---\n# A comment\n{ my key: 1, draft: true }\n---",
        "+++\n\"date created\" = 1\ndraft = true\n+++",
    ] {
        let sandbox = Sandbox::lesson(format!("{front}\n# Secret")).with("lessons/b.md", "");
        sandbox.run(&["build"]).passes();
        assert!(!sandbox.path("dist/a.html").exists(), "{front}");
    }
}

#[test]
fn a_draft_that_is_not_read_as_one_is_an_error() {
    for front in [
        "---\nDraft: true\n---",
        "---\ndarft: true\n---",
        "---\ndraft: true\n",
        "----\ndraft: true\n----",
        "<!-- A licence -->\n---\ndraft: true\n---",
        "draft: true\n---",
        "+++\n[extra]\ndraft = true\n+++",
    ] {
        Sandbox::lesson(format!("{front}\n# Secret")).check().fails_with("would be published");
    }
    Sandbox::lesson("---\n\nHere is why:\n\n---\nSet `draft: true`.\n\n```yaml\ndraft: true\n```")
        .check()
        .passes();
}
