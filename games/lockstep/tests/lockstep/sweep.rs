//! Holds every peer against an offline replay, under one seeded network setting.

use kit::Rng;
use serde_json::{from_value, json};
use snake_vs::Versus;
use survivors::World;
use tickbook_lockstep::{
    CALLS, Client, Game, Status,
    lab::{Lab, Scenario},
};

/// What a range of settings covered.
#[derive(Debug, Default)]
pub struct Coverage {
    /// Runs that started. A player who leaves the lobby prevents one.
    pub runs: usize,
    /// Steps that the hosts confirmed.
    pub steps: usize,
    /// Hashes that were held against the replay.
    pub hashes: usize,
    /// Players who left a run.
    pub departures: usize,
    /// Confirmed inputs with a pick in them.
    pub picks: usize,
}

/// Checks Snake VS and Survivors under each setting, and panics at the first difference.
pub fn sweep(settings: u32, ticks: usize) -> [Coverage; 2] {
    let mut coverage = <[Coverage; 2]>::default();
    for seed in 0..settings {
        check::<Versus>("snake-vs", seed, ticks, &mut coverage[0]);
        check::<World>("survivors", seed, ticks, &mut coverage[1]);
    }
    coverage
}

fn check<G: Game>(game: &str, seed: u32, ticks: usize, coverage: &mut Coverage) {
    let mut rng = Rng::new(seed);
    let peers = 2 + rng.below(G::PLAYERS.count());
    let mut faults = Vec::new();
    for (peer, kind) in (1..peers).flat_map(|peer| [(peer, "goodbye"), (peer, "unplug")]) {
        if rng.chance(15) {
            faults.push(json!({ "tick": 1 + rng.below(ticks / 2), "peer": peer, "kind": kind }));
        }
    }
    let pins = json!({ "seed": seed, "game": game, "peers": peers, "ticks": ticks, "faults": faults });
    let scenario: Scenario = from_value(kit::ask(CALLS, "lockstep.sample", pins).unwrap()).unwrap();
    let (mut lab, mut seen) = (Lab::<G>::new(&scenario).unwrap(), Vec::new());
    for inputs in &scenario.inputs {
        lab.run_tick(inputs);
        seen.extend(
            lab.peers().iter().filter_map(|peer| peer.session()).map(|own| (own.step, own.game.hash())),
        );
    }
    let Some(host) = lab.host.session() else { return };
    let replay = host.replay().unwrap();
    assert!(seen.iter().all(|&(step, hash)| replay[step] == hash), "{game} {seed}: a peer left the replay");
    for peer in lab.peers() {
        assert!(!matches!(peer.status(), Status::Desync { .. }), "{game} {seed}: a false desync");
        if let Some(own) = peer.session() {
            let last = own.confirmed.len();
            assert_eq!(
                own.replay().unwrap()[last],
                replay[last],
                "{game} {seed}: at the last confirmed step"
            );
        }
    }
    let inputs = host.confirmed.iter().flat_map(|step| &step.players);
    coverage.picks += inputs.filter(|input| json!(input).get("pick").is_some()).count();
    coverage.departures += host.confirmed.iter().map(|step| step.leaving.len()).sum::<usize>();
    coverage.runs += 1;
    coverage.steps += host.confirmed.len();
    coverage.hashes += seen.len();
}
