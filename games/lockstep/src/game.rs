//! What lockstep needs of a game, and the two games that it drives.

use std::ops::RangeInclusive;

use kit::{Fnv, Mask, PlayerInputs};
use serde::{Serialize, de::DeserializeOwned};
use serde_json::{Value, json};
use snake_vs::{Versus, rules};
use survivors::{HeroInput, World, content};

/// A deterministic game of several players.
pub trait Game: Sized {
    /// One player's input for one step. The default is the neutral one.
    type Input: Clone + Default + Serialize + DeserializeOwned;

    /// How many may play together.
    const PLAYERS: RangeInclusive<usize>;
    /// Steps in a second.
    const RATE: u32;

    /// The heroes that a player picks from.
    fn heroes() -> Vec<&'static str>;
    /// A hash of its content tables. Versions that differ in other rules are caught by the first hash comparison.
    fn content_hash() -> u32;
    /// The game before its first step, with one hero for each slot.
    fn start(hero_ids: &[String], seed: u32) -> Result<Self, String>;
    /// Runs one step.
    fn step(&mut self, inputs: &PlayerInputs<Self::Input>);
    /// The hash of its state.
    fn hash(&self) -> u32;
    /// Whether it has ended.
    fn is_over(&self) -> bool;
    /// What a player sees of it.
    fn view(&self) -> Value;
    /// Changes its state outside any step, to show a desync.
    fn corrupt(&mut self);
}

impl Game for Versus {
    type Input = Mask;

    const PLAYERS: RangeInclusive<usize> = rules::PLAYERS;
    const RATE: u32 = rules::RATE;

    fn heroes() -> Vec<&'static str> {
        vec!["snake"]
    }

    fn content_hash() -> u32 {
        Fnv::of(&json!([rules::RATE, rules::TIME_LIMIT, rules::STARTS]).to_string())
    }

    fn start(hero_ids: &[String], seed: u32) -> Result<Self, String> {
        Self::new(hero_ids.len(), seed)
    }

    fn step(&mut self, inputs: &PlayerInputs<Mask>) {
        self.update(&inputs.players, &inputs.leaving);
    }

    fn hash(&self) -> u32 {
        Self::hash(self)
    }

    fn is_over(&self) -> bool {
        self.over
    }

    fn view(&self) -> Value {
        json!(self.board())
    }

    fn corrupt(&mut self) {
        self.rng.draw();
    }
}

impl Game for World {
    type Input = HeroInput;

    const PLAYERS: RangeInclusive<usize> = 2..=content::MAX_HEROES;
    const RATE: u32 = content::RATE;

    fn heroes() -> Vec<&'static str> {
        content::HEROES.iter().map(|hero| hero.id).collect()
    }

    fn content_hash() -> u32 {
        Fnv::of(&content::json().to_string())
    }

    fn start(hero_ids: &[String], seed: u32) -> Result<Self, String> {
        Self::new(hero_ids, seed)
    }

    fn step(&mut self, inputs: &PlayerInputs<HeroInput>) {
        Self::step(self, inputs);
    }

    fn hash(&self) -> u32 {
        Self::hash(self)
    }

    fn is_over(&self) -> bool {
        self.outcome.is_some()
    }

    fn view(&self) -> Value {
        json!(self.hud())
    }

    fn corrupt(&mut self) {
        self.rng.draw();
    }
}
