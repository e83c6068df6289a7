//! The questions that lockstep answers.

use kit::{Call, Fnv, Frames, answer, record, within};
use serde::Serialize;
use serde_json::{Value, json};
use snake_vs::Versus;
use survivors::World;

use crate::{
    CHECK_EVERY, Client, Conditions, DEFAULT_DELAY, Game, Network, Status, TIMEOUT,
    lab::{GameId, Lab, MAX_TICKS, Scenario},
    sample,
    wire::{MAX_BATCH, Packet},
};

/// The most JSON in one player's input.
const MAX_INPUT_BYTES: usize = 100;

/// Lockstep's calls.
pub const CALLS: &[Call] = &[
    Call {
        name: "lockstep.play",
        usage: "{ game, peers, seed, network: { latency, jitter, loss, duplication }, inputs: [[input]], heroIds?, \
                inputDelay?, tickMs?, lobby?, faults?: [{ tick, peer, kind }], views?, every? } -> frames",
        answer: |args| {
            answer(args, |scenario: Scenario| match scenario.game {
                GameId::SnakeVs => play::<Versus>(&scenario),
                GameId::Survivors => play::<World>(&scenario),
            })
        },
    },
    Call {
        name: "lockstep.sample",
        usage: "{ seed, ticks?, ...pinned keys of lockstep.play } -> a scenario",
        answer: |args| answer(args, sample::sample),
    },
    Call {
        name: "lockstep.log",
        usage: "the scenario of lockstep.play -> { heroIds, seed, steps, hashes }: the confirmed steps, replayed offline",
        answer: |args| {
            answer(args, |scenario: Scenario| match scenario.game {
                GameId::SnakeVs => log::<Versus>(&scenario),
                GameId::Survivors => log::<World>(&scenario),
            })
        },
    },
    Call {
        name: "lockstep.network",
        usage: "{ seed, network, sends: [ms] } -> [{ packet, at }], in order of arrival",
        answer: |args| answer(args, arrivals),
    },
    Call {
        name: "lockstep.rules",
        usage: "{} -> the protocol's constants",
        answer: |args| {
            answer(args, |_: Option<Nothing>| {
                Ok(
                    json!({ "inputDelay": DEFAULT_DELAY, "batch": MAX_BATCH, "timeout": TIMEOUT, "checkEvery": CHECK_EVERY }),
                )
            })
        },
    },
];

kit::arguments! {
    Nothing {}
    Traffic { seed: u32, network: Conditions, sends: Vec<u32> }
}

#[derive(Serialize)]
struct Frame {
    tick: u32,
    over: bool,
    hash: u32,
    time: u64,
    peers: Vec<PeerFrame>,
}

#[derive(Serialize)]
struct PeerFrame {
    slot: Option<usize>,
    #[serde(flatten)]
    status: Status,
    step: usize,
    confirmed: usize,
    hash: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    view: Option<Value>,
}

fn peer_frame<G: Game>(peer: &dyn Client<G>, views: bool) -> PeerFrame {
    let (slot, status) = (peer.slot(), peer.status().clone());
    let session = peer.session();
    PeerFrame {
        slot,
        status,
        step: session.map_or(0, |session| session.step),
        confirmed: session.map_or(0, |session| session.confirmed.len()),
        hash: session.map(|session| session.game.hash()),
        view: session.filter(|_| views).map(|session| session.game.view()),
    }
}

fn frame<G: Game>(lab: &Lab<G>, views: bool) -> Frame {
    let peers: Vec<_> = lab.peers().into_iter().map(|peer| peer_frame(peer, views)).collect();
    let numbers =
        peers.iter().flat_map(|peer| [peer.step as u32, peer.confirmed as u32, peer.hash.unwrap_or(0)]);
    Frame {
        tick: lab.tick,
        over: lab.is_over(),
        hash: Fnv::default().numbers(numbers).finish(),
        time: lab.now(),
        peers,
    }
}

fn set_up<G: Game>(scenario: &Scenario) -> Result<Lab<G>, String> {
    let lab = Lab::new(scenario)?;
    let peers = lab.peers().len();
    within("the number of inputs", scenario.inputs.len(), 0..=MAX_TICKS)?;
    for (tick, inputs) in scenario.inputs.iter().enumerate() {
        if inputs.len() > peers {
            return Err(format!("inputs[{tick}] has more inputs than the {peers} peers"));
        }
        if inputs.iter().any(|input| input.to_string().len() > MAX_INPUT_BYTES) {
            return Err(format!("inputs[{tick}] has an input of over {MAX_INPUT_BYTES} bytes"));
        }
    }
    Ok(lab)
}

fn play<G: Game>(scenario: &Scenario) -> Result<Frames, String> {
    let update = |lab: &mut Lab<G>, inputs: &Vec<Value>| lab.run_tick(inputs);
    record(set_up(scenario)?, &scenario.inputs, scenario.every, update, |lab| frame(lab, scenario.views))
}

fn log<G: Game>(scenario: &Scenario) -> Result<Value, String> {
    let mut lab = set_up::<G>(scenario)?;
    scenario.inputs.iter().for_each(|inputs| lab.run_tick(inputs));
    let session = lab.host.session().ok_or("the run never started")?;
    let (setup, hashes) = (&session.setup, session.replay()?);
    Ok(json!({ "heroIds": setup.hero_ids, "seed": setup.seed, "steps": session.confirmed, "hashes": hashes }))
}

fn arrivals(Traffic { seed, network, sends }: Traffic) -> Result<Vec<Value>, String> {
    within("the number of sends", sends.len(), 0..=MAX_TICKS)?;
    let mut network = Network::new(network, seed)?;
    for (index, ms) in sends.into_iter().enumerate() {
        network.send(ms.into(), 0, Packet { peer: index, bytes: vec![] });
    }
    let mut arrivals = Vec::new();
    while let Some(at) = network.next_due() {
        arrivals
            .extend(network.deliver(at).iter().map(|(_, packet)| json!({ "packet": packet.peer, "at": at })));
    }
    Ok(arrivals)
}
