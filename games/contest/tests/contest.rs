//! The rules of the contest, one test for each.

use std::time::Duration;

use kit::{Cell, ask};
use proptest::prelude::*;
use serde_json::{Value, json};
use tickbook_contest::Direction::{Down, Left, Right, Up};
use tickbook_contest::*;

fn call(name: &str, args: Value) -> Result<Value, String> {
    ask(CALLS, &format!("contest.{name}"), args)
}

fn game(starts: [(i32, i32); 2], moves: &[(usize, Direction)]) -> Game {
    let mut game = Game::new(starts.map(|(x, y)| Cell { x, y }), SIZE, MOVES).unwrap();
    moves.iter().for_each(|&(player, direction)| game.play(Move { player, direction }));
    game
}

/// A game in which each bot always thinks for this many microseconds.
fn steady(pace: Pace, thinking: [u64; 2]) -> Record {
    let mut referee = Referee::new(1, pace);
    while let Some((player, _)) = referee.turn() {
        referee.answer(Up, Duration::from_micros(thinking[player]));
    }
    referee.record().clone()
}

/// Admits bots in order. `wins` says how many of 20 games the earlier of two wins.
fn ladder(bots: usize, wins: impl Fn(usize, usize) -> u32) -> (Ladder, Vec<String>) {
    let (mut ladder, mut out) = (Ladder::default(), Vec::new());
    for later in 0..bots {
        let name = later.to_string();
        for member in ladder.opponents(&name) {
            let won = wins(member.parse().unwrap(), later);
            ladder.pairings.push(Pairing { wins: [won, 20 - won], ..Pairing::new(&member, &name) });
        }
        if let Some(last) = ladder.admit(&name) {
            ladder.remove(&last.name);
            out.push(last.name);
        }
    }
    (ladder, out)
}

#[test]
fn starts_count_as_fields_and_up_is_toward_row_0() {
    let game = game([(5, 5), (9, 9)], &[(0, Up)]);
    assert_eq!((game.fields, game.positions[0], game.done), ([2, 1], Cell { x: 5, y: 4 }, Some(true)));
}

#[test]
fn an_edge_or_the_opponents_field_blocks_a_move_which_still_counts() {
    for (starts, direction) in [
        ([(0, 5), (9, 9)], Left),
        ([(5, 0), (9, 9)], Up),
        ([(99, 5), (9, 9)], Right),
        ([(5, 99), (9, 9)], Down),
        ([(8, 9), (9, 9)], Right),
    ] {
        let game = game(starts, &[(1, Down), (0, direction)]);
        assert_eq!((game.done, game.tick, game.fields[0]), (Some(false), 2, 1), "{starts:?}");
        assert_eq!((game.positions[0].x, game.positions[0].y), starts[0]);
    }
}

#[test]
fn a_bots_own_field_can_be_entered_again_and_counts_once() {
    let game = game([(5, 5), (9, 9)], &[(0, Up), (0, Down), (0, Up)]);
    assert_eq!((game.done, game.fields[0]), (Some(true), 2));
}

#[test]
fn a_game_lasts_exactly_10000_moves_of_both_together() {
    let moves = [[(0, Up), (1, Up)].repeat(5000), vec![(0, Right)]].concat();
    let (before, at, after) =
        [9999, 10_000, 10_001].map(|count| game([(5, 5), (9, 9)], &moves[..count])).into();
    assert_eq!((before.is_over(), at.is_over()), (false, true));
    assert_eq!(at.hash(), after.hash());
}

#[test]
fn starts_differ_and_every_pair_is_about_as_likely() {
    let mut counts = [[0; 4]; 4];
    for seed in 0..12_000 {
        let [a, b] = Setup::new(seed, 2).starts.map(|cell| (cell.y * 2 + cell.x) as usize);
        counts[a][b] += 1;
    }
    for (a, b) in (0..16).map(|pair| (pair / 4, pair % 4)) {
        assert!(if a == b { 0..1 } else { 900..1100 }.contains(&counts[a][b]), "{counts:?}");
    }
}

#[test]
fn the_first_message_has_no_done_and_each_later_one_the_bots_own() {
    let mut referee = Referee::new(1, Pace::Alternate);
    let mut told = Vec::new();
    for turn in 0..300 {
        told.push(referee.turn().unwrap());
        referee.answer([Up, Left, Up, Right][turn % 4], Duration::ZERO);
    }
    assert_eq!(told[..2], [(0, None), (1, None)]);
    assert_eq!(told[298..], [(0, Some(false)), (1, Some(true))]);
}

#[test]
fn in_a_race_a_move_costs_its_thinking_and_100_microseconds() {
    assert_eq!(steady(Pace::Race, [0, 0]).turns, [5000, 5000]);
    assert_eq!(steady(Pace::Race, [200, 0]).turns, [2500, 7500]);
    assert_eq!(call("race", json!({ "thinking": [0, 300] })), Ok(json!([8000, 2000])));
}

#[test]
fn under_alternate_thinking_costs_no_moves() {
    assert_eq!(steady(Pace::Alternate, [5000, 0]).turns, [5000, 5000]);
}

#[test]
fn over_1_s_for_a_move_or_30_s_for_a_game_disqualifies() {
    let slow_move = steady(Pace::Alternate, [0, 1_000_001]);
    assert_eq!((slow_move.winner(), slow_move.fault), (Some(0), Some(Fault::new(1, reason::SLOW_MOVE))));
    let slow_game = steady(Pace::Alternate, [1_000_000, 0]);
    assert_eq!((slow_game.turns, slow_game.fault), ([30, 30], Some(Fault::new(0, reason::SLOW_GAME))));
}

