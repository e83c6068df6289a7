//! Each rule by itself.

use kit::{Cell, Dir, Fnv, Heading, Mask, Rng};
use serde_json::{Value, json};
use tickbook_snake_vs::Versus;

use crate::{ask, column, play, try_ask};

/// The last frame of Trail on a 7 by 3 board.
fn trail(starts: &[(i32, i32, Dir)], inputs: Value) -> Value {
    let starts: Vec<_> =
        starts.iter().map(|&(x, y, dir)| json!({ "x": x, "y": y, "dir": dir as u8 })).collect();
    play("trail", json!({ "cols": 7, "rows": 3, "starts": starts, "inputs": inputs })).pop().unwrap()
}

/// Snake VS one tick before its first step, with straight snakes of these heads, directions and lengths.
fn staged(snakes: &[(i32, i32, Dir, i32)]) -> Versus {
    let mut game = Versus::new(snakes.len(), 0).unwrap();
    for (player, &(x, y, dir, length)) in game.players.iter_mut().zip(snakes) {
        player.heading = Heading::new(dir);
        player.body = (0..length).map(|behind| Cell { x, y }.moved(dir, -behind)).collect();
    }
    (game.tick, game.fruit) = (6, Some(Cell { x: 15, y: 16 }));
    game
}

fn places(game: &Versus) -> Vec<Option<usize>> {
    game.players.iter().map(|player| player.place).collect()
}

#[test]
fn five_snakes_three_long_start_on_their_own_cells_of_a_16_by_17_board() {
    let frame = &play("snake-vs", json!({ "players": 5, "seed": 42, "inputs": [] }))[0];
    let board = [
        "................",
        "............c...",
        "............c...",
        ".aaA........C...",
        "................",
        "................",
        "................",
        "................",
        "......eeE.......",
        "................",
        "...*............",
        "................",
        "................",
        "...D........Bbb.",
        "...d............",
        "...d............",
        "................",
    ];
    assert_eq!(frame["board"], board.join("\n"));
    assert_eq!(frame["fruit"], json!({ "x": 3, "y": 10 }));
}

#[test]
fn each_player_turns_by_their_own_mask_as_in_snake() {
    let inputs = json!([[1, 8], [4, 0], [], [], [], [], []]);
    let frames = play("snake-vs", json!({ "players": 2, "inputs": inputs }));
    let bodies = column(&frames[7], "body");
    assert_eq!([&bodies[0][0], &bodies[1][0]], [&json!({ "x": 3, "y": 2 }), &json!({ "x": 11, "y": 13 })]);
    assert_eq!(column(&frames[6], "body"), column(&frames[0], "body"));
}

#[test]
fn the_interval_drops_from_7_to_4_every_15_seconds() {
    let intervals = [0.0, 14.9, 15.0, 30.0, 45.0, 120.0]
        .map(|seconds| ask("snake-vs.interval", json!({ "seconds": seconds })));
    assert_eq!(intervals, [7, 7, 6, 5, 4, 4]);
    let mut game = Versus { tick: 449, ..Versus::new(2, 0).unwrap() };
    game.update(&[], &[]);
    assert_eq!((game.interval_at(449), game.players[0].body[0].x), (7, 4));
}

#[test]
fn every_edge_is_a_crash() {
    let starts = [(1, 1, Dir::Up), (2, 1, Dir::Down), (1, 2, Dir::Left), (5, 0, Dir::Right)];
    assert_eq!(column(&trail(&starts, json!([[]])), "alive"), json!([true, true, true, true]));
    assert_eq!(trail(&starts, json!([[], []]))["board"], ".x...dx\n.ab....\nxcx....");
}

#[test]
fn any_cell_of_a_living_snake_is_a_crash_even_its_tail() {
    let mut game = staged(&[(5, 5, Dir::Right, 3), (3, 4, Dir::Down, 3)]);
    game.update(&[], &[]);
    assert_eq!(places(&game), [Some(1), Some(2)]);
}

#[test]
fn two_heads_on_one_cell_both_crash() {
    let frame = trail(&[(1, 1, Dir::Right), (5, 1, Dir::Left)], json!([[0, 0], [0, 0]]));
    assert_eq!(frame["board"], ".......\n.ax.xb.\n.......");
}

#[test]
fn two_heads_that_swap_both_crash() {
    assert_eq!(
        trail(&[(2, 1, Dir::Right), (3, 1, Dir::Left)], json!([[]]))["board"],
        ".......\n..xx...\n......."
    );
}

#[test]
fn a_dead_snake_blocks_nothing_from_the_next_step_on() {
    let alive = |x, inputs| {
        column(&trail(&[(3, 0, Dir::Up), (x, 0, Dir::Right), (0, 2, Dir::Right)], inputs), "alive")
    };
    assert_eq!(alive(2, json!([[]])), json!([false, false, true]));
    assert_eq!(alive(1, json!([[], []])), json!([false, true, true]));
}

#[test]
fn a_fruit_is_worth_10_and_one_cell_and_is_replaced_after_all_have_moved() {
    let mut game = staged(&[(5, 5, Dir::Right, 3), (5, 9, Dir::Right, 3), (15, 0, Dir::Right, 3)]);
    (game.fruit, game.rng) = (Some(Cell { x: 6, y: 5 }), Rng::new(42));
    game.update(&[], &[]);
    let grown: Vec<_> = game.players.iter().map(|player| (player.fruits, player.body.len())).collect();
    assert_eq!(grown, [(1, 4), (0, 3), (0, 3)]);
    let free = game.grid.free(game.players[..2].iter().flat_map(|player| player.body.clone()));
    assert_eq!(game.fruit, Rng::new(42).pick(&free));
    assert_eq!(tickbook_snake_vs::rules::points(1, None), 10);
}

