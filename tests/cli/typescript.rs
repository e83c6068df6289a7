//! TypeScript: running it, and checking its types with the `tsc` 6 that `build.rs` installs. The example course has 7.

use crate::sandbox::{Sandbox, block};

#[test]
fn typescript_runs_with_nothing_installed() {
    let code = "import { area, type Shape } from './shapes';\nimport type { Unused } from './types.js';\n\
        enum Way { Up, Down = 'd' }\nnamespace Game { export const size = 3; }\n\
        class Point { z = 0; constructor(public x: number, private y = 2) {} }\n\
        type Pair = [number, number]; // => a tuple\n\
        console.log(Way, new Point(1), area({ side: Game.size } satisfies Shape));";
    let output = "{ '0': 'Up', Up: 0, Down: 'd' } Point { x: 1, y: 2, z: 0 } 9";
    Sandbox::lesson(block("ts run", code) + &block("output", output))
        .with(
            "lessons/shapes.ts",
            "export interface Shape { side: number }\nexport const area = (s: Shape) => s.side ** 2;",
        )
        .with("lessons/types.ts", "export type Unused = 1;")
        .without_node()
        .check()
        .passes();
}

#[test]
fn errors_name_the_authors_lines() {
    let code = "interface A {\n  b?: { c: 1 };\n}\nenum E { X, Y, Z }\nconst a: A = {};\na.b!.c;";
    Sandbox::lesson(block("ts run", code)).check().fails_with("a.md:7:");
    Sandbox::lesson(block("ts run", "1;\nconst a: = 1;")).check().fails_with("a.md:3:");
    let sandbox = Sandbox::lesson(block("js run", "import './b.ts';")).with("lessons/b.ts", code);
    sandbox.check().fails_with("b.ts:6:");
}

#[test]
fn every_role_takes_typescript() {
    let exercise = block("ts setup name=s", "type N = number;")
        + &block("ts exercise use=s", "const f = (n: N): N => 0;")
        + &block("ts solution", "const f = (n: N): N => n + 1;")
        + &block("ts tests", "test('f', (): void => assert.equal(f(1 as N), 2));");
    let play = "export default { width: 1, height: 1, draw(_: unknown, ctx: CanvasRenderingContext2D) { ctx.fill(); } };";
    let others =
        block("ts play", play) + &block("ts widget", "export function mount(element: HTMLElement) {}");
    Sandbox::lesson(exercise + &others + &block("ts run blanks=1 decoys=2", "console.log(1 as number);"))
        .check()
        .passes();
}

#[test]
fn types_are_never_passed_in_silence() {
    let listed = r#"{ "devDependencies": { "typescript": "7" } }"#;
    Sandbox::lesson(block("ts run", "1;"))
        .with("package.json", listed)
        .check()
        .fails_with("`tsc` is not installed");
    Sandbox::lesson(block("ts check", "1;")).check().fails_with("npm install --save-dev typescript");
    Sandbox::lesson(block("ts run", "// @errors: 2322\n1;"))
        .check()
        .fails_with("npm install --save-dev typescript");
    let sandbox = Sandbox::lesson(block("ts run", "1;"));
    sandbox.run(&["build"]).passes();
    assert!(!sandbox.read("dist/a.html").contains("Types checked"));
}

mod with_tsc {
    use super::*;

