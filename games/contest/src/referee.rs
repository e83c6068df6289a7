//! Whose turn it is, who is disqualified, and what is kept of a game.

use std::cmp::Ordering;
use std::time::Duration;

use kit::Cell;
use serde::{Deserialize, Serialize};

use crate::{Direction, Game, MOVES, Move, SIZE, Setup};

/// How long a bot may think about one move.
pub const MOVE_LIMIT: Duration = Duration::from_secs(1);

/// How long a bot may think in one game.
pub const GAME_LIMIT: Duration = Duration::from_secs(30);

/// What a move costs in a race besides its thinking.
const MESSAGE_TIME: Duration = Duration::from_micros(100);

/// The reasons for a disqualification that depend on the machine. Each completes "The bot ...".
pub mod reason {
    /// It passed [`MOVE_LIMIT`](super::MOVE_LIMIT).
    pub const SLOW_MOVE: &str = "took over 1 s for a move";
    /// It passed [`GAME_LIMIT`](super::GAME_LIMIT).
    pub const SLOW_GAME: &str = "took over 30 s for the game";
    /// Its engine's memory limit was reached.
    pub const MEMORY: &str = "ran out of memory";
    /// Its engine died during its move.
    pub const CRASH: &str = "crashed its engine";
}

/// Who moves next.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Pace {
    /// The bot that has used less time.
    #[default]
    Race,
    /// Each in turn.
    Alternate,
}

/// Why a bot lost before the end.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Fault {
    pub player: usize,
    /// Completes "The bot ...".
    pub reason: String,
    /// What the bot threw or sent, or nothing.
    pub detail: String,
}

impl Fault {
    /// A fault with no detail.
    pub fn new(player: usize, reason: &str) -> Self {
        Self { player, reason: reason.into(), detail: String::new() }
    }

    /// Whether the bot passed one of the limits of time.
    pub fn is_timeout(&self) -> bool {
        [reason::SLOW_MOVE, reason::SLOW_GAME].contains(&&*self.reason)
    }

    /// Whether the bot passed a limit of the machine, rather than breaking the protocol.
    pub fn is_limit(&self) -> bool {
        self.is_timeout() || [reason::MEMORY, reason::CRASH].contains(&&*self.reason)
    }
}

impl std::fmt::Display for Fault {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(out, "{}{}{}", self.reason, if self.detail.is_empty() { "" } else { ": " }, self.detail)
    }
}

/// A game that has been played.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Record {
    pub seed: u32,
    pub starts: [Cell; 2],
    pub fields: [u32; 2],
    /// How many moves each player made.
    pub turns: [u32; 2],
    pub fault: Option<Fault>,
    /// One digit for each move: 4 times the player, plus the number of the direction.
    pub moves: String,
}

impl Record {
    /// The player that was not disqualified, else the one with more fields, if one has.
    pub fn winner(&self) -> Option<usize> {
        match (&self.fault, self.fields[0].cmp(&self.fields[1])) {
            (Some(fault), _) => Some(1 - fault.player),
            (None, Ordering::Equal) => None,
            (None, order) => Some(usize::from(order == Ordering::Less)),
        }
    }

    /// Plays the game again, and gives each move with whether it was possible.
    pub fn replay(&self) -> Result<(Game, Vec<(Move, bool)>), String> {
        let mut game = Game::new(self.starts, SIZE, MOVES)?;
        let step = |digit: char| {
            let code = digit.to_digit(8).ok_or_else(|| format!("`{digit}` is not a move"))? as usize;
            let made = Move { player: code / 4, direction: Direction::ALL[code % 4] };
            game.play(made);
            Ok((made, game.done == Some(true)))
        };
        let moves = self.moves.chars().map(step).collect::<Result<_, String>>()?;
        Ok((game, moves))
    }
}

/// The average of a figure for each player over some games, rounded.
pub fn average(figures: impl ExactSizeIterator<Item = [u32; 2]> + Clone) -> [u32; 2] {
    let games = figures.len().max(1) as u32;
    [0, 1].map(|player| (figures.clone().map(|game| game[player]).sum::<u32>() + games / 2) / games)
}

/// Runs one game: ask [`turn`](Self::turn), put it to that bot, and bring back what it did.
pub struct Referee {
    game: Game,
    pace: Pace,
    /// What each player is told about its last move.
    done: [Option<bool>; 2],
    thinking: [Duration; 2],
    record: Record,
}

impl Referee {
    /// The game of a seed, before its first move.
    pub fn new(seed: u32, pace: Pace) -> Self {
        let Setup { starts, .. } = Setup::new(seed, SIZE);
        let game = Game::new(starts, SIZE, MOVES).expect("a setup's starts are valid");
        let moves = String::with_capacity(MOVES);
        let record = Record { seed, starts, fields: game.fields, turns: [0; 2], fault: None, moves };
        Self { game, pace, done: [None; 2], thinking: [Duration::ZERO; 2], record }
    }

    /// Who is to move, and the `done` of its message. None once the game has ended.
    pub fn turn(&self) -> Option<(usize, Option<bool>)> {
        let clock = |player: usize| self.thinking[player] + MESSAGE_TIME * self.record.turns[player];
        let player = match self.pace {
            Pace::Race => usize::from(clock(1) < clock(0)),
            Pace::Alternate => self.game.tick % 2,
        };
        (!self.game.is_over() && self.record.fault.is_none()).then_some((player, self.done[player]))
    }

    /// Takes the answer of the bot whose turn it is, and how long it thought.
    pub fn answer(&mut self, direction: Direction, thinking: Duration) {
        let Some((player, _)) = self.turn() else { return };
        self.thinking[player] += thinking;
        if thinking > MOVE_LIMIT {
            return self.disqualify(Fault::new(player, reason::SLOW_MOVE));
        } else if self.thinking[player] > GAME_LIMIT {
            return self.disqualify(Fault::new(player, reason::SLOW_GAME));
        }
        self.game.play(Move { player, direction });
        self.done[player] = self.game.done;
        self.record.fields = self.game.fields;
        self.record.turns[player] += 1;
        self.record.moves.push(char::from(b'0' + player as u8 * 4 + direction as u8));
    }

    /// Ends the game against a bot.
    pub fn disqualify(&mut self, fault: Fault) {
        self.record.fault.get_or_insert(fault);
    }

    /// The game so far.
    pub fn record(&self) -> &Record {
        &self.record
    }
}
