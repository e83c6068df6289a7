//! A host and its guests over the in-memory network, with ways to break things.

use kit::within;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::{
    Client, Conditions, DEFAULT_DELAY, Game, Guest, Host, MAX_DELAY, Network, Status,
    wire::{Address, HOST, Packet},
};

/// The most ticks in a scenario. Each may cost several full messages.
pub(crate) const MAX_TICKS: usize = 7_200;

/// How a lab is set up, and what is done in it.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
pub struct Scenario {
    pub game: GameId,
    pub peers: Option<usize>,
    /// By peer. Those who have none take the game's heroes in turn.
    pub hero_ids: Vec<String>,
    /// For the game, and for the network.
    pub seed: u32,
    pub input_delay: Option<usize>,
    /// Milliseconds in a tick, for a lab that does not run at the game's rate.
    pub tick_ms: Option<u32>,
    pub network: Conditions,
    /// Whether the guests join over the network. If not, the run has started and each peer's number is its slot.
    pub lobby: bool,
    pub faults: Vec<Fault>,
    /// For each tick, what each peer's player does.
    pub inputs: Vec<Vec<Value>>,
    pub every: Option<usize>,
    /// Whether frames show what each peer sees of the game.
    pub views: bool,
}

/// A game that the lab can run.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum GameId {
    #[default]
    SnakeVs,
    Survivors,
}

/// Something that happens to a peer at the start of a tick, counted from 1.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Fault {
    pub tick: u32,
    pub peer: Address,
    pub kind: FaultKind,
}

/// What can happen to a peer.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum FaultKind {
    Goodbye,
    /// Nothing leaves it or reaches it from now on.
    Unplug,
    Plug,
    /// Its game changes outside any step.
    Corrupt,
    /// A guest that has not joined yet gets another content hash.
    Outdated,
}

/// Peers side by side. A peer's number is its address.
pub struct Lab<G: Game> {
    pub tick: u32,
    pub host: Host<G>,
    pub guests: Vec<Guest<G>>,
    pub faults: Vec<Fault>,
    network: Network,
    unplugged: Vec<bool>,
    seed: u32,
    input_delay: usize,
    tick_ms: Option<u32>,
}

impl<G: Game> Lab<G> {
    /// The lab before its first tick.
    pub fn new(scenario: &Scenario) -> Result<Self, String> {
        let heroes = scenario.heroes::<G>()?;
        for fault in &scenario.faults {
            within("a fault's peer", fault.peer, 0..=heroes.len() - 1)?;
            within("a fault's tick", fault.tick, 1..=u32::MAX)?;
        }
        within("the number of faults", scenario.faults.len(), 0..=1000)?;
        let mut lab = Self {
            tick: 0,
            host: Host::open(heroes[0])?,
            guests: heroes[1..].iter().map(|hero| Guest::join(0, hero)).collect(),
            faults: scenario.faults.clone(),
            network: Network::new(scenario.network, scenario.seed)?,
            unplugged: vec![false; heroes.len()],
            seed: scenario.seed,
            input_delay: within("inputDelay", scenario.input_delay.unwrap_or(DEFAULT_DELAY), 0..=MAX_DELAY)?,
            tick_ms: scenario.tick_ms.map(|ms| within("tickMs", ms, 10..=1000)).transpose()?,
        };
        if !scenario.lobby {
            lab.skip_lobby()?;
        }
        Ok(lab)
    }

    /// Seats the guests in order and starts every peer, all at time 0 and without the network.
    fn skip_lobby(&mut self) -> Result<(), String> {
        for (guest, address) in self.guests.iter_mut().zip(1..) {
            guest.tick(0, &Value::Null).iter().for_each(|join| self.host.receive(0, address, &join.bytes));
        }
        self.host.start(0, self.seed, self.input_delay)?;
        for start in self.host.outbox() {
            self.peer(start.peer).receive(0, HOST, &start.bytes);
        }
        Ok(())
    }

    /// The peers, in order.
    pub fn peers(&self) -> Vec<&dyn Client<G>> {
        let guests = self.guests.iter().map(|guest| guest as &dyn Client<G>);
        [&self.host as &dyn Client<G>].into_iter().chain(guests).collect()
    }

    /// Whether every peer has stopped or seen its game end.
    pub fn is_over(&self) -> bool {
        self.peers().iter().all(|peer| {
            peer.status().is_final() || peer.session().is_some_and(|session| session.game.is_over())
        })
    }

    /// One of the peers.
    pub fn peer(&mut self, address: Address) -> &mut dyn Client<G> {
        if address == HOST { &mut self.host } else { &mut self.guests[address - 1] }
    }

    /// The time in milliseconds.
    pub fn now(&self) -> u64 {
        let tick = u64::from(self.tick);
        self.tick_ms.map_or(tick * 1000 / u64::from(G::RATE), |ms| tick * u64::from(ms))
    }

    /// Faults, then deliveries, then each peer's tick in turn. A missing input is neutral.
    pub fn run_tick(&mut self, inputs: &[Value]) {
        if self.is_over() {
            return;
        }
        self.tick += 1;
        let now = self.now();
        for fault in self.faults.extract_if(.., |fault| fault.tick == self.tick).collect::<Vec<_>>() {
            self.cause(fault);
        }
        for (from, Packet { peer, bytes }) in self.network.deliver(now) {
            if !self.unplugged[peer] {
                self.peer(peer).receive(now, from, &bytes);
            }
        }
        if *self.host.status() == Status::Lobby && self.host.hero_ids().len() == self.peers().len() {
            // This fails only if a guest has just left, and then the room stays open.
            self.host.start(now, self.seed, self.input_delay).ok();
        }
        for peer in 0..self.peers().len() {
            let packets = self.peer(peer).tick(now, inputs.get(peer).unwrap_or(&Value::Null));
            if !self.unplugged[peer] {
                packets.into_iter().for_each(|packet| self.network.send(now, peer, packet));
            }
        }
    }

    fn cause(&mut self, Fault { peer, kind, .. }: Fault) {
        match kind {
            FaultKind::Goodbye => self.peer(peer).leave(),
            FaultKind::Unplug | FaultKind::Plug => self.unplugged[peer] = kind == FaultKind::Unplug,
            FaultKind::Corrupt => self.peer(peer).game_mut().into_iter().for_each(G::corrupt),
            FaultKind::Outdated if peer == HOST => {}
            FaultKind::Outdated => self.guests[peer - 1].content = !G::content_hash(),
        }
    }
}

impl Scenario {
    /// Each peer's hero.
    fn heroes<G: Game>(&self) -> Result<Vec<&str>, String> {
        let peers = within("peers", self.peers.unwrap_or(self.hero_ids.len().max(2)), G::PLAYERS)?;
        within("the length of heroIds", self.hero_ids.len(), 0..=peers)?;
        let known = G::heroes();
        for id in &self.hero_ids {
            kit::find("hero", &known, id)?;
        }
        Ok((0..peers)
            .map(|peer| self.hero_ids.get(peer).map_or(known[peer % known.len()], String::as_str))
            .collect())
    }
}
