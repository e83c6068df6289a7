//! What one peer does with one message.

use proptest::{prelude::*, test_runner::RngSeed};
use serde_json::{Value, json};
use snake_vs::Versus;
use survivors::World;
use tickbook_lockstep::{Client, Status, lab::Lab};

use crate::{hear, idle, lab, statuses, tell};

fn pair(delay: usize) -> Lab<Versus> {
    lab(json!({ "inputDelay": delay }))
}

fn inputs(from: usize, items: Value, steps: usize) -> Value {
    json!({ "play": { "inputs": { "from": from, "items": items }, "hashes": { "from": 0, "items": [] }, "steps": steps } })
}

fn steps(from: usize, items: Value, inputs: usize) -> Value {
    json!({ "play": { "steps": { "from": from, "items": items }, "inputs": inputs, "hashes": 0, "late": [] } })
}

/// Where the batch that a peer sends next starts, and its length.
fn batch(peer: &mut dyn Client<Versus>, key: &str) -> (u64, usize) {
    let batch = &hear(peer, 0)[0].1["play"][key];
    (batch["from"].as_u64().unwrap(), batch["items"].as_array().unwrap().len())
}

#[test]
fn whatever_is_unacknowledged_is_resent_64_items_at_most() {
    let mut lab = pair(100);
    assert_eq!([batch(lab.peer(1), "inputs"), batch(lab.peer(1), "inputs")], [(0, 64); 2]);
    tell(lab.peer(1), 0, 0, steps(0, json!([]), 90));
    tell(lab.peer(1), 0, 0, steps(0, json!([]), 10));
    assert_eq!(batch(lab.peer(1), "inputs"), (90, 11));
    tell(lab.peer(0), 0, 1, inputs(0, json!([]), 0));
    assert_eq!([batch(lab.peer(0), "steps"), batch(lab.peer(0), "steps")], [(0, 64); 2]);
    tell(lab.peer(0), 0, 1, inputs(0, json!([]), 70));
    tell(lab.peer(0), 0, 1, inputs(0, json!([]), 10));
    assert_eq!(batch(lab.peer(0), "steps"), (70, 30));
}

#[test]
fn the_first_input_received_for_a_step_stands_and_nothing_follows_a_gap() {
    let mut lab = pair(2);
    for (from, items) in [(2, json!([1])), (4, json!([8])), (2, json!([2, 4]))] {
        hear(lab.peer(0), 0);
        tell(lab.peer(0), 0, 1, inputs(from, items, 0));
    }
    (0..5).for_each(|_| _ = hear(lab.peer(0), 0));
    let confirmed = &lab.host.session().unwrap().confirmed;
    assert_eq!(confirmed.iter().map(|step| step.players[1].bits()).collect::<Vec<_>>(), [0, 0, 1, 4]);
}

#[test]
fn the_host_keeps_no_input_or_hash_that_a_guest_cannot_have_yet() {
    let mut lab = pair(2);
    hear(lab.peer(0), 0);
    let mut flood = inputs(0, json!(vec![0; 64]), 999);
    flood["play"]["hashes"]["items"] = json!([1, 2, 3]);
    tell(lab.peer(0), 0, 1, flood);
    let news = &hear(lab.peer(0), 0)[0].1["play"];
    assert_eq!([&news["inputs"], &news["hashes"], &news["steps"]["from"]], [5, 0, 2]);
}

#[test]
fn a_message_that_does_not_decode_is_dropped_and_is_no_sign_of_life() {
    let mut lab = pair(4);
    let step = |players| json!([{ "players": players, "leaving": [] }]);
    let mut padded = steps(0, step(json!([0, 0])), 0);
    padded["play"]["padding"] = json!("x".repeat(65_536));
    let running = json!({ "stop": { "status": "running" } });
    for message in [
        json!("hello"),
        steps(0, step(json!([0, 32])), 0),
        steps(0, step(json!([0, 0, 0])), 0),
        padded,
        running,
    ] {
        tell(lab.peer(1), 5000, 0, message);
    }
    tell(lab.peer(1), 5000, 2, steps(0, step(json!([0, 0])), 0));
    assert_eq!(lab.peer(1).session().unwrap().confirmed.len(), 0);
    assert_eq!((hear(lab.peer(1), 10_000), lab.peer(1).status()), (vec![], &Status::HostLeft));
}

#[test]
fn a_goodbye_is_resent_until_the_host_answers() {
    let mut lab = pair(4);
    lab.peer(1).leave();
    assert_eq!(
        [hear(lab.peer(1), 0), hear(lab.peer(1), 0)],
        [[(0, json!("goodbye"))], [(0, json!("goodbye"))]]
    );
    tell(lab.peer(1), 0, 0, json!({ "stop": { "status": "removed" } }));
    assert_eq!((hear(lab.peer(1), 0), lab.peer(1).status()), (vec![], &Status::Left));
}

/// Every number in a message, replaced in turn.
fn renumber(message: &mut Value, numbers: &mut impl Iterator<Item = Option<u64>>) {
    match message {
        Value::Number(_) => numbers.next().flatten().into_iter().for_each(|number| *message = json!(number)),
        Value::Array(items) => items.iter_mut().for_each(|item| renumber(item, numbers)),
        Value::Object(fields) => fields.values_mut().for_each(|field| renumber(field, numbers)),
        _ => {}
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn random_bytes_as_messages_change_nothing(junk in prop::collection::vec(any::<Vec<u8>>(), 20)) {
        let mut lab = lab::<World>(json!({}));
        for bytes in junk {
            lab.peer(0).receive(0, 1, &bytes);
            lab.peer(1).receive(0, 0, &bytes);
            idle(&mut lab, 1);
        }
        prop_assert_eq!(statuses(&lab), [Status::Running, Status::Running]);
    }

    #[test]
    fn real_messages_with_wrong_numbers_never_panic_a_peer_or_run_an_unconfirmed_step(
        lobby: bool,
        numbers in prop::collection::vec(prop::option::weighted(0.15, prop_oneof![0..9u64, 0..999u64, Just(u64::MAX)]), 300),
    ) {
        let (mut lab, mut numbers) = (lab::<World>(json!({ "lobby": lobby })), numbers.into_iter());
        for from in [0, 1].into_iter().cycle().take(30) {
            for (to, mut message) in hear(lab.peer(from), 0) {
                renumber(&mut message, &mut numbers);
                tell(lab.peer(to), 0, from, message);
            }
            lab.host.start(0, 1, 4).ok();
        }
        prop_assert!(lab.peers().iter().filter_map(|peer| peer.session()).all(|own| own.step <= own.confirmed.len()));
    }
}

#[test]
fn the_host_sends_no_steps_to_one_who_has_left_and_none_at_all_once_it_has() {
    let mut lab = lab::<Versus>(json!({ "heroIds": ["snake", "snake", "snake"] }));
    tell(lab.peer(0), 0, 1, json!("goodbye"));
    assert_eq!(hear(lab.peer(0), 0).iter().map(|(to, _)| *to).collect::<Vec<_>>(), [2]);
    lab.peer(0).leave();
    assert_eq!(hear(lab.peer(0), 0), []);
}
