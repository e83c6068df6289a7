//! Files as people really save them give the same site as clean ones, or a message that names the cause.

use crate::sandbox::{Sandbox, block};

const CLEAN: &str = "---\nunit: One\n---\n\n# Title\n\n## Step\n\n```js run title=a.js seed=1\nconst n = `a\nb`.length;\nconsole.log(n);\n```\n\n\
                     ```output\n3\n```\n\nIt is 3<!--= n -->.\n\n> [!QUIZ]\n> Why?\n>\n> - [x] A\n> - [ ] B\n";

fn page(text: &str) -> String {
    let sandbox = Sandbox::lesson(text).without_node();
    sandbox.run(&["build"]).passes().says("1 compared");
    sandbox.read("dist/a.html")
}

#[test]
fn the_way_a_lesson_is_saved_or_typed_does_not_show() {
    let clean = page(CLEAN);
    for (name, text) in [
        ("BOM", format!("\u{feff}{CLEAN}")),
        ("CRLF", CLEAN.replace('\n', "\r\n")),
        ("CR", CLEAN.replace('\n', "\r")),
        ("no final newline", CLEAN.trim_end().into()),
        ("blank first line", format!("\n{CLEAN}")),
        ("tabs", CLEAN.replace("js run title", "js\trun\ttitle").replace("# ", "#\t")),
        ("tildes", CLEAN.replace("```", "~~~")),
        ("longer fences", CLEAN.replace("```", "`````")),
        (
            "other names",
            CLEAN
                .replace("js run title=a.js ", "JavaScript,run, title=\"a.js\",")
                .replace("output", "Output"),
        ),
        ("setext", CLEAN.replace("## Step", "Step\n---").replace("# Title", "Title\n===")),
        ("TOML", CLEAN.replace("---\nunit: One\n---", "+++\nunit = \"One\"\n+++")),
        ("spaces after markers", CLEAN.replace("---\n", "--- \n").replace("```\n", "```  \n")),
    ] {
        assert!(page(&text) == clean, "{name}");
    }
}

#[test]
fn programs_in_lists_and_quotes_are_checked() {
    let program = block("js run", "console.log(1)") + &block("output", "2");
    for (first, rest) in [("> ", "> "), ("- ", "  "), ("> 10. ", ">     ")] {
        let text = format!("{first}{}", program.trim_end().replace('\n', &format!("\n{rest}")));
        Sandbox::lesson(text).check().fails_with("not what the program prints");
    }
}

#[test]
fn a_block_inside_a_longer_fence_is_only_text() {
    Sandbox::lesson("````markdown\n```js run\nnull.x\n```\n````").check().passes().says("0 programs");
}

#[test]
fn any_name_is_a_lesson_and_an_editors_files_are_not() {
    let sandbox = Sandbox::new();
    for name in ["10-b.MD", "2-a.markdown", "02-¿qué pasa.md", "node.js.md"] {
        sandbox.write(&format!("lessons/{name}"), "No title.");
    }
    for name in [".2-a.md.swp", "2-a.md~", "#2-a.md#", "~$2-a.md", "._2-a.md", "4913"] {
        sandbox.write(&format!("lessons/{name}"), b"\xff");
    }
    sandbox.run(&["build"]).passes().says("4 lessons");
    let index = sandbox.read("dist/index.html");
    assert!(index.find("2-a.html").unwrap() < index.find("10-b.html").unwrap());
    assert!(sandbox.read("dist/02-¿qué pasa.html").contains("<title>02-¿qué pasa"));
}

#[test]
fn markdown_for_other_tools_builds_as_it_is() {
    let text = "---\n\nA rule came first.\n\n---\n# Book\n{{#include x.rs}} {% raw %}\n\n```rust,ignore,no_run\n# fn main() {}\n```\n\n\
                ```js {highlight} showLineNumbers\n(\n```\n\nA note[^1]. [Draft]()\n\n[^1]: Here.\n\n    indented\n";
    let sandbox = Sandbox::lesson(text).with("lessons/SUMMARY.md", "- [Book](./a.md)");
    sandbox.run(&["build"]).passes();
    assert!(
        ["A rule came first.", "{{#include x.rs}} {% raw %}"]
            .iter()
            .all(|text| sandbox.read("dist/a.html").contains(text))
    );
}

#[test]
fn what_cannot_be_read_names_its_cause() {
    Sandbox::lesson(b"caf\xe9").check().fails_with("not UTF-8");
    Sandbox::lesson(b"#\0 \0A\0").check().fails_with("not UTF-8");
    Sandbox::lesson("x".repeat(6 << 20)).check().fails_with("over the size limit of 5 MB");
    Sandbox::lesson("").with("lessons/A.markdown", "").check().fails_with("would both be published as");
    Sandbox::lesson("\n```js run\nconsole.log(1)\n")
        .check()
        .fails_with("this fence is not closed")
        .says("a.md:2:");
    Sandbox::lesson("```js run\nconsole.log(1)\n\n```output\n1\n```")
        .check()
        .fails_with("this fence is not closed");
    Sandbox::lesson("> ```\n> quoted\n\ntext").check().fails_with("this fence is not closed");
    Sandbox::lesson("---\nunit: 1\ntitle: a: b\n---")
        .check()
        .fails_with("front matter cannot be read")
        .says("a.md:3:");
}

#[cfg(unix)]
#[test]
fn symlinks_work_inside_the_project_and_are_named_when_they_cannot() {
    let linked = |target: &str, name: &str| {
        let sandbox =
            Sandbox::lesson("![x](¿x%3F.png)").with("art/x.png", "pixels").with("../outside.md", "secret");
        for (target, name) in [("../art/x.png", "¿x?.png"), ("me@machine.1", ".#a.md"), (target, name)] {
            std::os::unix::fs::symlink(target, sandbox.path("lessons").join(name)).unwrap();
        }
        sandbox
    };
    let good = linked("../art", "art");
    good.run(&["build"]).passes();
    assert_eq!(good.read("dist/¿x?.png"), "pixels");
    linked(".", "again").check().fails_with("makes a cycle");
    linked("b.md", "b.md").check().fails_with("makes a cycle");
    linked("../../outside.md", "b.md").check().fails_with("outside the project");
}

#[test]
fn a_setting_in_the_wrong_form_is_shown_the_right_one() {
    for (setting, form) in [("language = 'Spanish'", "`pt-BR`"), ("limits.seconds = '3'", "without quotes")] {
        Sandbox::lesson("# A").with("lessons/tickbook.toml", setting).check().fails_with(form);
    }
}

#[test]
fn a_path_with_backslashes_works_on_every_system() {
    let lesson = block(r"js file=code\a.js", "1;");
    Sandbox::lesson(lesson).with("lessons/code/a.js", "1;\n").check().passes();
}
