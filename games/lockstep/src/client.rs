//! A peer, as an application sees it.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::{
    Game, Session,
    wire::{Address, Packet},
};

/// How a peer is doing. All but the first three are final.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "status", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum Status {
    Lobby,
    Running,
    /// Its next step is not confirmed yet, because of these slots.
    Waiting {
        waiting_for: Vec<usize>,
    },
    /// It said goodbye.
    Left,
    /// It stalled or sent a bad input, and the run goes on without it.
    Removed,
    /// The host said goodbye or fell silent.
    HostLeft,
    /// Two peers had different hashes after that many steps.
    Desync {
        desync_step: usize,
    },
    /// It was not let in.
    Refused {
        reason: Refusal,
    },
}

/// Why a guest was not let in.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Refusal {
    /// Its version of the game is not the host's.
    Content,
    Hero,
    Full,
    Started,
}

impl Status {
    /// Whether the peer has stopped for good.
    pub fn is_final(&self) -> bool {
        !matches!(self, Self::Lobby | Self::Running | Self::Waiting { .. })
    }
}

/// The host or a guest. Times are in milliseconds, and never go back.
pub trait Client<G: Game> {
    /// Takes in a message. One that does not decode is dropped.
    fn receive(&mut self, now: u64, from: Address, bytes: &[u8]);
    /// Called at the game's rate with the player's input as JSON. Runs at most one step, and gives what to send.
    fn tick(&mut self, now: u64, input: &Value) -> Vec<Packet>;
    /// Changes the player's hero, while in the lobby.
    fn pick_hero(&mut self, hero: &str);
    /// Says goodbye.
    fn leave(&mut self);
    /// How it is doing.
    fn status(&self) -> &Status;
    /// Its slot, once it has a seat.
    fn slot(&self) -> Option<usize>;
    /// The heroes by slot, as far as it knows them.
    fn hero_ids(&self) -> Vec<String>;
    /// Its run, once that has started.
    fn session(&self) -> Option<&Session<G>>;
    /// Its game, for taking the events that a view shows. Any change to the state is a desync.
    fn game_mut(&mut self) -> Option<&mut G>;
}
