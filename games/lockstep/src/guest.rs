//! A peer that sends its inputs and runs what the host confirms.

use serde_json::Value;

use crate::{
    Client, Game, Session, Status, TIMEOUT,
    wire::{self, Address, Batch, HOST, Packet, ToGuest, ToHost},
};

/// Milliseconds of silence after which a guest blames the host for a wait, whatever it last said.
const STALE: u64 = 500;

/// A player who joins a host's room.
pub struct Guest<G: Game> {
    /// The content hash that it shows the host.
    pub content: u32,
    hero: String,
    picks: u32,
    slot: Option<usize>,
    hero_ids: Vec<String>,
    session: Option<Session<G>>,
    status: Status,
    /// When the host was last heard.
    heard: u64,
    /// Whether there is nothing more to say to the host.
    done: bool,
    inputs_acknowledged: usize,
    hashes_acknowledged: usize,
    /// The slots that the host last said were late.
    late: Vec<usize>,
}

impl<G: Game> Guest<G> {
    /// A guest that asks for a seat from its first tick on.
    pub fn join(now: u64, hero: &str) -> Self {
        Self {
            content: G::content_hash(),
            hero: hero.into(),
            picks: 0,
            slot: None,
            hero_ids: vec![],
            session: None,
            status: Status::Lobby,
            heard: now,
            done: false,
            inputs_acknowledged: 0,
            hashes_acknowledged: 0,
            late: vec![],
        }
    }

    /// Ends in that status, unless it has ended already.
    fn stop(&mut self, status: Status) {
        if !self.status.is_final() {
            self.status = status;
        }
    }

    /// Acts on a message. Gives nothing for one that no honest host would send.
    fn handle(&mut self, message: ToGuest<G::Input>) -> Option<()> {
        match (message, &mut self.session) {
            (ToGuest::Stop(status), _) => {
                self.stop(status.is_final().then_some(status)?);
                self.done = true;
            }
            _ if self.status.is_final() => {}
            (ToGuest::Room { slot, hero_ids }, None) => (self.slot, self.hero_ids) = (Some(slot), hero_ids),
            (ToGuest::Start { slot, setup }, None) if slot < setup.hero_ids.len() => {
                let hero_ids = setup.hero_ids.clone();
                self.session = Some(Session::new(setup).ok()?);
                (self.slot, self.hero_ids, self.status) = (Some(slot), hero_ids, Status::Running);
            }
            (ToGuest::Play { steps, inputs, hashes, late }, Some(session)) => {
                steps.items.iter().all(|step| step.fits(self.hero_ids.len())).then_some(())?;
                session.confirmed.extend(steps.after(session.confirmed.len()));
                self.inputs_acknowledged = inputs.clamp(self.inputs_acknowledged, session.inputs.len());
                self.hashes_acknowledged = hashes.clamp(self.hashes_acknowledged, session.hashes.len());
                self.late = late;
            }
            _ => {}
        }
        Some(())
    }

    /// One tick of the run. With nobody else known to be late, the wait is for the host's message.
    fn play(&mut self, now: u64, input: &Value) {
        let Some(session) = &mut self.session else { return };
        session.sample(input);
        self.late.retain(|&slot| slot != 0 && Some(slot) != self.slot && now < self.heard + STALE);
        let waiting_for = if self.late.is_empty() { vec![0] } else { self.late.clone() };
        self.status = if session.advance() { Status::Running } else { Status::Waiting { waiting_for } };
    }

    /// All that the host has not acknowledged yet.
    fn news(&self) -> ToHost {
        match &self.session {
            _ if self.status == Status::Left => ToHost::Goodbye,
            None => ToHost::Join { content: self.content, hero: self.hero.clone(), picks: self.picks },
            Some(session) => ToHost::Play {
                inputs: Batch::of(&session.inputs, self.inputs_acknowledged),
                hashes: Batch::of(&session.hashes, self.hashes_acknowledged),
                steps: session.confirmed.len(),
            },
        }
    }
}

impl<G: Game> Client<G> for Guest<G> {
    fn receive(&mut self, now: u64, from: Address, bytes: &[u8]) {
        if from == HOST && wire::decode(bytes).and_then(|message| self.handle(message)).is_some() {
            self.heard = now;
        }
    }

    fn tick(&mut self, now: u64, input: &Value) -> Vec<Packet> {
        if now >= self.heard + TIMEOUT {
            self.stop(Status::HostLeft);
            self.done = true;
        }
        if !self.status.is_final() {
            self.play(now, input);
        }
        if self.done { vec![] } else { vec![wire::packet(HOST, &self.news())] }
    }

    fn pick_hero(&mut self, hero: &str) {
        if G::heroes().contains(&hero) {
            self.hero = hero.into();
            self.picks += 1;
        }
    }

    fn leave(&mut self) {
        self.stop(Status::Left);
    }

    fn status(&self) -> &Status {
        &self.status
    }

    fn slot(&self) -> Option<usize> {
        self.slot
    }

    fn hero_ids(&self) -> Vec<String> {
        self.hero_ids.clone()
    }

    fn session(&self) -> Option<&Session<G>> {
        self.session.as_ref()
    }

    fn game_mut(&mut self) -> Option<&mut G> {
        self.session.as_mut().map(|session| &mut session.game)
    }
}
