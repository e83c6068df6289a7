//! Makes up scenarios that are worth testing.

use kit::{Dir, Mask, Rng, parse, within};
use serde_json::{Map, Value, json};
use snake_vs::Versus;
use survivors::World;

use crate::{
    Client, Conditions, Game,
    lab::{Fault, FaultKind, GameId, Lab, MAX_TICKS, Scenario},
};

/// A scenario with the pinned keys as they are given, and `ticks` inputs.
pub fn sample(mut pins: Map<String, Value>) -> Result<Map<String, Value>, String> {
    let ticks =
        kit::take(&mut pins, "ticks")?.map(|ticks| within("ticks", ticks, 0..=MAX_TICKS)).transpose()?;
    let pinned: Scenario = parse(pins.clone().into())?;
    let mut rng = Rng::for_sample(pinned.seed);
    let survivors = match pinned.hero_ids.first() {
        Some(id) => World::heroes().contains(&id.as_str()),
        None => rng.chance(30) && pinned.peers.is_none_or(|peers| World::PLAYERS.contains(&peers)),
    };
    let game = if survivors { GameId::Survivors } else { GameId::SnakeVs };
    let ticks = ticks.unwrap_or(40 + rng.below(100));
    match parse(pins.entry("game").or_insert(json!(game)).clone())? {
        GameId::SnakeVs => make_up(pins, ticks, rng, circle),
        GameId::Survivors => {
            make_up(pins, ticks, rng, |game: &World, slot, _| json!(survivors::pilot::input(game, slot)))
        }
    }
}

fn make_up<G: Game>(
    mut pins: Map<String, Value>,
    ticks: usize,
    mut rng: Rng,
    pilot: impl Fn(&G, usize, &mut Rng) -> Value,
) -> Result<Map<String, Value>, String> {
    let pinned: Scenario = parse(pins.clone().into())?;
    let fewest = pinned
        .faults
        .iter()
        .map(|fault| fault.peer.saturating_add(1))
        .fold(pinned.hero_ids.len(), usize::max);
    let peers =
        within("peers", pinned.peers.unwrap_or(fewest.max(2 + rng.below(G::PLAYERS.count()))), G::PLAYERS)?;
    let mut up_to = |most: usize| rng.below(most + 1) as u32;
    let network =
        Conditions { latency: up_to(120), jitter: up_to(80), loss: up_to(40), duplication: up_to(20) };
    let lobby = rng.chance(20);
    // Long ticks bring the timeouts within reach of a short scenario.
    let tick_ms = (rng.chance(30) && ticks < 200).then_some(250);
    let made_up = [
        ("peers", json!(peers)),
        ("inputDelay", json!(rng.pick(&[0, 1, 2, 4, 4, 4, 8, 70]))),
        ("tickMs", json!(tick_ms)),
        ("network", json!(network)),
        ("lobby", json!(lobby)),
        ("faults", json!(faults(peers, ticks, lobby, &mut rng))),
    ];
    for (key, value) in made_up {
        pins.entry(key).or_insert(value);
    }
    pins.retain(|_, value| !value.is_null());
    let mut lab = Lab::<G>::new(&parse(pins.clone().into())?)?;
    // One scenario in ten has an input that does not decode.
    let garbled = (rng.below(10 * ticks), rng.below(peers));
    let mut inputs = Vec::new();
    for tick in 0..ticks {
        let input = |(address, peer): (usize, &dyn Client<G>)| match peer.session().zip(peer.slot()) {
            _ if (tick, address) == garbled => json!(99),
            Some((session, slot)) => pilot(&session.game, slot, &mut rng),
            None => Value::Null,
        };
        let pressed: Vec<_> = lab.peers().into_iter().enumerate().map(input).collect();
        lab.run_tick(&pressed);
        inputs.push(pressed);
    }
    pins.entry("inputs").or_insert(json!(inputs));
    Ok(pins)
}

/// Turns clockwise, which tends to keep a snake alive even when inputs apply late, with a stray button now and then.
fn circle(game: &Versus, slot: usize, rng: &mut Rng) -> Value {
    let clockwise = [Dir::Right, Dir::Left, Dir::Up, Dir::Down][game.players[slot].heading.dir as usize];
    json!(if rng.chance(10) { Mask::random(rng) } else { clockwise.into() })
}

fn faults(peers: usize, ticks: usize, lobby: bool, rng: &mut Rng) -> Vec<Fault> {
    let mut faults = Vec::new();
    for (kind, percent) in [(FaultKind::Goodbye, 25), (FaultKind::Unplug, 40), (FaultKind::Corrupt, 15)] {
        if rng.chance(percent) {
            let (tick, peer) = (1 + rng.below(ticks / 2) as u32, rng.below(peers));
            faults.push(Fault { tick, peer, kind });
            if kind == FaultKind::Unplug && rng.chance(50) {
                faults.push(Fault { tick: tick + rng.between(1, 60) as u32, peer, kind: FaultKind::Plug });
            }
        }
    }
    if lobby && rng.chance(15) {
        faults.push(Fault { tick: 1, peer: peers - 1, kind: FaultKind::Outdated });
    }
    faults
}
