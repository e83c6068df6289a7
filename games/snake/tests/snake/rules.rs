//! Moving, crashing, eating and scoring.

use kit::{Cell, Dir, Fnv, Mask, Rng};
use serde_json::json;
use tickbook_snake::{Bonus, Ending, Scenario, Snake};

use crate::{ask, cell, last, play, try_ask};

/// A game whose head is on (2, 0), facing right.
fn corridor(cols: i32, rows: i32, interval: Option<u32>) -> Snake {
    let (start, dir) = (Some(Cell { x: 2, y: 0 }), Some(Dir::Right));
    Snake::new(&Scenario { cols: Some(cols), rows: Some(rows), start, dir, interval, ..Scenario::default() })
        .unwrap()
}

/// Puts the fruit in front of the head and waits for the snake to eat it. Gives the points it paid.
fn feed(game: &mut Snake) -> i32 {
    let (eaten, score) = (game.eaten, game.score);
    game.fruit = Some(game.body[0].moved(Dir::Right, 1));
    while game.eaten == eaten && !game.is_over() {
        game.update(Mask::default());
    }
    game.score - score
}

#[test]
fn the_board_is_16_by_17_at_30_ticks_a_second() {
    let frame = last(json!({ "inputs": [] }));
    assert_eq!(frame["board"].as_str().unwrap().lines().map(str::len).collect::<Vec<_>>(), [16; 17]);
    assert_eq!(ask("rules", json!({}))["rate"], 30);
    assert_eq!([999, 1000, 2500].map(|ms| ask("ticks", json!({ "ms": ms }))), [29, 30, 75]);
}

