//! Plays contest bots. A game's referee and both bots share one child process, so that a move crosses no pipe.
//!
//! This file is tickbook's end. `game` is the child's, where each `bot` has an engine of its own and a
//! `stopwatch` measures its thinking. `rehearsal` lets other engines confirm a game.

mod bot;
mod game;
mod rehearsal;
mod stopwatch;

use std::sync::Mutex;

use contest::{Fault, Pace, Record, Referee, reason};
use serde::{Deserialize, Serialize};

use super::pool::Pool;
use super::{Halt, Question};
use crate::process::{Allowance, Exceeded, Process, own_command};
pub use game::serve_duels;
pub use rehearsal::Rehearsal;

/// The hidden command that makes tickbook play duels.
pub const DUEL_COMMAND: &str = "__duel";

/// The limits of the process. Those of the bots are far lower, so these only keep it from running astray.
const BACKSTOP: Allowance = Allowance::new(3600.0, 1024.0);

/// One game between two contest bots.
#[derive(Clone, Copy, Deserialize, Serialize)]
pub struct Duel<Code> {
    /// The code of each player.
    pub bots: [Code; 2],
    pub seed: u32,
    pub pace: Pace,
}

/// A line to the child, which answers with the game's record.
#[derive(Deserialize, Serialize)]
struct Request<Code> {
    duel: Duel<Code>,
    /// Whether it names each player, in a question, before that player moves.
    is_traced: bool,
}

/// Plays games. Its processes start when they are first needed, and end with it.
#[derive(Default)]
pub struct Duels(Pool);

impl Duels {
    /// Whatever a bot does, there is a record: the error is for a process that does not work.
    pub fn play(&self, duel: Duel<&str>) -> Result<Record, String> {
        let moving = Mutex::new(None);
        let note = |question: &Question| {
            *moving.lock().unwrap() = question.call.parse().ok();
            String::new()
        };
        let start = || Process::start(own_command(DUEL_COMMAND)?.env("TZ", "UTC"));
        let attempt = |is_traced| self.0.submit(start, &Request { duel, is_traced }, BACKSTOP, &note);
        // A process that dies cannot say whose move it was, so the game is played again with each move announced.
        attempt(false).or_else(|_| attempt(true)).or_else(|halt| {
            let player = moving
                .lock()
                .unwrap()
                .ok_or_else(|| format!("the process that plays bots failed: {halt:?}"))?;
            let is_memory = halt == Halt::Exceeded(Exceeded::Memory);
            let mut referee = Referee::new(duel.seed, duel.pace);
            referee.disqualify(Fault::new(player, if is_memory { reason::MEMORY } else { reason::CRASH }));
            Ok(referee.record().clone())
        })
    }
}
