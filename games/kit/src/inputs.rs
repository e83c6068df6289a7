//! One step's input in a game of several players.

use serde::{Deserialize, Serialize};

/// What lockstep confirms for a step, and what a co-op game takes for one.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct PlayerInputs<I: Default> {
    /// Each player's input, by slot.
    pub players: Vec<I>,
    /// The slots that leave at this step.
    pub leaving: Vec<usize>,
}

impl<I: Default> PlayerInputs<I> {
    /// The step of a game with one player.
    pub fn solo(input: I) -> Self {
        Self { players: vec![input], leaving: vec![] }
    }

    /// Whether it speaks only of the slots that a game of that many players has.
    pub fn fits(&self, players: usize) -> bool {
        self.players.len() <= players && self.leaving.iter().all(|&slot| slot < players)
    }
}
