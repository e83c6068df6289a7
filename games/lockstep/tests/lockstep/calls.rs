//! The calls that lessons make.

use std::collections::BTreeSet;

use kit::{Fnv, Rng};
use serde_json::{Value, from_value, json};

fn try_ask(call: &str, args: Value) -> Result<Value, String> {
    kit::ask(tickbook_lockstep::CALLS, &format!("lockstep.{call}"), args)
}

fn list(call: &str, args: Value) -> Vec<Value> {
    from_value(try_ask(call, args).unwrap()).unwrap()
}

#[test]
fn a_frame_has_each_peers_status_steps_and_hash() {
    let frame = &list("play", json!({ "seed": 7, "views": true, "inputs": [[], [], []] }))[3];
    let offline = kit::ask(
        snake_vs::CALLS,
        "snake-vs.play",
        json!({ "players": 2, "seed": 7, "inputs": [[], [], []] }),
    )
    .unwrap();
    let peer = |slot, step: usize, confirmed| {
        let Value::Object(game) = &offline[step] else { panic!("a frame is an object") };
        json!({ "slot": slot, "status": "running", "step": step, "confirmed": confirmed, "hash": game["hash"], "view": game["board"] })
    };
    assert_eq!((&frame["time"], &frame["peers"]), (&json!(100), &json!([peer(0, 3, 5), peer(1, 1, 5)])));
    let hash = |step: usize| offline[step]["hash"].as_u64().unwrap() as u32;
    assert_eq!(frame["hash"], Fnv::default().numbers([3, 5, hash(3), 1, 5, hash(1)]).finish());
}

#[test]
fn the_log_of_survivors_plays_offline_to_the_same_hashes() {
    let scenario =
        try_ask("sample", json!({ "seed": 3, "heroIds": ["knight", "mage"], "faults": [], "views": true }))
            .unwrap();
    let log = try_ask("log", scenario.clone()).unwrap();
    let offline = json!({ "heroIds": log["heroIds"], "seed": log["seed"], "inputs": log["steps"] });
    let offline: Vec<Value> =
        from_value(kit::ask(survivors::CALLS, "survivors.play", offline).unwrap()).unwrap();
    assert_eq!(Value::from_iter(offline.iter().map(|frame| frame["hash"].clone())), log["hashes"]);
    let guest = &list("play", scenario).pop().unwrap()["peers"][1];
    let same = &offline[guest["step"].as_u64().unwrap() as usize];
    assert!(same["tick"] != 0 && guest["hash"] == same["hash"] && guest["view"]["heroes"] == same["heroes"]);
}

#[test]
fn once_every_peer_has_seen_the_end_a_tick_changes_nothing() {
    let frames = list("play", json!({ "inputs": vec![[1]; 60] }));
    assert_eq!(
        (&frames[28]["over"], &frames[40]["over"], &frames[40]),
        (&json!(false), &json!(true), &frames[60])
    );
}

#[test]
fn the_network_is_seeded_and_delays_loses_repeats_and_reorders() {
    let arrivals = |network| {
        list("network", json!({ "seed": 42, "network": network, "sends": Vec::from_iter(0..1000) }))
    };
    assert_eq!(arrivals(json!({ "latency": 50 }))[7], json!({ "packet": 7, "at": 57 }));
    assert!((550..650).contains(&arrivals(json!({ "loss": 40 })).len()));
    assert!((1150..1250).contains(&arrivals(json!({ "duplication": 20 })).len()));
    let jittered = arrivals(json!({ "latency": 5, "jitter": 3 }));
    let numbers: Vec<[u64; 2]> =
        jittered.iter().map(|one| ["packet", "at"].map(|key| one[key].as_u64().unwrap())).collect();
    assert_eq!(numbers.iter().map(|[sent, at]| at - sent).collect::<BTreeSet<_>>(), [5, 6, 7, 8].into());
    assert!(!numbers.is_sorted());
    let mut rng = Rng::new(42);
    let third_draw = [(); 3].map(|()| rng.below(4))[2] as u64;
    assert!(numbers.contains(&[0, 5 + third_draw]));
}

#[test]
fn samples_reach_every_status_and_still_play_when_inputs_are_cut() {
    let mut seen = BTreeSet::new();
    for seed in 0..200 {
        let mut scenario = try_ask("sample", json!({ "seed": seed })).unwrap();
        for frame in list("play", scenario.clone()) {
            seen.extend(
                frame["peers"]
                    .as_array()
                    .unwrap()
                    .iter()
                    .map(|peer| peer["status"].as_str().unwrap().to_owned()),
            );
        }
        scenario["inputs"].as_array_mut().unwrap().drain(..30);
        assert!(try_ask("play", scenario).is_ok());
    }
    assert_eq!(
        Vec::from_iter(seen),
        ["desync", "hostLeft", "left", "lobby", "refused", "removed", "running", "waiting"]
    );
}

#[test]
fn a_scenario_that_makes_no_sense_is_a_clear_error() {
    for (scenario, error) in [
        (json!({ "peers": 6 }), "peers must be 2 to 5"),
        (json!({ "game": "survivors", "peers": 5 }), "peers must be 2 to 4"),
        (json!({ "game": "pong" }), "unknown variant `pong`"),
        (json!({ "game": "survivors", "heroIds": ["mage", "elf"] }), "no hero `elf`"),
        (json!({ "network": { "loss": 101 } }), "loss must be 0 to 100"),
        (json!({ "inputDelay": 101 }), "inputDelay must be 0 to 100"),
        (json!({ "tickMs": 0 }), "tickMs must be 10 to 1000"),
        (json!({ "faults": [{ "tick": 1, "peer": 2, "kind": "plug" }] }), "a fault's peer must be 0 to 1"),
        (json!({ "inputs": [[0, 0], [0, 0, 0]] }), "inputs[1] has more inputs"),
        (
            json!({ "inputs": [["x".repeat(98)], ["x".repeat(99)]] }),
            "inputs[1] has an input of over 100 bytes",
        ),
        (json!({ "inputs": vec![[0]; 7201] }), "inputs must be 0 to 7200"),
    ] {
        let found = try_ask("play", scenario).unwrap_err();
        assert!(found.contains(error), "{found}");
    }
}
