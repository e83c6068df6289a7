//! What holds for every scenario.

use std::collections::BTreeSet;

use proptest::{prelude::*, sample::select, test_runner::RngSeed};
use serde_json::{Value, json};

use crate::{ask, cell, last, play, try_ask};

fn number() -> impl Strategy<Value = i64> {
    prop_oneof![8 => 0..9i64, 1 => select(vec![-1, 64, 65, i32::MAX.into(), i32::MIN.into(), u32::MAX.into()])]
}

fn field() -> impl Strategy<Value = (&'static str, Value)> {
    prop_oneof![
        (select(vec!["cols", "rows", "interval", "every"]), number().prop_map(Value::from)),
        (
            select(vec!["start", "fruit", "dir"]),
            (number(), number()).prop_map(|(x, y)| json!({ "x": x, "y": y }))
        ),
        (Just("map"), "[x. ]{0,6}p?[x.\n#]{0,30}".prop_map(Value::from)),
    ]
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn a_replay_gives_the_same_hash(seed: u32) {
        let mut scenario = ask("sample", json!({ "seed": seed }));
        scenario["every"] = json!(36_000);
        let played = last(scenario.clone());
        let inputs = scenario.as_object_mut().unwrap().remove("inputs");
        scenario["replay"] = ask("encode", json!({ "inputs": inputs }));
        prop_assert_eq!(&ask("verify", scenario)["hash"], &played["hash"]);
    }

    #[test]
    fn any_text_as_a_replay_or_a_map_is_played_or_refused_with_a_reason(
        replay in "[0-O]{0,40}\\PC?[0-O]{0,5}",
        map in "([xp. #\r\n\t]|\\PC){0,40}",
    ) {
        for args in [json!({ "replay": replay }), json!({ "replay": "0", "map": map })] {
            prop_assert!(!try_ask("verify", args).is_err_and(|error| error.is_empty()));
        }
    }

    #[test]
    fn no_scenario_panics_and_whatever_is_sampled_plays(
        seed: u32,
        fields in prop::collection::vec(field(), 0..4),
        inputs in prop::collection::vec(0..32, 0..40),
    ) {
        let mut scenario = Value::from_iter(fields);
        scenario["seed"] = json!(seed);
        if let Ok(sample) = try_ask("sample", scenario.clone()) && scenario.get("every").is_none() {
            prop_assert!(try_ask("play", sample).is_ok());
        }
        scenario["inputs"] = json!(inputs);
        prop_assert!(!try_ask("play", scenario).is_err_and(|error| error.is_empty()));
    }
}

#[test]
fn samples_reach_every_ending_a_bonus_and_the_top_speed_and_stay_short() {
    let (mut seen, mut ticks) = (BTreeSet::new(), 0);
    for seed in 0..200 {
        let scenario = ask("sample", json!({ "seed": seed }));
        let frames = play(scenario.clone());
        ticks += frames.len();
        for (before, after) in frames.iter().zip(&frames[1..]) {
            seen.extend(before["ending"].as_str().map(String::from));
            seen.extend((before["bonus"] == after["body"][0]).then(|| "bonus eaten".into()));
            seen.extend(
                (after["interval"] == 3 && scenario["interval"].is_null()).then(|| "top speed".into()),
            );
        }
    }
    assert_eq!(Vec::from_iter(seen), ["body", "bonus eaten", "edge", "full", "hunger", "top speed", "wall"]);
    assert!(ticks < 200 * 110, "{ticks} ticks");
}

#[test]
fn a_sample_keeps_what_is_pinned_and_leaves_out_what_is_null() {
    for seed in 0..50 {
        let pins = json!({ "seed": seed, "cols": 10, "rows": 5, "dir": cell(1, 0), "fruit": false, "interval": null });
        let sample = ask("sample", pins.clone());
        assert!(pins.as_object().unwrap().iter().all(|(key, pin)| &sample[key] == pin));
        assert!(sample.get("interval").is_none() && sample.get("map").is_none());
    }
}
