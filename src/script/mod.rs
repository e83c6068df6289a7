//! Runs JavaScript, and takes no output on one engine's word.
//!
//! Engines hang, overflow and panic, so they live in child processes: `pool` is this end of the pipe and
//! `worker` the other. `arbiter` decides which result stands. `duel` plays contest bots in the same workers.

mod arbiter;
mod boa;
mod duel;
mod instrument;
mod job;
mod pool;
mod quickjs;
mod watchdog;
mod worker;

pub use arbiter::{Settled, Trouble};
pub use duel::{Duel, Rehearsal};
pub use job::*;
pub use pool::{Ask, Runner};
pub use worker::{WORKER_COMMAND, serve_jobs};
