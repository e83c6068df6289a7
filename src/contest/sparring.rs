//! Decides whether a bot that passed a limit in a game is at fault by itself, or was led there by that opponent.

use std::collections::HashSet;
use std::sync::Mutex;

use anyhow::{Error, Result};
use contest::{Fault, Pace};
use rayon::prelude::*;

use super::entry::hash;
use crate::run::duel::{Duel, Duels};

/// Enough to catch most bots that hang in one game of twenty. For a sound bot they cost as much as two opponents.
const GAMES: u32 = 40;

/// Quick, never at fault, and all over the field. Changing it could change who is out when a contest is ranked again.
const PARTNER: &str = r#"
const ways = ["up", "down", "left", "right"];
let direction;
onmessage = ({ data }) => {
  if (!data.done || Math.random() < 0.05) direction = ways[Math.floor(Math.random() * 4)];
  postMessage({ id: data.id, direction });
};"#;

/// Remembers the bots that kept to the limits against the partner, by the hash of their code.
#[derive(Default)]
pub struct Sparring(Mutex<HashSet<String>>);

impl Sparring {
    pub fn has_cleared(&self, code: &str) -> bool {
        self.0.lock().unwrap().contains(&hash(code))
    }

    /// The first limit that a bot passes against the partner, if any. The seeds follow from its own code, so no
    /// opponent has a say in this, and it cannot be written to behave in just these games.
    pub fn test(&self, duels: &Duels, code: &str, pace: Pace) -> Result<Option<Fault>> {
        let first_seed = kit::Fnv::of(&hash(code));
        let play = |game: u32| {
            let seat = game as usize % 2;
            let bots = if seat == 0 { [code, PARTNER] } else { [PARTNER, code] };
            let record = duels.play(Duel { bots, seed: first_seed.wrapping_add(game), pace });
            let own_limit = |fault: &Fault| fault.player == seat && fault.is_limit();
            record.map(|record| record.fault.filter(own_limit)).map_err(Error::msg).transpose()
        };
        let fault = (0..GAMES).into_par_iter().find_map_first(play).transpose()?;
        self.0.lock().unwrap().extend(fault.is_none().then(|| hash(code)));
        Ok(fault)
    }
}
