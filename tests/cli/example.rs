//! The example course holds, and each kind of mistake put into it is one clear error.

use crate::sandbox::{Run, Sandbox};

const LESSON: &str = "lessons/01-head-on.md";
const GAME: &str = "lessons/game/trail.js";

fn example() -> Sandbox {
    Sandbox::copy_of("tests/fixtures/example").without_node()
}

fn check_with(file: &str, old: &str, new: &str) -> Run {
    let example = example();
    example.edit(file, old, new);
    example.check()
}

/// Expects a parity error whose scenario has at most this many inputs.
#[track_caller]
fn is_shrunk(run: Run, ticks: usize) -> Run {
    let run =
        run.fails_with("the lesson's game and the `trail` reference disagree at tick").says("the boards:");
    let scenario = run.stderr.lines().find_map(|line| line.split_once("scenario found: ")).unwrap().1;
    let inputs =
        serde_json::from_str::<serde_json::Value>(scenario).unwrap()["inputs"].as_array().unwrap().len();
    assert!(inputs <= ticks, "{scenario}");
    run
}

#[test]
fn the_example_holds_without_node() {
    example()
        .check()
        .passes()
        .says("4 programs run, 4 compared, 1 referenced; 1 edit, 1 exercise, 1 prose value, 200 parity");
}

#[test]
fn the_example_holds_in_plain_node() {
    Sandbox::copy_of("tests/fixtures/example").run(&["check", "--node"]).passes();
}

#[test]
fn parity_catches_dead_snakes_that_keep_blocking() {
    is_shrunk(
        check_with(GAME, "moves.some((other) => other.snake.body", "this.players.some((other) => other.body"),
        4,
    );
}

#[test]
fn parity_catches_a_right_edge_that_is_off_by_one() {
    is_shrunk(check_with(GAME, "move.x >= this.cols", "move.x > this.cols"), 2);
}

#[test]
fn parity_catches_a_tick_that_counts_on_after_the_end() {
    let run = check_with(
        GAME,
        "if (this.over) return;\n    this.tick++;",
        "this.tick++;\n    if (this.over) return;",
    );
    is_shrunk(run, 3).says("in `tick`");
}

#[test]
fn parity_shows_the_line_and_a_scenario_when_the_game_throws() {
    let run = check_with(GAME, "this.tick++;", "if (++this.tick === 3) null.x;");
    run.fails_with("Uncaught TypeError").says("trail.js:19").says("the shortest scenario found");
}

#[test]
fn a_parity_block_that_could_not_fail_is_an_error() {
    check_with(LESSON, ", board: game.draw() }", " }").fails_with("needs a field besides `tick` and `over`");
    check_with(LESSON, "board: game.draw() }", "players: game.players.map(() => ({})) }")
        .fails_with("needs a field");
    check_with(LESSON, "board: game.draw() }", "board: game.bored }").fails_with("in `board`");
    check_with(LESSON, "return [frame(), ...", "return [...").fails_with("frames where the reference has");
    check_with(
        LESSON,
        "function play(scenario) {",
        "function play(scenario) { return reference('trail.play', scenario);",
    )
    .fails_with("`play` may not call `reference`");
}

#[test]
fn given_pins_parts_of_the_samples() {
    let narrow = "function play(scenario) { if (scenario.cols !== 10) throw new Error('too wide');";
    check_with(LESSON, "function play(scenario) {", narrow).fails_with("too wide");
    check_with(
        LESSON,
        "function play(scenario) {",
        &format!("const given = {{ cols: 10, rows: 5, players: 2 }};\n{narrow}"),
    )
    .passes();
}

#[test]
fn an_edit_that_changes_nothing_is_an_error() {
    check_with(LESSON, "+const inputs = [[0, 0], [1, 0]];", "+const inputs = [[0, 0], [8, 0]];")
        .fails_with("this edit does not change what the program prints");
}

#[test]
fn a_wrong_number_in_prose_is_an_error() {
    check_with(LESSON, "tick **2**", "tick **3**").fails_with("the text says 3, but `game.tick` is 2");
}

#[test]
fn a_stale_include_is_an_error() {
    check_with(GAME, "return wanted ?? dir;", "return wanted ?? +dir;")
        .fails_with("no longer matches `game/trail.js#turn`");
}

#[test]
fn a_starter_that_passes_is_an_error() {
    check_with(LESSON, "  return 0;", "  return fruits * 10 + [300, 200, 100, 50, 0][place - 1];")
        .fails_with("the starter already passes every test");
}

#[test]
fn a_starter_that_does_not_load_is_an_error() {
    check_with(LESSON, "  return 0;", "  return 0; } missing(); {").fails_with("the starter must load");
    check_with(LESSON, "  return 0;", "  return ???;").fails_with("SyntaxError");
}

#[test]
fn a_solution_that_fails_is_an_error() {
    check_with(LESSON, "fruits * 10 +", "fruits * 11 +")
        .fails_with("the solution fails 2 of its 3 tests")
        .says("7 fruits in place 2");
}

#[test]
fn a_game_is_played_without_a_screen() {
    check_with("lessons/02-play.md", "ctx.fillRect", "ctx.fillRec")
        .fails_with("Uncaught TypeError")
        .says("02-play.md:44");
    check_with("lessons/02-play.md", "  rate: 6,\n", "").fails_with("needs a `rate`");
}

#[test]
fn a_widget_must_parse_and_export_mount() {
    check_with("lessons/02-play.md", "function mount", "function mont")
        .fails_with("must export `mount(element)`");
    check_with("lessons/02-play.md", "let tick = 0;", "let tick = ;")
        .fails_with("SyntaxError")
        .says("02-play.md:55");
}
