//! The part of a run that is the same on every peer.

use kit::{PlayerInputs, within};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::{CHECK_EVERY, Game, MAX_DELAY};

/// What all peers must agree on before the first step.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Setup {
    /// In player order, host first.
    pub hero_ids: Vec<String>,
    pub seed: u32,
    pub input_delay: usize,
}

/// One peer's copy of the game, with the steps that it may run.
pub struct Session<G: Game> {
    pub setup: Setup,
    pub game: G,
    /// The number of steps run, which is also the number of the next.
    pub step: usize,
    /// The confirmed steps that this peer knows of.
    pub confirmed: Vec<PlayerInputs<G::Input>>,
    /// The local player's encoded input for each step.
    pub(crate) inputs: Vec<Value>,
    /// The hash after every `CHECK_EVERY` steps.
    pub(crate) hashes: Vec<u32>,
}

impl<G: Game> Session<G> {
    /// A run before its first step. The steps inside the input delay are neutral.
    pub fn new(setup: Setup) -> Result<Self, String> {
        within("players", setup.hero_ids.len(), G::PLAYERS)?;
        let inputs = vec![Value::Null; within("inputDelay", setup.input_delay, 0..=MAX_DELAY)?];
        let game = G::start(&setup.hero_ids, setup.seed)?;
        Ok(Self { setup, game, step: 0, confirmed: vec![], inputs, hashes: vec![] })
    }

    /// Schedules the input for `step + input_delay`, unless that step has its input already.
    pub(crate) fn sample(&mut self, input: &Value) {
        if self.inputs.len() == self.step + self.setup.input_delay {
            self.inputs.push(input.clone());
        }
    }

    /// Runs the next step if it is confirmed, and says whether it was.
    pub(crate) fn advance(&mut self) -> bool {
        let Some(inputs) = self.confirmed.get(self.step) else { return false };
        self.game.step(inputs);
        self.step += 1;
        if self.step.is_multiple_of(CHECK_EVERY) {
            self.hashes.push(self.game.hash());
        }
        true
    }

    /// The hash of an offline game before the confirmed steps, and after each.
    pub fn replay(&self) -> Result<Vec<u32>, String> {
        let mut game = G::start(&self.setup.hero_ids, self.setup.seed)?;
        let mut hashes = vec![game.hash()];
        for inputs in &self.confirmed {
            game.step(inputs);
            hashes.push(game.hash());
        }
        Ok(hashes)
    }
}
