//! Plays contest bots. A game's referee and both bots share one worker, so that a move crosses no pipe.
//!
//! This file is tickbook's end. `ring` is the worker's, where each `bot` has an engine of its own and a
//! `stopwatch` measures its thinking. `rehearsal` lets other engines confirm a game.

mod bot;
mod rehearsal;
pub(super) mod ring;
mod stopwatch;

use contest::{Fault, Record, Referee, reason};

use super::job::{Duel, Halt, Resource};
use super::pool::Runner;
use super::protocol::Request;
pub use rehearsal::Rehearsal;

impl Runner {
    /// Plays a game. Whatever a bot does, there is a record: the error is for a worker that does not work.
    pub fn duel(&self, duel: Duel<&str>) -> Result<Record, String> {
        let mut moving = None;
        let mut attempt = |is_traced| {
            self.submit(&Request::Duel { duel, is_traced }, &mut |player, _| {
                moving = player.parse().ok();
                String::new()
            })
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
