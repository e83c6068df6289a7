//! Survivors' offers and pauses, over a bad network.

use serde_json::{Value, json};
use survivors::{Event, Status, World};
use tickbook_lockstep::{Client, Game, lab::Lab};

use crate::{idle, lab, statuses};

/// Three peers, frozen on the first of two level-ups.
fn offered(seed: u32) -> Lab<World> {
    let network = json!({ "latency": 30, "jitter": 40, "loss": 30, "duplication": 20 });
    let mut lab = lab::<World>(json!({ "peers": 3, "seed": seed, "network": network }));
    (0..3).for_each(|peer| lab.peer(peer).game_mut().unwrap().xp = 12);
    idle(&mut lab, 60);
    lab
}

fn hold(lab: &mut Lab<World>, inputs: [Value; 3]) {
    (0..120).for_each(|_| lab.run_tick(&inputs));
    idle(lab, 120);
}

fn pick(offer: u32) -> Value {
    json!({ "pick": { "offer": offer, "index": 0 } })
}

/// The open offer's number, the slots that are waited for and the picks taken, which all the peers agree on.
fn agreed(lab: &Lab<World>, peers: usize) -> (u32, Vec<usize>, usize) {
    let state = |peer: &&dyn Client<World>| {
        let game = &peer.session().unwrap().game;
        let picks = game.events.iter().filter(|event| matches!(event, Event::Picked { .. })).count();
        (game.offer_seq, game.hud().waiting_for, picks)
    };
    let states: Vec<_> = lab.peers()[..peers].iter().map(state).collect();
    assert!(states.iter().all(|state| *state == states[0]), "{states:?}");
    states[0].clone()
}

#[test]
fn steps_keep_flowing_while_the_game_is_frozen_or_paused() {
    let mut frozen = offered(1);
    idle(&mut frozen, 200);
    let mut paused = lab::<World>(json!({}));
    (0..200).for_each(|_| paused.run_tick(&[json!(null), json!({ "paused": true })]));
    for (lab, clock) in [(frozen, 1), (paused, 4)] {
        assert!(
            lab.peers()
                .iter()
                .filter_map(|peer| peer.session())
                .all(|own| own.step > 60 && own.game.clock == clock)
        );
    }
}

#[test]
fn a_repeated_pick_counts_once_and_a_late_one_does_not_take_the_next_offer() {
    for seed in 0..5 {
        let mut lab = offered(seed);
        hold(&mut lab, [pick(1), pick(1), json!(null)]);
        assert_eq!(agreed(&lab, 3), (1, vec![2], 2));
        hold(&mut lab, [pick(1), pick(1), pick(1)]);
        assert_eq!(agreed(&lab, 3), (2, vec![0, 1, 2], 3));
        hold(&mut lab, [pick(2), pick(2), pick(2)]);
        assert_eq!(agreed(&lab, 3), (2, vec![], 6));
    }
}

#[test]
fn a_player_who_leaves_during_an_offer_lets_the_run_go_on() {
    for seed in 0..5 {
        let mut lab = offered(seed);
        hold(&mut lab, [pick(1), pick(1), json!(null)]);
        lab.peer(2).leave();
        idle(&mut lab, 120);
        assert_eq!(agreed(&lab, 2), (2, vec![0, 1], 2));
        assert_eq!(lab.host.session().unwrap().game.heroes[2].status, Status::Left);
    }
}

#[test]
fn a_corrupted_peer_is_caught_even_while_the_run_is_frozen() {
    let mut lab = offered(1);
    lab.peer(1).game_mut().unwrap().corrupt();
    idle(&mut lab, 400);
    assert_eq!(statuses(&lab), vec![tickbook_lockstep::Status::Desync { desync_step: 60 }; 3]);
}

#[test]
fn every_peer_sees_the_same_end() {
    let mut lab = lab::<World>(json!({ "network": { "latency": 50, "loss": 30 } }));
    (0..2).for_each(|peer| lab.peer(peer).game_mut().unwrap().clock = 17_980);
    idle(&mut lab, 200);
    assert!(lab.is_over());
    assert_eq!(lab.peer(0).game_mut().cloned(), lab.peer(1).game_mut().cloned());
}
