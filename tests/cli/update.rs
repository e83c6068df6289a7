//! `update` changes what it must and no other byte.

use crate::sandbox::{Sandbox, block};

/// Updates a lesson, and makes sure that the result holds and that a second run leaves it alone.
#[track_caller]
fn updated(sandbox: Sandbox) -> String {
    sandbox.run(&["update"]).passes();
    let text = sandbox.read("lessons/a.md");
    sandbox.check().passes();
    assert!(!sandbox.run(&["update"]).passes().stderr.contains("Updated"));
    assert_eq!(sandbox.read("lessons/a.md"), text);
    text
}

#[track_caller]
fn becomes(before: &str, after: &str) {
    assert_eq!(updated(Sandbox::lesson(before).without_node()), after);
}

#[test]
fn the_byte_order_mark_and_line_endings_stay() {
    let before = "\u{feff}# T  \n```js run\nconsole.log(1, '\\n2')\n```\n\n~~~ output \nold\n~~~~  \n\n```js run\nconsole.log(3)\n```";
    let after = before.replace("old", "1\n2") + "\n\n```output\n3\n```";
    for ending in ["\n", "\r\n", "\r"] {
        becomes(&before.replace('\n', ending), &after.replace('\n', ending));
    }
}

#[test]
fn list_and_quote_prefixes_stay() {
    becomes(
        "> 1. ```js run\n>    console.log(' a\\n\\n\\tb')\n>    ```\n> 2. Next\n",
        "> 1. ```js run\n>    console.log(' a\\n\\n\\tb')\n>    ```\n>\n>    ```output\n>     a\n>\n>    \tb\n>    ```\n> 2. Next\n",
    );
    becomes(
        ">```js run\n>console.log(' a')\n>```\n>```output\n>```\n",
        ">```js run\n>console.log(' a')\n>```\n>```output\n>  a\n>```\n",
    );
    becomes(
        "- a\n\n\t```js run\n\tconsole.log(1)\n\t```\n",
        "- a\n\n\t```js run\n\tconsole.log(1)\n\t```\n\n\t```output\n\t1\n\t```\n",
    );
}

#[test]
fn a_fence_grows_around_backticks() {
    let program = block("js run", "console.log('`'.repeat(3) + 'output\\n')");
    becomes(
        &(program.clone() + &block("output", "")),
        &(program.clone() + "````output\n```output\n\n````\n\n"),
    );
    becomes(&program, &(program.clone() + "````output\n```output\n\n````\n\n"));
}

#[test]
fn a_sample_stays_and_silence_needs_no_block() {
    let text = block("js run varies", "console.log(Math.random())")
        + &block("output", "0.5")
        + &block("js run", "1");
    becomes(&text, &text);
}

#[test]
fn an_include_and_all_that_follows_from_it_change_in_one_run() {
    let lesson = |code, output, value| {
        block("js run file=x.js#part", code)
            + &block("output", output)
            + &format!("It is {value}<!--= n -->.\n")
    };
    let sandbox = Sandbox::lesson(lesson("", "old", "1,000"));
    sandbox.write(
        "lessons/x.js",
        "{\r\n  // #region part\r\n  const n = 1234567;\r\n  console.log(n);\r\n  // #endregion\r\n}",
    );
    assert_eq!(updated(sandbox), lesson("const n = 1234567;\nconsole.log(n);", "1234567", "1,234,567"));
}

#[test]
fn a_new_value_reads_back_as_itself() {
    becomes(
        "a<!--= 'b c' --> `x`<!--= '`' --> 1<!--= -0.5 -->",
        "`b c`<!--= 'b c' --> `` ` ``<!--= '`' --> -0.5<!--= -0.5 -->",
    );
}

#[test]
fn a_bar_in_a_value_does_not_split_its_table_cell() {
    let lesson =
        |cell, prose| format!("| a |\n|---|\n| `{cell}`<!--= 'a\\x7cb' --> |\n\n`{prose}`<!--= 'a|b' -->");
    becomes(&lesson("x", "x"), &lesson(r"a\|b", "a|b"));
}

#[test]
fn the_end_of_a_number_is_never_taken_for_all_of_it() {
    becomes(
        ".5<!--= 5 --> –5<!--= 5 --> .5<!--= 0.5 --> 3–5<!--= 5 -->",
        "5<!--= 5 --> 5<!--= 5 --> .5<!--= 0.5 --> 3–5<!--= 5 -->",
    );
    for lesson in ["0,5<!--= 0.5 -->", "1.2.3<!--= 2.3 -->", "1\u{a0}993<!--= 993 -->"] {
        let sandbox = Sandbox::lesson(lesson);
        sandbox.run(&["update"]).fails_with("only the end of a number");
        assert_eq!(sandbox.read("lessons/a.md"), lesson);
    }
}

#[test]
fn each_changed_sentence_is_listed() {
    let run =
        Sandbox::lesson("First. Rosa wins\nwith **1**<!--= 2 --> point. Last.").run(&["update"]).passes();
    run.says("line 2: 1 is now 2; reread: Rosa wins with **2** point.\n");
}

#[test]
fn what_can_be_mended_is_even_if_the_rest_cannot() {
    let sandbox = Sandbox::lesson(block("js run", "null.x") + &block("js run", "console.log(1)"));
    sandbox.run(&["update"]).fails_with("TypeError");
    assert!(sandbox.read("lessons/a.md").ends_with(&block("output", "1")));
}

#[test]
fn nothing_is_written_for_a_program_that_fails_parity() {
    let sandbox = Sandbox::copy_of("tests/fixtures/example");
    sandbox.edit("lessons/game/trail.js", "move.x >= this.cols", "move.x > this.cols");
    sandbox.edit("lessons/01-head-on.md", ".ax.xb.", "wrong");
    sandbox.run(&["update"]).exits(1);
    assert!(sandbox.read("lessons/01-head-on.md").contains("wrong"));
}

#[test]
fn a_file_that_changes_meanwhile_is_left_alone() {
    // The reference is the author, saving at the worst moment.
    let author = "require('fs').appendFileSync('a.md', 'saved'); console.log('{\"ok\":2}')";
    let sandbox = Sandbox::lesson("1<!--= reference('author.save') -->\n")
        .with("lessons/save.cjs", author)
        .with("lessons/tickbook.toml", "references.author.command = ['node', 'save.cjs']");
    sandbox.run(&["update"]).exits(2).says("changed while it was being checked");
    assert_eq!(sandbox.read("lessons/a.md"), "1<!--= reference('author.save') -->\nsaved");
}

#[cfg(unix)]
#[test]
fn a_symlink_stays_one_and_permissions_stay() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let sandbox = Sandbox::new().with("real.md", "1<!--= 2 -->").with("lessons/b.md", "");
    std::fs::set_permissions(sandbox.path("real.md"), PermissionsExt::from_mode(0o664)).unwrap();
    symlink("../real.md", sandbox.path("lessons/a.md")).unwrap();
    sandbox.run(&["update"]).passes();
    assert_eq!(sandbox.read("real.md"), "2<!--= 2 -->");
    assert!(sandbox.path("lessons/a.md").is_symlink());
    assert_eq!(sandbox.path("real.md").metadata().unwrap().permissions().mode() & 0o777, 0o664);
}
