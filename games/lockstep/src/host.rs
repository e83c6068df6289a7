//! The peer that confirms steps.

use std::collections::BTreeMap;

use kit::PlayerInputs;
use serde_json::Value;

use crate::{
    CHECK_EVERY, Client, Game, Refusal, Session, Setup, Status, TIMEOUT,
    lobby::{Lobby, Presence, Seat},
    wire::{self, Address, Batch, HOST, Packet, ToGuest, ToHost},
};

/// The player in slot 0, who opens the room and decides what each step is.
pub struct Host<G: Game> {
    lobby: Lobby<G>,
    session: Option<Session<G>>,
    status: Status,
    /// When the latest step was confirmed.
    progress: u64,
    /// How those who wrote since the last tick, and are not in the run, have ended.
    stops: BTreeMap<Address, Status>,
}

impl<G: Game> Host<G> {
    /// Opens a room.
    pub fn open(hero: &str) -> Result<Self, String> {
        let mut lobby = Lobby::new();
        kit::find("hero", &G::heroes(), hero)?;
        lobby.seats.push(Seat::new(0, HOST, hero, 0));
        Ok(Self { lobby, session: None, status: Status::Lobby, progress: 0, stops: BTreeMap::new() })
    }

    /// Starts the run with those who are in the room.
    pub fn start(&mut self, now: u64, seed: u32, input_delay: usize) -> Result<(), String> {
        if self.status != Status::Lobby {
            return Err("the room is closed".into());
        }
        self.lobby.tidy(now);
        self.session = Some(Session::new(Setup { hero_ids: self.hero_ids(), seed, input_delay })?);
        self.lobby.seats.iter_mut().for_each(|seat| seat.inputs.resize(input_delay, Default::default()));
        (self.status, self.progress) = (Status::Running, now);
        Ok(())
    }

    /// Acts on a message, or gives the status that its sender must end in.
    fn handle(&mut self, now: u64, from: Address, message: ToHost) -> Result<(), Status> {
        match self.status {
            Status::Left => return Err(Status::HostLeft),
            Status::Desync { .. } => return Err(self.status.clone()),
            _ if self.lobby.has_departed(from) => return Err(Status::Removed),
            _ => {}
        }
        let refused = |reason| Status::Refused { reason };
        let seat = self.lobby.seats.iter_mut().find(|seat| seat.address == from);
        match (message, seat, &self.session) {
            (ToHost::Join { content, hero, picks }, _, None) => {
                self.lobby.join(now, from, content, &hero, picks).map_err(refused)?;
            }
            (ToHost::Join { .. }, None, Some(_)) => return Err(refused(Refusal::Started)),
            (ToHost::Play { inputs, hashes, steps }, Some(seat), Some(session)) => {
                accept(seat, session, inputs, hashes, steps);
            }
            (ToHost::Goodbye, Some(seat), _) => seat.presence = Presence::Leaving,
            // A goodbye can overtake the request that it takes back.
            (ToHost::Goodbye, None, None) => {
                self.lobby.departed.push(from);
                return Err(Status::Removed);
            }
            (_, None, _) => return Err(Status::Removed),
            (_, Some(_), _) => {}
        }
        Ok(())
    }

    /// One tick of the run: sample, confirm, step, compare.
    fn play(&mut self, now: u64, input: &Value) {
        let Some(session) = &mut self.session else { return };
        let seats = &mut self.lobby.seats;
        session.sample(input);
        let own = Batch::of(&session.inputs, seats[0].inputs.len());
        take_inputs(&mut seats[0], session, own);
        if seats[0].presence != Presence::Here {
            return self.leave();
        }
        if now >= self.progress + TIMEOUT {
            let stalled = late(seats, session).into_iter().filter(|&slot| slot != 0);
            stalled.for_each(|slot| seats[slot].presence = Presence::Leaving);
        }
        while late(seats, session).is_empty() {
            session.confirmed.push(confirm(seats, session.confirmed.len()));
            self.progress = now;
        }
        self.status = if session.advance() {
            Status::Running
        } else {
            Status::Waiting { waiting_for: late(seats, session) }
        };
        let mismatch =
            |seat: &Seat<_>| seat.hashes.iter().zip(&session.hashes).position(|(its, own)| its != own);
        if let Some(check) = seats.iter().filter_map(mismatch).min() {
            self.status = Status::Desync { desync_step: (check + 1) * CHECK_EVERY };
        }
    }