    /// A project whose `tsc` notes each start in `starts`.
    fn project(lesson: &str) -> Sandbox {
        let tsc = std::path::absolute(concat!(env!("OUT_DIR"), "/tools/node_modules/typescript-6/bin/tsc"))
            .unwrap();
        let sandbox =
            Sandbox::lesson(lesson).with("package.json", r#"{ "devDependencies": { "typescript": "*" } }"#);
        let note = "require('fs').appendFileSync(__dirname + '/../../starts', '.');";
        sandbox.with_shim("node_modules/.bin/tsc", note, &[tsc.to_str().unwrap()])
    }

    #[test]
    fn one_start_checks_every_block() {
        let lesson = block("js run", "let count = 1;\nconst name = 'a';")
            + &block("ts run continue", "interface P { x: number }\nclass C {}\ncount += name.length;")
            + &block(
                "ts check continue",
                "// @errors: 2322\nconst p: P = { x: name };\nconst c: C = new C();",
            )
            + &block(
                "ts run",
                "import assert from 'node:assert';\nimport { n } from './b.ts';\nconst name: number = n;\nassert(name);",
            );
        let sandbox = project(&lesson).with("lessons/b.ts", "export const n = 1;");
        sandbox.write("lessons/unit/b.md", block("ts check", "import { n } from '../b';\nconst name = n;"));
        sandbox.run(&["build"]).passes().says("4 type-checked");
        let page = sandbox.read("dist/a.html");
        assert!(page.contains("Types checked by tsc") && !page.contains("@errors"));
        assert!(page.contains(
            "data-note=\"TS2322: Type &#39;string&#39; is not assignable to type &#39;number&#39;.\""
        ));
        sandbox.check().passes();
        assert_eq!(sandbox.read("starts").len(), 1);

        sandbox.write("lessons/b.ts", "export const n = '1';");
        sandbox.check().fails_with("TS2322").says("a.md:21:");
    }

    #[test]
    fn javascript_that_shares_a_program_with_typescript_needs_no_types() {
        let setups = block("js setup name=js", "const f = (a) => a;")
            + &block("ts setup name=ts", "const n: number = 1;");
        let lesson = setups + &block("ts run use=js", "f(1);") + &block("js run use=ts", "function g(a) {}");
        project(&lesson).check().passes().says("1 type-checked");
    }

    #[test]
    fn the_parts_of_a_chain_are_checked_as_one_file_until_a_name_is_declared_again() {
        let parts = [
            "let list = [1];\nlet late;\nconst text: string | undefined = 'a';\nclass Box { #id = 1; }",
            "list.push(text.length);\nlate = 3;\nconst box = new Box();",
            "// @errors: 2588\nif (false as boolean) text = 'b';",
            "const text = 2;\nlist.push(text);\nconst same: Box = box;",
        ];
        let lesson = |last| {
            block("ts run", parts[0])
                + &String::from_iter(parts[1..].iter().map(|part| block("ts run continue", part)))
                + &block("ts run continue", last)
        };
        project(&lesson("list = [text];")).check().passes();
        project(&lesson("list = [];\nlist.push('c');")).check().fails_with("TS2345").says("list.push('c')");
    }

    #[test]
    fn decorators_are_checked_and_not_run() {
        let code = "const bound = (method: any, _: unknown) => method;\nclass A { @bound go() {} }";
        project(&block("ts check", code)).check().passes();
        project(&block("ts run", code)).check().fails_with("decorators cannot be run");
    }

    #[test]
    fn a_block_must_have_just_the_errors_that_it_lists() {
        let lesson = block("ts check", "// @errors: 2322 2345\nconst a: 1 = 2;")
            + &block("ts check", "// @errors: 1005\nlet a = (1;");
        let sandbox = project(&(lesson + &block("ts run", "function f(a) {}")));
        sandbox.check().exits(1).says("Found 2 errors").says("`@errors` lists 2345").says("TS7006");
    }

    #[test]
    fn a_tsconfig_has_its_say_and_a_broken_one_is_an_error() {
        let sandbox = project(&block("ts run", "function f(a) {}"));
        sandbox.write(
            "tsconfig.json",
            r#"{ /* loose */ "compilerOptions": { "strict": false }, "include": ["src"] }"#,
        );
        sandbox.check().passes();
        sandbox.write("tsconfig.json", r#"{ "compilerOptions": { "stirct": false } }"#);
        sandbox.check().fails_with("`tsc` could not check this block").says("stirct");
    }

    #[test]
    fn the_lock_stands_in_for_tsc_until_an_imported_type_changes() {
        let sandbox = project(&block("ts run", "import type { N } from './n.ts';\nconst n: N = 1;"));
        sandbox.write("lessons/n.ts", "export type N = number;");
        sandbox.run(&["update"]).passes();
        std::fs::remove_dir_all(sandbox.path("node_modules")).unwrap();
        sandbox.check().passes().says("1 recorded");
        sandbox.write("lessons/n.ts", "export type N = string;");
        sandbox.check().fails_with("`tsc` is not installed");
    }
}