#[test]
fn a_fruit_stays_until_it_is_eaten() {
    let frames = play("snake-vs", json!({ "players": 2, "seed": 42, "inputs": vec![[0; 0]; 14] }));
    assert_eq!(frames[0]["fruit"], frames[14]["fruit"]);
}

#[test]
fn a_place_is_1_plus_the_number_still_alive_so_those_that_fall_together_tie() {
    let mut game = staged(&[
        (15, 1, Dir::Right, 3),
        (15, 3, Dir::Right, 3),
        (14, 5, Dir::Right, 3),
        (5, 7, Dir::Right, 3),
    ]);
    game.update(&[], &[]);
    assert_eq!((places(&game), game.over), (vec![Some(3), Some(3), None, None], false));
    (0..7).for_each(|_| game.update(&[], &[]));
    assert_eq!((places(&game), game.over), (vec![Some(3), Some(3), Some(2), Some(1)], true));
}

#[test]
fn after_120_seconds_the_living_rank_by_length_and_equals_share_a_place() {
    let mut game = staged(&[
        (6, 1, Dir::Right, 3),
        (6, 3, Dir::Right, 5),
        (6, 5, Dir::Right, 5),
        (15, 7, Dir::Right, 9),
    ]);
    game.tick = 3598;
    game.update(&[], &[]);
    assert!(!game.over);
    game.update(&[], &[]);
    assert_eq!((places(&game), game.over), (vec![Some(3), Some(1), Some(1), Some(4)], true));
}

#[test]
fn points_are_10_a_fruit_plus_300_200_100_50_or_0_by_place() {
    let points = [1, 2, 3, 4, 5].map(|place| ask("snake-vs.points", json!({ "fruits": 2, "place": place })));
    assert_eq!(points, [320, 220, 120, 70, 20]);
    let frames = play("snake-vs", json!({ "players": 2, "seed": 42, "inputs": vec![[1]; 28] }));
    assert_eq!(column(&frames[28], "points"), json!([200, 300]));
}

#[test]
fn the_snake_of_a_player_who_leaves_falls_in_that_tick() {
    let mut game = Versus::new(3, 0).unwrap();
    game.update(&[], &[1]);
    assert_eq!(places(&game), [None, Some(3), None]);
}

#[test]
fn after_the_end_a_tick_changes_nothing() {
    let starts = [(0, 0, Dir::Up), (3, 1, Dir::Right)];
    assert_eq!(trail(&starts, json!([[]])), trail(&starts, json!([[], [8, 1], []])));
}

#[test]
fn trail_starts_one_long_steps_every_tick_and_always_grows() {
    let frame = trail(&[(0, 0, Dir::Right), (6, 2, Dir::Left)], json!([[], [2], [null, 1]]));
    assert_eq!(frame["board"], "aa.....\n.a..B..\n.A..bbb");
    assert_eq!(Vec::from_iter(frame["players"][0].as_object().unwrap().keys()), ["alive", "body"]);
}

#[test]
fn trail_has_no_clock() {
    let mut game = Versus { tick: 3600, mode: tickbook_snake_vs::Mode::Trail, ..Versus::new(2, 0).unwrap() };
    game.update(&[], &[]);
    assert!(!game.over);
}

#[test]
fn later_players_are_drawn_over_earlier_ones() {
    let frame = trail(&[(1, 0, Dir::Right), (3, 0, Dir::Up), (0, 2, Dir::Right)], json!([[], [], []]));
    assert_eq!(frame["board"], ".aaxA..\n.......\ncccC...");
}

#[test]
fn the_hash_covers_the_state_in_the_documented_order() {
    let mut game = staged(&[(5, 6, Dir::Right, 1), (7, 8, Dir::Left, 1)]);
    (game.tick, game.rng, game.players[0].fruits) = (1, Rng::new(77), 4);
    game.update(&[Mask::from(Dir::Down), Mask::from(Dir::Up)], &[1]);
    let numbers = [2, 1, 77, 15, 16, 1, 3, 1, 4, 1, 1, 5, 6, 0, 2, 2, 0, 2, 1, 7, 8];
    assert_eq!(game.hash(), Fnv::default().numbers(numbers).finish());
}

#[test]
fn a_scenario_that_makes_no_sense_is_a_clear_error() {
    let trail = |x, dir| {
        let starts = json!([{ "x": 0, "y": 0, "dir": 0 }, { "x": x, "y": 0, "dir": dir }]);
        json!({ "cols": 4, "rows": 4, "starts": starts, "inputs": [] })
    };
    for (call, args, error) in [
        ("snake-vs.play", json!({ "players": 6, "inputs": [] }), "players must be 2 to 5, not 6"),
        ("snake-vs.play", json!({ "players": 2, "inputs": [[], [0, 0, 0]] }), "inputs[1] has more masks"),
        ("snake-vs.play", json!({ "players": 2, "inputs": [], "cols": 3 }), "unknown field `cols`"),
        ("snake-vs.points", json!({ "fruits": 0, "place": 0 }), "place must be 1 to 5"),
        ("trail.play", json!({ "cols": 4, "rows": 4, "starts": [], "inputs": [] }), "starts must be 2 to 5"),
        ("trail.play", trail(4, 0), "the start (4, 0) is off the 4 by 4 board"),
        ("trail.play", trail(0, 0), "two snakes start on (0, 0)"),
        ("trail.play", trail(1, 4), "dir must be 0 to 3"),
        ("trail.sample", json!({ "seed": 0, "cols": 2, "rows": 1, "players": 3 }), "3 players need 3 starts"),
    ] {
        let found = try_ask(call, args).unwrap_err();
        assert!(found.contains(error), "{found}");
    }
}
