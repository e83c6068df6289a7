//! Confirming, waiting, leaving and comparing, over the network.

use std::{
    ops::RangeInclusive,
    sync::atomic::{AtomicU32, Ordering},
};

use kit::PlayerInputs;
use serde_json::{Value, json};
use snake_vs::Versus;
use survivors::World;
use tickbook_lockstep::{Client, Game, Status, lab::Lab};

use crate::{circle, idle, lab, statuses};

fn log<G: Game>(lab: &Lab<G>) -> Vec<Value> {
    lab.host.session().unwrap().confirmed.iter().map(|step| json!(step)).collect()
}

fn steps<G: Game>(lab: &Lab<G>) -> Vec<usize> {
    lab.peers().iter().map(|peer| peer.session().unwrap().step).collect()
}

/// The steps at which somebody leaves, and who.
fn departures<G: Game>(lab: &Lab<G>) -> Vec<(usize, Vec<usize>)> {
    let steps = lab.host.session().unwrap().confirmed.iter().map(|step| step.leaving.clone());
    steps.enumerate().filter(|(_, leaving)| !leaving.is_empty()).collect()
}

fn waiting(slot: usize) -> Status {
    Status::Waiting { waiting_for: vec![slot] }
}

fn faulty(peers: usize, tick: u32, peer: usize, kind: &str) -> Lab<Versus> {
    lab(json!({ "peers": peers, "tickMs": 100, "faults": [{ "tick": tick, "peer": peer, "kind": kind }] }))
}

#[test]
fn input_sampled_at_step_n_applies_at_n_plus_the_delay_and_earlier_steps_are_neutral() {
    for (setting, delay) in [(None, 4), (Some(0), 0), (Some(9), 9)] {
        let mut lab = lab::<Versus>(json!({ "inputDelay": setting }));
        lab.run_tick(&[json!(1), json!(2)]);
        idle(&mut lab, 12);
        let pressed: Vec<_> =
            log(&lab).into_iter().enumerate().filter(|(_, step)| step["players"] != json!([0, 0])).collect();
        assert_eq!(pressed, [(delay, json!({ "players": [1, 2], "leaving": [] }))]);
    }
}

#[test]
fn a_delay_that_covers_the_round_trip_runs_one_step_a_tick() {
    let mut lab = lab::<World>(json!({ "peers": 4, "network": { "latency": 30 } }));
    idle(&mut lab, 10);
    let before = steps(&lab);
    idle(&mut lab, 100);
    assert_eq!(steps(&lab), before.iter().map(|step| step + 100).collect::<Vec<_>>());
}

#[test]
fn nobody_runs_a_step_before_every_input_is_in_and_the_status_says_who_is_late() {
    let mut lab = faulty(3, 1, 2, "unplug");
    circle(&mut lab, 50);
    assert_eq!((steps(&lab), statuses(&lab)), (vec![4, 4, 0], vec![waiting(2), waiting(2), waiting(0)]));
}

#[test]
fn a_guest_that_stops_hearing_the_host_waits_for_the_host_whoever_was_late() {
    let faults =
        json!([{ "tick": 1, "peer": 2, "kind": "unplug" }, { "tick": 11, "peer": 1, "kind": "unplug" }]);
    let mut lab = lab::<Versus>(json!({ "peers": 3, "tickMs": 100, "faults": faults }));
    circle(&mut lab, 14);
    assert_eq!(statuses(&lab)[1], waiting(2));
    circle(&mut lab, 1);
    assert_eq!(statuses(&lab)[1], waiting(0));
}

#[test]
fn a_cable_that_comes_back_in_time_loses_nobody() {
    let faults =
        json!([{ "tick": 5, "peer": 1, "kind": "unplug" }, { "tick": 100, "peer": 1, "kind": "plug" }]);
    let mut lab = lab::<World>(json!({ "tickMs": 100, "faults": faults }));
    idle(&mut lab, 300);
    assert_eq!((departures(&lab), statuses(&lab)), (vec![], vec![Status::Running; 2]));
}

