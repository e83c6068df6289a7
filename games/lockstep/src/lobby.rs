//! The host's room: who sits in which slot.

use crate::{Game, Refusal, TIMEOUT, wire::Address};

/// What the host knows of one player, itself included.
pub struct Seat<I> {
    pub address: Address,
    pub hero: String,
    picks: u32,
    /// When it last asked for its seat.
    asked: u64,
    /// Whether it is known to have started.
    pub started: bool,
    pub presence: Presence,
    /// Its input for each step.
    pub inputs: Vec<I>,
    /// Its hash at each comparison.
    pub hashes: Vec<u32>,
    /// How many confirmed steps it has acknowledged.
    pub acknowledged: usize,
}

impl<I> Seat<I> {
    /// A seat that has just been taken.
    pub fn new(asked: u64, address: Address, hero: &str, picks: u32) -> Self {
        let (hero, presence, inputs, hashes) = (hero.into(), Presence::Here, vec![], vec![]);
        Self { address, hero, picks, asked, started: false, presence, inputs, hashes, acknowledged: 0 }
    }
}

/// Whether a player is in the run.
#[derive(Clone, Copy, PartialEq)]
pub enum Presence {
    Here,
    /// Leaves at the next unconfirmed step.
    Leaving,
    Gone,
}

/// The seats, in joining order.
pub struct Lobby<G: Game> {
    pub seats: Vec<Seat<G::Input>>,
    /// Who left before the start, so that a late request does not seat them again.
    pub departed: Vec<Address>,
    content: u32,
}

impl<G: Game> Lobby<G> {
    /// An empty room.
    pub fn new() -> Self {
        Self { seats: vec![], departed: vec![], content: G::content_hash() }
    }

    /// Whether the player at an address was here and is no longer.
    pub fn has_departed(&self, address: Address) -> bool {
        self.departed.contains(&address)
            || self.seats.iter().any(|seat| seat.address == address && seat.presence != Presence::Here)
    }

    /// Gives a newcomer the next slot, or changes the hero of one who has a slot.
    pub fn join(
        &mut self,
        now: u64,
        address: Address,
        content: u32,
        hero: &str,
        picks: u32,
    ) -> Result<(), Refusal> {
        if content != self.content {
            return Err(Refusal::Content);
        }
        if !G::heroes().contains(&hero) {
            return Err(Refusal::Hero);
        }
        let full = self.seats.len() == *G::PLAYERS.end();
        match self.seats.iter_mut().find(|seat| seat.address == address) {
            Some(seat) if picks < seat.picks => {}
            Some(seat) => (seat.hero, seat.picks, seat.asked) = (hero.into(), picks, now),
            None if full => return Err(Refusal::Full),
            None => self.seats.push(Seat::new(now, address, hero, picks)),
        }
        Ok(())
    }

    /// Frees the seats of guests who said goodbye or fell silent. Those behind them move up.
    pub fn tidy(&mut self, now: u64) {
        let gone = |seat: &mut Seat<_>| seat.presence != Presence::Here || now >= seat.asked + TIMEOUT;
        self.departed.extend(self.seats.extract_if(1.., gone).map(|seat| seat.address));
    }
}
