//! The Web Worker Contest. `docs/contest.md` has the rules.
//!
//! A [`Game`] is the field. A [`Referee`] asks two bots for its moves and leaves a [`Record`]. A [`Ladder`]
//! ranks bots by their records. Running the bots and measuring their time is the caller's job.

mod game;
mod ladder;
mod referee;
mod reference;
mod sample;

pub use game::{Direction, Game, MOVES, Move, SIZE, Setup};
pub use ladder::{Ladder, Pairing, Place, SEEDS, TABLE_SIZE};
pub use referee::{Fault, GAME_LIMIT, MOVE_LIMIT, Pace, Record, Referee, average, reason};
pub use reference::CALLS;
