//! Lockstep for any deterministic game. `docs/games/lockstep.md` has the rules.
//!
//! Nothing here does I/O or reads a clock: the time and messages go into a [`Client`], and packets come out.

mod client;
mod game;
mod guest;
mod host;
pub mod lab;
mod lobby;
mod network;
mod reference;
mod sample;
mod session;
pub mod wire;

pub use client::{Client, Refusal, Status};
pub use game::Game;
pub use guest::Guest;
pub use host::Host;
pub use network::{Conditions, Network};
pub use reference::CALLS;
pub use session::{Session, Setup};

/// Milliseconds of stalling or silence after which a peer is given up on.
pub const TIMEOUT: u64 = 10_000;
/// Steps between hash comparisons.
pub const CHECK_EVERY: usize = 60;
/// The input delay, unless another is chosen.
pub const DEFAULT_DELAY: usize = 4;
/// The longest input delay.
pub const MAX_DELAY: usize = 100;
