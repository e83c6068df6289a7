//! Plays contest bots. A game's referee and both bots share one worker, so that a move crosses no pipe.
//!
//! This file is tickbook's end. `ring` is the worker's, where each `bot` has an engine of its own and a
//! `stopwatch` measures its thinking. `rehearsal` lets other engines confirm a game.

mod bot;
mod rehearsal;
pub(super) mod ring;
mod stopwatch;

use contest::{Fault, Pace, Record, Referee, reason};
use serde::{Deserialize, Serialize};

use super::job::{Halt, Resource};
use super::pool::Runner;
pub use rehearsal::Rehearsal;

/// One game between two bots.
#[derive(Clone, Copy, Deserialize, Serialize)]
pub struct Duel<S> {
    /// The code of each player.
    pub bots: [S; 2],
    pub seed: u32,
    pub pace: Pace,
}

/// A line from tickbook to a worker that asks for a game.
#[derive(Deserialize, Serialize)]
struct Request<S> {
    duel: Duel<S>,
    /// Whether the worker announces each player before its move.
    is_traced: bool,
}

impl Runner {
    /// Plays a game. Whatever a bot does, there is a record: the error is for a worker that does not work.
    pub fn duel(&self, duel: Duel<&str>) -> Result<Record, String> {
        let mut moving = None;
        let mut attempt = |is_traced| {
            let outcome: super::Outcome =
                self.submit(false, &Request { duel, is_traced }, &mut |player, _| {
                    moving = player.parse().ok();
                    String::new()
                })?;
            serde_json::from_value(outcome.ending.result).map_err(|error| Halt::Crashed(error.to_string()))
        };
        // A worker that dies cannot say whose move it was, so the game is played again, slowly and aloud.
        attempt(false).or_else(|_| attempt(true)).or_else(|halt| {
            let player = moving.ok_or_else(|| format!("the process that plays bots failed: {halt:?}"))?;
            let is_memory = matches!(halt, Halt::Exceeded(Resource::Memory));
            let mut referee = Referee::new(duel.seed, duel.pace);
            referee.disqualify(Fault::new(player, if is_memory { reason::MEMORY } else { reason::CRASH }));
            Ok(referee.record().clone())
        })
    }
}
