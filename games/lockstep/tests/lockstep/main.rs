//! Lockstep, over the in-memory network and message by message.

mod calls;
mod coop;
mod lobby;
mod messages;
mod rules;
mod sweep;

use serde_json::{Value, from_value, json};
use tickbook_lockstep::{Client, Game, Status, lab::Lab, wire::Packet};

fn lab<G: Game>(scenario: Value) -> Lab<G> {
    Lab::new(&from_value(scenario).unwrap()).unwrap()
}

/// Runs ticks in which every Snake VS player turns clockwise, so that the game goes on.
fn circle(lab: &mut Lab<snake_vs::Versus>, ticks: usize) {
    for _ in 0..ticks {
        let turn = |peer: &dyn Client<snake_vs::Versus>| {
            let heading = peer.session()?.game.players[peer.slot()?].heading;
            Some([8, 4, 1, 2][heading.dir as usize])
        };
        lab.run_tick(&lab.peers().into_iter().map(|peer| json!(turn(peer))).collect::<Vec<_>>());
    }
}

fn idle<G: Game>(lab: &mut Lab<G>, ticks: usize) {
    (0..ticks).for_each(|_| lab.run_tick(&[]));
}

fn statuses<G: Game>(lab: &Lab<G>) -> Vec<Status> {
    lab.peers().iter().map(|peer| peer.status().clone()).collect()
}

fn tell<G: Game>(peer: &mut dyn Client<G>, now: u64, from: usize, message: Value) {
    peer.receive(now, from, message.to_string().as_bytes());
}

/// Ticks a peer, and gives each message that it sends with its address.
fn hear<G: Game>(peer: &mut dyn Client<G>, now: u64) -> Vec<(usize, Value)> {
    let read = |packet: Packet| (packet.peer, serde_json::from_slice(&packet.bytes).unwrap());
    peer.tick(now, &Value::Null).into_iter().map(read).collect()
}

#[test]
fn under_any_network_each_peers_hash_is_that_of_an_offline_replay() {
    let [snake_vs, survivors] = sweep::sweep(12, 1000);
    for coverage in [&snake_vs, &survivors] {
        assert!(
            coverage.runs == 12 && coverage.steps > 1000 && coverage.hashes > 2000 && coverage.departures > 0,
            "{coverage:?}"
        );
    }
    assert!(survivors.picks > 0);
}
