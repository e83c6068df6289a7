//! Try-it edits of games, and exercises whose answers become files of a game.

use crate::sandbox::{Sandbox, block};

const STEP: &str = "import { SPEED } from './rules.js';\nexport const step = (x) => x + SPEED; // the secret\nexport default 1;\n";
const STARTER: &str = "export const step = (x) => x;\nexport default 1;";
const GAME: &str = "export default {
  width: 9, height: 9, rate: 9, create: () => ({ x: 0 }), draw() {},
  update(state) { state.x++; },
};";

fn course(info: &str, starter: &str, more: &str) -> Sandbox {
    let tests = block("js tests", "test('moves', () => assert.equal(step(1), 3));");
    Sandbox::new()
        .with("lessons/a.md", format!("# Moving\n\n## Write it\n\n{}{more}{tests}", block(info, starter)))
        .with("lessons/game/step.js", STEP)
        .with("lessons/game/rules.js", "export const SPEED = 2;\n")
}

fn exercise(starter: &str) -> Sandbox {
    course("js exercise becomes=game/step.js", starter, "")
}

#[test]
fn the_file_is_the_solution_and_answers_import_from_its_folder() {
    let sandbox = exercise(&format!("import {{ SPEED }} from './rules.js';\n{STARTER}"));
    sandbox.check().passes();
    sandbox.edit("lessons/game/rules.js", "2", "5");
    sandbox.check().fails_with("the solution fails its test");
}

#[test]
fn a_file_that_no_answer_could_replace_is_an_error() {
    course("js exercise becomes=game/stpe.js", STARTER, "").check().fails_with("did you mean `step.js`?");
    course("ts exercise becomes=game/step.js", STARTER, "").check().fails_with("write `js exercise`");
    course("js exercise becomes=a.md", STARTER, "")
        .check()
        .fails_with("is not a `.js`, `.mjs` or `.ts` file");
    exercise(STARTER).with("lessons/game/step.js", "const step = 1;").check().fails_with("exports nothing");
    course("js exercise becomes=game/step.js", STARTER, &block("js solution", STARTER))
        .check()
        .fails_with("`game/step.js` is the solution of this exercise already");
}

#[test]
fn a_starter_has_the_exports_of_the_file_and_no_other_imports() {
    for starter in ["export const step = (x) => x;", &format!("{STARTER}\nexport const more = 1;")] {
        exercise(starter).check().fails_with("the starter does not export the same names as `game/step.js`");
    }
    exercise(&format!("import './step.js';\n{STARTER}"))
        .check()
        .fails_with("the starter imports `game/step.js`");
    course("js exercise throws becomes=game/step.js", "export const step = (x => x;", "").check().passes();
}

#[test]
fn a_fold_does_not_show_the_file_but_leads_to_its_exercise() {
    let program = block("js run", "import { step } from './game/step.js';\nconsole.log(step(1));");
    let sandbox = exercise(STARTER).with("lessons/b.md", program);
    sandbox.run(&["build", "--out", "out"]).passes();
    let page = sandbox.read("out/b.html");
    let folds = page.split("class=\"folds\"").nth(1).unwrap().split("data-file=\"main\"").next().unwrap();
    assert!(folds.contains("const SPEED = 2") && !folds.contains("the secret"), "{folds}");
    assert!(folds.contains("<a href=\"a.html#write-it\">Moving</a>"), "{folds}");
}

#[test]
fn a_try_it_edit_of_a_game_is_played_too() {
    let check = |info: &str, added: &str| {
        let edit = format!("-  update(state) {{ state.x++; }},\n+  update(state) {{ {added} }},");
        Sandbox::lesson(block("js play", GAME) + &block(info, &edit)).check()
    };
    check("diff try", "state.x--;").passes();
    check("diff try", "state.y.z++;").fails_with("TypeError");
    check("diff try throws", "state.y.z++;").passes();
    check("diff try throws", "state.x--;").fails_with("the game plays without an error");
    check("diff try same", "state.x--;").fails_with("a game has none");
}