    /// The news for each guest in slot order, then the stops in address order.
    pub(crate) fn outbox(&mut self) -> Vec<Packet> {
        let stops =
            std::mem::take(&mut self.stops).into_iter().map(|(to, status)| (to, ToGuest::Stop(status)));
        let guests = self.lobby.seats.iter().enumerate().skip(1);
        let guests = guests.filter(|(_, seat)| seat.presence == Presence::Here && !self.status.is_final());
        let news = guests.map(|(slot, seat)| (seat.address, self.news(slot)));
        news.chain(stops).map(|(to, message)| wire::packet(to, &message)).collect()
    }

    /// All that a guest has not acknowledged yet.
    fn news(&self, slot: usize) -> ToGuest<G::Input> {
        let seat = &self.lobby.seats[slot];
        match &self.session {
            None => ToGuest::Room { slot, hero_ids: self.hero_ids() },
            Some(session) if !seat.started => ToGuest::Start { slot, setup: session.setup.clone() },
            Some(session) => ToGuest::Play {
                steps: Batch::of(&session.confirmed, seat.acknowledged),
                inputs: seat.inputs.len(),
                hashes: seat.hashes.len(),
                late: late(&self.lobby.seats, session),
            },
        }
    }
}

/// Files a guest's message. Claims that no honest guest could make yet are cut off.
fn accept<G: Game>(
    seat: &mut Seat<G::Input>,
    session: &Session<G>,
    inputs: Batch<Value>,
    hashes: Batch<u32>,
    steps: usize,
) {
    seat.started = true;
    seat.acknowledged = steps.clamp(seat.acknowledged, session.confirmed.len());
    seat.hashes.extend(hashes.after(seat.hashes.len()));
    seat.hashes.truncate(session.confirmed.len() / CHECK_EVERY);
    take_inputs(seat, session, inputs);
}

/// Decodes a player's new inputs. One that does not decode removes the player.
fn take_inputs<G: Game>(seat: &mut Seat<G::Input>, session: &Session<G>, inputs: Batch<Value>) {
    let room = session.confirmed.len() + session.setup.input_delay + 1 - seat.inputs.len();
    match inputs
        .after(seat.inputs.len())
        .take(room)
        .map(|input| wire::decode_input(&input))
        .collect::<Option<Vec<_>>>()
    {
        Some(decoded) => seat.inputs.extend(decoded),
        None => seat.presence = Presence::Leaving,
    }
}

/// The remaining players whose input for the next unconfirmed step is missing.
fn late<G: Game>(seats: &[Seat<G::Input>], session: &Session<G>) -> Vec<usize> {
    let is_late =
        |seat: &Seat<_>| seat.presence == Presence::Here && seat.inputs.len() <= session.confirmed.len();
    (0..seats.len()).filter(|&slot| is_late(&seats[slot])).collect()
}

/// Puts a step together. Those who are not here are neutral.
fn confirm<I: Clone + Default>(seats: &mut [Seat<I>], step: usize) -> PlayerInputs<I> {
    let mut confirmed = PlayerInputs::default();
    for (slot, seat) in seats.iter_mut().enumerate() {
        if seat.presence == Presence::Leaving {
            seat.presence = Presence::Gone;
            confirmed.leaving.push(slot);
        }
        confirmed.players.push(if seat.presence == Presence::Here {
            seat.inputs[step].clone()
        } else {
            I::default()
        });
    }
    confirmed
}

impl<G: Game> Client<G> for Host<G> {
    fn receive(&mut self, now: u64, from: Address, bytes: &[u8]) {
        if from != HOST
            && let Some(message) = wire::decode(bytes)
            && let Err(status) = self.handle(now, from, message)
        {
            self.stops.insert(from, status);
        }
    }

    fn tick(&mut self, now: u64, input: &Value) -> Vec<Packet> {
        if self.status == Status::Lobby {
            self.lobby.tidy(now);
        } else if !self.status.is_final() {
            self.play(now, input);
        }
        self.outbox()
    }

    fn pick_hero(&mut self, hero: &str) {
        if self.status == Status::Lobby && G::heroes().contains(&hero) {
            self.lobby.seats[0].hero = hero.into();
        }
    }

    fn leave(&mut self) {
        if !self.status.is_final() {
            self.status = Status::Left;
        }
    }

    fn status(&self) -> &Status {
        &self.status
    }

    fn slot(&self) -> Option<usize> {
        Some(0)
    }

    fn hero_ids(&self) -> Vec<String> {
        self.lobby.seats.iter().map(|seat| seat.hero.clone()).collect()
    }

    fn session(&self) -> Option<&Session<G>> {
        self.session.as_ref()
    }

    fn game_mut(&mut self) -> Option<&mut G> {
        self.session.as_mut().map(|session| &mut session.game)
    }
}