#[test]
fn a_drawn_game_goes_to_the_earlier_upload_from_either_seat() {
    let draw = Record { fields: [7, 7], ..steady(Pace::Alternate, [0, 0]) };
    let mut pairing = Pairing::new("early", "late");
    pairing.count(&draw, 0);
    pairing.count(&draw, 1);
    pairing.count(&Record { fields: [9, 7], ..draw.clone() }, 1);
    assert_eq!((draw.winner(), pairing.wins, pairing.fields), (None, [2, 1], [21, 23]));
}

#[test]
fn a_disqualified_bot_loses_whatever_its_fields() {
    let record =
        Record { fields: [900, 1], fault: Some(Fault::new(0, "cheated")), ..steady(Pace::Race, [0, 0]) };
    let mut pairing = Pairing::new("early", "late");
    pairing.count(&record, 1);
    assert_eq!((pairing.wins, pairing.disqualified), ([1, 0], [0, 1]));
    assert_eq!(pairing.reasons, [None, Some("cheated".into())]);
}

#[test]
fn equal_points_go_to_the_earlier_upload_so_the_31st_of_equals_is_out() {
    let (ladder, out) = ladder(31, |_, _| 10);
    let expected: Vec<_> = (0..30).map(|bot| Place { name: bot.to_string(), points: 0 }).collect();
    assert_eq!((ladder.table(), out), (expected, vec!["30".into()]));
}

#[test]
fn a_better_31st_pushes_the_last_out_and_the_points_are_recounted() {
    let (ladder, out) = ladder(31, |_, _| 9);
    let table = ladder.table();
    assert_eq!((table.len(), out), (30, vec!["0".into()]));
    assert_eq!([&table[0], &table[29]].map(|place| (&*place.name, place.points)), [("30", 29), ("1", 0)]);
}

#[test]
fn the_table_call_gives_a_point_for_each_opponent_that_is_led() {
    let pairings = json!([{ "bots": ["a", "c"], "wins": [9, 11] }, { "bots": ["a", "b"], "wins": [10, 10] }]);
    let table = call("table", json!({ "bots": ["a", "b", "c"], "pairings": pairings }));
    let place = |name, points| json!({ "name": name, "points": points });
    assert_eq!(table, Ok(json!([place("c", 1), place("a", 0), place("b", 0)])));
}

#[test]
fn the_table_call_counts_no_bot_and_no_opponent_twice() {
    let led = |a, b| json!({ "bots": [a, b], "wins": [11, 9] });
    for (bots, pairings, problem) in [
        (["a", "a"], vec![], "`a` is among the bots twice"),
        (["a", "b"], vec![led("a", "c")], "`c` is not among the bots"),
        (["a", "b"], vec![led("a", "a")], "`a` and `a` is one too many"),
        (["a", "b"], vec![led("a", "b"), led("b", "a")], "`b` and `a` is one too many"),
    ] {
        let found = call("table", json!({ "bots": bots, "pairings": pairings })).unwrap_err();
        assert!(found.contains(problem), "{found}");
    }
}

#[test]
fn a_sample_keeps_pinned_inputs_and_every() {
    let inputs = json!([{ "player": 1, "direction": "up" }]);
    let sample = call("sample", json!({ "seed": 1, "inputs": inputs, "every": 5 })).unwrap();
    assert_eq!((&sample["inputs"], &sample["every"]), (&inputs, &json!(5)));
}

#[test]
fn a_scenario_that_makes_no_sense_is_a_clear_error() {
    let starts = json!([{ "x": 0, "y": 0 }, { "x": 1, "y": 0 }]);
    for (scenario, problem) in [
        (json!({ "starts": [starts[0], starts[0]], "inputs": [] }), "must differ"),
        (json!({ "starts": [starts[0], { "x": 100, "y": 0 }], "inputs": [] }), "off the 100 by 100"),
        (
            json!({ "starts": starts, "inputs": [{ "player": 2, "direction": "up" }] }),
            "player must be 0 to 1",
        ),
        (json!({ "starts": starts, "inputs": [{ "player": 0, "direction": "north" }] }), "north"),
        (json!({ "starts": starts, "inputs": [], "size": 101 }), "size must be"),
        (json!({ "starts": starts, "inputs": [], "speed": 1 }), "speed"),
    ] {
        assert!(call("play", scenario).is_err_and(|error| error.contains(problem)), "{problem}");
    }
}

#[test]
fn samples_reach_blocked_moves_and_run_past_the_end() {
    let frames = |seed| call("play", call("sample", json!({ "seed": seed })).unwrap()).unwrap();
    let is_blocked =
        |seed: &u32| frames(*seed).as_array().unwrap().iter().any(|frame| frame["done"] == false);
    assert!((0..50).filter(is_blocked).count() > 40);
    assert_eq!(frames(99)[10_003]["tick"], 10_000);
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 32, failure_persistence: None, ..ProptestConfig::default() })]
    #[test]
    fn a_record_replays_exactly_from_its_starts_and_moves(seed: u32) {
        let (mut referee, mut rng) = (Referee::new(seed, Pace::Race), kit::Rng::new(seed));
        while referee.turn().is_some() {
            referee.answer(Direction::ALL[rng.below(4)], Duration::from_micros(rng.below(500) as u64));
        }
        let (game, moves) = referee.record().replay().unwrap();
        prop_assert_eq!((game.fields, moves.len()), (referee.record().fields, MOVES));
    }
}
