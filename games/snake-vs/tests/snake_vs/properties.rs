//! What holds for every scenario.

use std::collections::BTreeMap;

use kit::{Cell, Grid, Mask};
use proptest::{prelude::*, sample::select, test_runner::RngSeed};
use serde_json::{Value, from_value, json};
use tickbook_snake_vs::{Start, Versus};

use crate::{ask, column, play, try_ask};

/// A sampled game before its first input, and its inputs.
fn sampled(game: &str, seed: u32) -> (Versus, Vec<Vec<Mask>>) {
    let scenario = ask(&format!("{game}.sample"), json!({ "seed": seed }));
    let number = |key: &str| scenario[key].as_i64().unwrap() as i32;
    let game = match from_value::<Vec<Start>>(scenario["starts"].clone()) {
        Ok(starts) => Versus::trail(Grid { cols: number("cols"), rows: number("rows") }, &starts),
        Err(_) => Versus::new(number("players") as usize, seed),
    };
    (game.unwrap(), from_value(scenario["inputs"].clone()).unwrap())
}

fn number() -> impl Strategy<Value = i64> {
    prop_oneof![20 => 0..4i64, 1 => select(vec![-1, 64, 65, i32::MAX.into(), i32::MIN.into()])]
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn reordering_the_players_only_reorders_the_result(
        name in select(vec!["snake-vs", "trail"]),
        seed: u32,
        order in Just(vec![0, 1, 2, 3, 4]).prop_shuffle(),
    ) {
        let (mut game, inputs) = sampled(name, seed);
        let order: Vec<usize> = order.into_iter().filter(|&slot| slot < game.players.len()).collect();
        let reorder = |game: &Versus| Versus { players: order.iter().map(|&slot| game.players[slot].clone()).collect(), ..game.clone() };
        let mut other = reorder(&game);
        for masks in inputs {
            game.update(&masks, &[]);
            other.update(&order.iter().map(|&slot| masks[slot]).collect::<Vec<_>>(), &[]);
            prop_assert_eq!(&other, &reorder(&game));
        }
    }

    #[test]
    fn a_replay_gives_the_same_hash(name in select(vec!["snake-vs", "trail"]), seed: u32) {
        let (mut game, inputs) = sampled(name, seed);
        inputs.iter().for_each(|masks| game.update(masks, &[]));
        let scenario = ask(&format!("{name}.sample"), json!({ "seed": seed, "every": 36_000 }));
        prop_assert_eq!(&play(name, scenario)[1]["hash"], game.hash());
    }

    #[test]
    fn no_scenario_panics_and_whatever_is_sampled_plays(
        (cols, rows) in (number(), number()),
        starts in prop::collection::vec((number(), number(), number()), 1..4),
        inputs in prop::collection::vec(prop::collection::vec(number(), 0..3), 0..9),
    ) {
        let starts = Value::from_iter(starts.iter().map(|(x, y, dir)| json!({ "x": x, "y": y, "dir": dir })));
        for pins in [json!({ "seed": 1, "cols": cols, "rows": rows }), json!({ "seed": 1, "starts": starts })] {
            if let Ok(sample) = try_ask("trail.sample", pins) {
                prop_assert!(try_ask("trail.play", sample).is_ok());
            }
        }
        let played = try_ask("trail.play", json!({ "cols": cols, "rows": rows, "starts": starts, "inputs": inputs }));
        prop_assert!(!played.is_err_and(|error| error.is_empty()));
    }
}

/// What happened to a slot in one tick of Trail, if it is worth counting.
fn event(before: &Versus, after: &Versus, slot: usize) -> Option<&'static str> {
    let from = |slot: usize| before.players[slot].body[0];
    let to = |slot: usize| from(slot).moved(after.players[slot].heading.dir, 1);
    let rivals = || (0..before.players.len()).filter(|&other| other != slot && before.players[other].alive);
    let Cell { x, y } = to(slot);
    let events = [
        (before.over, "past the end"),
        (x == before.grid.cols, "right edge"),
        (y == before.grid.rows, "bottom edge"),
        (x < 0 || y < 0, "near edge"),
        (rivals().any(|other| to(other) == from(slot) && from(other) == to(slot)), "swap"),
        (rivals().any(|other| to(other) == to(slot)), "same cell"),
        (before.players[slot].body.contains(&to(slot)), "own body"),
        (before.blocked(to(slot)), "other body"),
        (before.players.iter().any(|player| player.body.contains(&to(slot))), "over the dead"),
    ];
    events.into_iter().find(|&(happened, _)| happened && before.players[slot].alive).map(|(_, name)| name)
}

#[test]
fn trail_samples_often_reach_every_kind_of_crash_and_run_past_the_end() {
    let mut seen = BTreeMap::new();
    for seed in 0..200 {
        let (mut game, inputs) = sampled("trail", seed);
        for masks in inputs {
            let before = game.clone();
            game.update(&masks, &[]);
            for name in (0..masks.len()).filter_map(|slot| event(&before, &game, slot)) {
                *seen.entry(name).or_insert(0) += 1;
            }
        }
    }
    assert!(seen.len() == 9 && seen.values().all(|&count| count >= 6), "{seen:?}");
}

#[test]
fn snake_vs_samples_reach_fruit_crashes_and_the_time_limit_and_stay_short() {
    let ends: Vec<_> = (0..200)
        .map(|seed| {
            let scenario = ask("snake-vs.sample", json!({ "seed": seed, "every": 36_000 }));
            play("snake-vs", scenario).pop().unwrap()
        })
        .collect();
    let count = |key, test: fn(&Value) -> bool| {
        ends.iter().filter(|end| column(end, key).as_array().unwrap().iter().any(test)).count()
    };
    let (fed, crashed) = (count("fruits", |fruits| fruits != 0), count("alive", |alive| alive == false));
    let ticks: u64 = ends.iter().map(|end| end["tick"].as_u64().unwrap()).sum();
    assert!(fed > 50 && crashed > 50 && ticks < 200 * 130, "{fed} fed, {crashed} crashed, {ticks} ticks");
    assert!(ends.iter().any(|end| end["tick"] == 3600));
}