#[test]
fn the_body_starts_three_long_behind_the_head() {
    let frame = last(
        json!({ "cols": 5, "rows": 4, "start": cell(1, 2), "dir": cell(0, 1), "fruit": cell(4, 0), "inputs": [] }),
    );
    assert_eq!(frame["body"].to_string(), r#"[{"x":1,"y":2},{"x":1,"y":1},{"x":1,"y":0}]"#);
    assert_eq!(frame["board"], ".s..*\n.s...\n.C...\n.....");
}

#[test]
fn buttons_are_tried_up_down_left_right_skipping_the_way_back() {
    let turn = |dir: Dir, mask: u8| ask("turn", json!({ "dir": dir, "mask": mask }));
    assert_eq!(turn(Dir::Right, 15), json!(Dir::Up));
    assert_eq!(turn(Dir::Down, 15), json!(Dir::Down));
    assert_eq!(turn(Dir::Down, 13), json!(Dir::Left));
    assert_eq!(turn(Dir::Up, 10), json!(Dir::Right));
    assert_eq!(ask("turn", json!({ "dir": Dir::Right, "nextDir": Dir::Up, "mask": 20 })), json!(Dir::Up));
}

#[test]
fn a_turn_is_checked_against_the_real_direction() {
    let frames = play(json!({ "dir": Dir::Right, "interval": 4, "inputs": [4, 1, 4, 0, 4] }));
    let column = |key: &str| json!(frames[1..].iter().map(|frame| &frame[key]).collect::<Vec<_>>());
    assert_eq!(column("nextDir"), json!([Dir::Right, Dir::Up, Dir::Up, Dir::Up, Dir::Left]));
    assert_eq!(column("dir"), json!([Dir::Right, Dir::Right, Dir::Right, Dir::Up, Dir::Up]));
}

#[test]
fn the_snake_steps_when_the_counted_tick_is_a_multiple_of_the_interval() {
    let frames = play(json!({ "fruit": false, "inputs": vec![0; 16] }));
    assert_eq!([0, 7, 8, 15, 16].map(|tick| frames[tick]["body"][0]["x"].clone()), [8, 8, 7, 7, 6]);
}

#[test]
fn a_step_adds_a_head_and_drops_the_tail() {
    let scenario = json!({ "cols": 10, "rows": 5, "start": cell(4, 2), "dir": Dir::Right, "interval": 1, "fruit": false, "inputs": [8, 2, 2, 4] });
    assert_eq!(last(scenario)["body"], json!([cell(4, 4), cell(5, 4), cell(5, 3)]));
}

#[test]
fn every_edge_ends_the_game_and_the_body_stays() {
    for dir in Dir::ALL {
        let frames = play(
            json!({ "cols": 5, "rows": 5, "dir": dir, "interval": 1, "fruit": false, "inputs": [0, 0, 0] }),
        );
        assert_eq!((&frames[2]["over"], &frames[3]["ending"]), (&json!(false), &json!("edge")));
        assert_eq!(frames[2]["body"], frames[3]["body"]);
    }
}

#[test]
fn a_wall_ends_the_game() {
    let frame = last(json!({ "map": "..p.x", "interval": 1, "fruit": false, "inputs": [0, 0] }));
    assert_eq!((&frame["ending"], &frame["board"]), (&json!("wall"), &json!(".ssC#")));
}

#[test]
fn the_body_ends_the_game_but_the_cell_the_tail_is_leaving_is_safe() {
    for (fruits, ending) in [(1, None), (2, Some(Ending::Body))] {
        let mut game = corridor(9, 3, Some(1));
        (0..fruits).for_each(|_| _ = feed(&mut game));
        game.fruit = None;
        [Dir::Down, Dir::Left, Dir::Up].into_iter().for_each(|dir| game.update(dir.into()));
        assert_eq!(game.ending, ending);
    }
}

#[test]
fn after_the_end_a_tick_changes_nothing() {
    let frames = play(json!({ "map": "..px", "interval": 1, "fruit": false, "inputs": [0, 1, 2] }));
    assert_eq!((&frames[1]["over"], &frames[1]), (&json!(true), &frames[3]));
}

#[test]
fn the_fruit_is_picked_from_the_free_cells_row_by_row() {
    // Seed 42 first draws 0.601, and 6 of the 10 free cells come before (1, 2).
    let frame = last(json!({ "map": "x....\n..p.x\n.....", "seed": 42, "dir": Dir::Right, "inputs": [] }));
    assert_eq!(frame["board"], "#....\nssC.#\n.*...");
}

#[test]
fn eating_keeps_the_tail_and_pays_at_the_interval_before_the_speed_up() {
    let mut game = corridor(64, 1, None);
    let paid: Vec<_> = (0..5).map(|_| feed(&mut game)).collect();
    assert_eq!((paid, game.body.len(), game.interval()), (vec![10, 10, 10, 10, 15], 8, 7));
    assert_eq!([8, 5, 3].map(|interval| ask("points", json!({ "interval": interval }))), [10, 25, 35]);
}

#[test]
fn every_fourth_fruit_shortens_the_interval_down_to_3() {
    let intervals = [0, 3, 4, 19, 20, 99].map(|eaten| ask("interval", json!({ "eaten": eaten })));
    assert_eq!(intervals, [8, 8, 7, 4, 3, 3]);
}

#[test]
fn a_given_interval_stays_fixed() {
    let mut game = corridor(64, 1, Some(6));
    assert_eq!((0..5).map(|_| feed(&mut game)).collect::<Vec<_>>(), [20; 5]);
}

#[test]
fn a_full_board_ends_the_game_with_500_more() {
    let frame = last(json!({ "map": "..p.", "inputs": vec![0; 8] }));
    assert_eq!(
        (&frame["ending"], &frame["score"], &frame["board"]),
        (&json!("full"), &json!(510), &json!("sssC"))
    );
}

#[test]
fn nine_hundred_ticks_without_fruit_end_the_game() {
    let mut game = corridor(64, 1, Some(60));
    feed(&mut game);
    game.fruit = None;
    (0..1000).for_each(|_| game.update(Mask::default()));
    assert_eq!((game.ending, game.tick), (Some(Ending::Hunger), 960));
}

#[test]
fn every_fifth_fruit_brings_a_bonus() {
    let mut game = corridor(64, 1, Some(1));
    let brings = |_: &u32| {
        feed(&mut game);
        game.bonus.take().is_some()
    };
    assert_eq!((1..=11).filter(brings).collect::<Vec<_>>(), [5, 10]);
}

#[test]
fn a_bonus_is_over_5_cells_from_the_head_and_never_on_the_fruit() {
    // After five fruits the head is on column 7, so only column 13 is far enough.
    for seed in 0..30 {
        let mut game = corridor(14, 1, Some(1));
        game.rng = Rng::new(seed);
        (0..5).for_each(|_| _ = feed(&mut game));
        let far = Some(Cell { x: 13, y: 0 });
        assert_eq!(game.bonus.map(|bonus| bonus.cell), far.filter(|_| game.fruit != far));
    }
}

#[test]
fn a_bonus_stays_for_150_ticks() {
    let mut game = corridor(64, 9, Some(60));
    (0..5).for_each(|_| _ = feed(&mut game));
    let start = game.tick;
    while game.bonus.is_some() && !game.is_over() {
        assert!(game.board().contains('$'));
        game.update(Mask::default());
    }
    assert_eq!(game.tick - start, 150);
}

#[test]
fn a_bonus_pays_50_and_5_for_each_second_begun_and_adds_no_cell() {
    assert_eq!([1, 30, 31, 150].map(|life| ask("bonus", json!({ "life": life }))), [55, 55, 60, 75]);
    let mut game = corridor(9, 1, Some(1));
    (game.fruit, game.bonus) = (None, Some(Bonus { cell: Cell { x: 3, y: 0 }, life: 61 }));
    game.update(Mask::default());
    assert_eq!((game.score, game.bonus, game.body.len()), (60, None, 3));
}

#[test]
fn a_bonus_on_the_last_open_cell_gives_way_to_the_fruit() {
    let mut game = corridor(5, 1, Some(1));
    game.bonus = Some(Bonus { cell: Cell { x: 4, y: 0 }, life: 100 });
    feed(&mut game);
    assert_eq!((game.board().as_str(), game.is_over()), ("sssC*", false));
}

#[test]
fn a_replay_is_one_character_a_tick_and_36000_at_most() {
    assert_eq!(ask("encode", json!({ "inputs": [0, 1, 8, 31] })), "018O");
    assert_eq!(ask("decode", json!({ "replay": "018O" })), json!([0, 1, 8, 31]));
    assert!(try_ask("decode", json!({ "replay": "0".repeat(36_000) })).is_ok());
    assert!(try_ask("decode", json!({ "replay": "0".repeat(36_001) })).is_err());
    assert!(try_ask("encode", json!({ "inputs": vec![0; 36_001] })).is_err());
    assert!(try_ask("decode", json!({ "replay": "0P" })).unwrap_err().contains("'P' at index 1"));
}

#[test]
fn a_claimed_score_is_verified_by_replaying_it() {
    let verify = |score| ask("verify", json!({ "fruit": cell(8, 7), "replay": "10000000", "score": score }));
    assert_eq!((&verify(10)["valid"], &verify(11)["valid"]), (&json!(true), &json!(false)));
    assert_eq!(verify(11)["score"], 10);
}

#[test]
fn the_hash_covers_the_state_in_the_documented_order() {
    let mut game = corridor(9, 2, None);
    (game.fruit, game.bonus) =
        (Some(Cell { x: 7, y: 1 }), Some(Bonus { cell: Cell { x: 6, y: 0 }, life: 9 }));
    (game.eaten, game.score, game.hunger, game.rng) = (4, 40, 20, Rng::new(77));
    game.update(Dir::Down.into());
    let numbers = [1, 0, 77, 3, 1, 4, 7, 40, 21, 7, 1, 6, 0, 8, 3, 2, 0, 1, 0, 0, 0];
    assert_eq!(game.hash(), Fnv::default().numbers(numbers).finish());
}

#[test]
fn a_scenario_that_makes_no_sense_is_a_clear_error() {
    for (mut scenario, error) in [
        (json!({ "start": cell(16, 0) }), "the start (16, 0) is off the 16 by 17 board"),
        (json!({ "start": cell(1, 0), "dir": Dir::Right }), "no room for the body"),
        (json!({ "cols": 65 }), "cols must be 1 to 64"),
        (json!({ "dir": cell(1, 1) }), "dir: a direction is one step"),
        (json!({ "interval": 0 }), "interval must be 1 to 60"),
        (json!({ "fruit": cell(9, 8) }), "the fruit (9, 8) is on the snake"),
        (json!({ "fruit": cell(0, 0), "map": "x..p." }), "the fruit (0, 0) is on a wall"),
        (json!({ "fruit": 3 }), "expected false or a cell"),
        (json!({ "speed": 3 }), "unknown field `speed`"),
    ] {
        scenario["inputs"] = json!([]);
        let found = try_ask("play", scenario).unwrap_err();
        assert!(found.contains(error), "{found}");
    }
}