#[test]
fn a_player_who_says_goodbye_leaves_at_the_next_unconfirmed_step_and_slots_never_shift() {
    let mut lab = faulty(3, 10, 1, "goodbye");
    circle(&mut lab, 10);
    let unconfirmed = log(&lab).len();
    (0..9).for_each(|_| lab.run_tick(&[json!(16), json!(17), json!(18)]));
    assert_eq!(departures(&lab), [(unconfirmed, vec![1])]);
    assert_eq!(log(&lab).last().unwrap()["players"], json!([16, 0, 18]));
    assert_eq!(statuses(&lab), [Status::Running, Status::Left, Status::Running]);
    assert!(!lab.host.session().unwrap().game.players[1].alive);
}

#[test]
fn a_player_who_stalls_for_10_seconds_leaves_at_the_next_unconfirmed_step() {
    let mut lab = faulty(3, 1, 2, "unplug");
    circle(&mut lab, 100);
    assert_eq!(departures(&lab), []);
    circle(&mut lab, 1);
    assert_eq!(departures(&lab), [(4, vec![2])]);
    circle(&mut lab, 10);
    assert_eq!(statuses(&lab)[..2], [Status::Running, Status::Running]);
}

#[test]
fn a_host_that_is_silent_for_10_seconds_ends_the_run() {
    let mut lab = faulty(2, 11, 0, "unplug");
    circle(&mut lab, 110);
    assert_eq!(statuses(&lab)[1], waiting(0));
    circle(&mut lab, 1);
    assert_eq!(statuses(&lab)[1], Status::HostLeft);
}

#[test]
fn a_host_that_says_goodbye_ends_the_run_at_once() {
    let mut lab = faulty(3, 10, 0, "goodbye");
    circle(&mut lab, 12);
    assert_eq!(statuses(&lab), [Status::Left, Status::HostLeft, Status::HostLeft]);
}

#[test]
fn an_input_that_does_not_decode_removes_its_sender_the_host_too() {
    let ends = [
        [Status::Left, Status::HostLeft, Status::HostLeft],
        [Status::Running, Status::Removed, Status::Running],
    ];
    for (sender, end) in ends.into_iter().enumerate() {
        let (mut lab, mut inputs) = (lab::<Versus>(json!({ "peers": 3 })), vec![json!(0); 3]);
        inputs[sender] = json!(32);
        lab.run_tick(&inputs);
        circle(&mut lab, 9);
        assert_eq!(statuses(&lab), end);
    }
}

#[test]
fn hashes_are_compared_every_60_steps_and_a_mismatch_stops_everyone_and_names_the_step() {
    for (tick, peer, desync_step) in [(30, 0, 60), (55, 2, 60), (65, 1, 120)] {
        let mut lab = faulty(3, tick, peer, "corrupt");
        circle(&mut lab, 200);
        assert_eq!(statuses(&lab), vec![Status::Desync { desync_step }; 3]);
        assert!(steps(&lab).iter().all(|&step| step < desync_step + 5));
    }
}

/// A game that reads something outside its state in its 70th step.
struct Unsound {
    step: u32,
    luck: u32,
}

impl Game for Unsound {
    type Input = u8;

    const PLAYERS: RangeInclusive<usize> = 2..=3;
    const RATE: u32 = 60;

    fn heroes() -> Vec<&'static str> {
        vec!["any"]
    }

    fn content_hash() -> u32 {
        0
    }

    fn start(_: &[String], luck: u32) -> Result<Self, String> {
        Ok(Self { step: 0, luck })
    }

    fn step(&mut self, _: &PlayerInputs<u8>) {
        static SHARED: AtomicU32 = AtomicU32::new(0);
        self.step += 1;
        if self.step == 70 {
            self.luck = SHARED.fetch_add(1, Ordering::Relaxed);
        }
    }

    fn hash(&self) -> u32 {
        self.luck
    }

    fn is_over(&self) -> bool {
        false
    }

    fn view(&self) -> Value {
        json!(self.luck)
    }

    fn corrupt(&mut self) {
        self.luck += 1;
    }
}

#[test]
fn a_non_deterministic_game_is_caught_at_the_next_comparison_on_a_bad_network() {
    for seed in 0..20 {
        let network = json!({ "latency": 20, "jitter": 60, "loss": 40, "duplication": 20 });
        let mut lab = lab::<Unsound>(json!({ "peers": 3, "seed": seed, "network": network }));
        idle(&mut lab, 1000);
        assert_eq!(statuses(&lab), vec![Status::Desync { desync_step: 120 }; 3]);
    }
}
