//! The calls that lessons make.

use std::collections::BTreeSet;

use proptest::{prelude::*, sample::select, test_runner::RngSeed};
use serde_json::{Value, from_value, json};

use crate::{ask, try_ask};

fn play(scenario: Value) -> Vec<Value> {
    from_value(ask("play", scenario)).unwrap()
}

#[test]
fn a_staged_start_is_the_first_frame() {
    let (enemy, gem) = (json!({ "id": "ogre", "x": 1, "y": 2 }), json!({ "x": 3, "y": 4, "value": 5 }));
    let scenario = json!({ "heroIds": ["mage", "knight"], "clock": 70, "xp": 4, "hp": [9], "enemies": [enemy], "gems": [gem], "localHero": 1 });
    let frame = &play(scenario)[0];
    assert_eq!(
        [&frame["clock"], &frame["xp"], &frame["heroes"][0]["hp"], &frame["heroes"][1]["hp"]],
        [70, 4, 9, 140]
    );
    assert_eq!(
        (&frame["enemies"][0]["hp"], &frame["gems"][0], &frame["view"]["camera"]["x"]),
        (&json!(90), &gem, &json!(6144))
    );
}

#[test]
fn a_long_run_can_ask_for_every_nth_brief_frame_and_misses_no_event() {
    let mut scenario = ask("sample", json!({ "seed": 1, "players": 2, "steps": 2500 }));
    (scenario["every"], scenario["brief"]) = (json!(1000), json!(true));
    let frames = play(scenario);
    assert_eq!(frames.iter().map(|frame| &frame["tick"]).collect::<Vec<_>>(), [0, 1000, 2000, 2500]);
    let events = frames.iter().flat_map(|frame| frame["events"].as_array().unwrap());
    let level_ups = events.filter(|event| event["type"] == "levelUp" && event["slot"] == 0).count();
    assert!(level_ups > 2 && frames[3]["level"] == level_ups + 1 && frames[3].get("enemies").is_none());
}

#[test]
fn samples_reach_every_event_outcome_and_upgrade() {
    let mut seen = BTreeSet::new();
    for seed in 0..200 {
        for frame in play(ask("sample", json!({ "seed": seed, "brief": true }))) {
            for event in frame["events"].as_array().unwrap() {
                seen.extend(
                    ["type", "outcome", "upgrade"]
                        .map(|key| event[key].as_str().map(String::from))
                        .into_iter()
                        .flatten(),
                );
            }
            seen.extend((frame["paused"] == true).then(|| "paused".into()));
        }
    }
    assert_eq!(seen.len(), 6 + 2 + 12 + 1, "{seen:?}");
}

#[test]
fn a_samples_heroes_are_made_to_fit_what_is_pinned() {
    for seed in 0..20 {
        let frames = play(ask("sample", json!({ "seed": seed, "steps": 0, "localHero": 2, "hp": [140] })));
        assert_eq!([&frames[0]["heroes"][0]["hp"], &frames[0]["view"]["camera"]["x"]], [140, 2 * 6144]);
    }
}

#[test]
fn a_sample_refuses_a_number_of_players_that_its_pinned_heroes_contradict() {
    let sample = |players| try_ask("sample", json!({ "seed": 1, "players": players, "heroIds": ["mage"] }));
    assert_eq!(sample(1).unwrap()["heroIds"], json!(["mage"]));
    assert_eq!(sample(3), Err("`players` is 3, but `heroIds` has 1".into()));
}

#[test]
fn a_scenario_that_makes_no_sense_is_a_clear_error() {
    for (mut scenario, error) in [
        (json!({ "heroIds": ["elf"] }), "no hero `elf`, only mage, ranger"),
        (json!({ "heroIds": [] }), "heroes must be 1 to 4"),
        (json!({ "clock": 18_000 }), "clock must be 0 to 17999"),
        (json!({ "hp": [91] }), "hp must be 1 to 90"),
        (json!({ "hp": [1, 1] }), "length of hp must be 0 to 1"),
        (json!({ "localHero": 1 }), "localHero must be 0 to 0"),
        (json!({ "enemies": [{ "id": "bat", "x": 2_000_000, "y": 0 }] }), "x must be -1048576 to 1048576"),
        (
            json!({ "inputs": [{ "leaving": [0] }, { "leaving": [1] }] }),
            "inputs[1] is for a slot past the last, 0",
        ),
        (json!({ "inputs": [{ "players": [{}, {}] }] }), "inputs[0] is for a slot past"),
        (json!({ "inputs": [{ "players": [{ "move": 1 }] }] }), "unknown field `move`"),
    ] {
        scenario.as_object_mut().unwrap().entry("heroIds").or_insert(json!(["mage"]));
        let found = try_ask("play", scenario).unwrap_err();
        assert!(found.contains(error), "{found}");
    }
}

#[test]
fn with_nobody_playing_there_is_no_nearest_hero_and_no_turn() {
    let heroes = json!([{ "x": 0, "y": 0, "status": "left" }]);
    assert_eq!(ask("nearest", json!({ "from": { "x": 0, "y": 0 }, "heroes": heroes })), Value::Null);
    let turns = |cursor| try_ask("turns", json!({ "playing": [false, false], "cursor": cursor, "count": 1 }));
    assert_eq!([turns(1), turns(2)], [Ok(json!([])), Err("cursor must be 0 to 1, not 2".into())]);
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 64, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn no_staging_panics_and_a_replay_gives_the_same_frames(
        seed: u32,
        spots in prop::collection::vec(select(vec![0, 1, -1, 1_048_576, -1_048_576]), 4),
    ) {
        let enemies = json!([{ "id": "wolf", "x": spots[0], "y": spots[1] }]);
        let gems = json!([{ "x": spots[2], "y": spots[3], "value": 100 }]);
        let scenario = ask("sample", json!({ "seed": seed, "enemies": enemies, "gems": gems, "every": 20 }));
        prop_assert_eq!(play(scenario.clone()), play(scenario));
    }
}
