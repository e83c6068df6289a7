//! Runs JavaScript, and takes no output on one engine's word.
//!
//! Engines hang, overflow and panic, so they live in child processes: `pool` is this end of the pipe and
//! `worker` the other. `arbiter` decides which result stands.

mod arbiter;
mod boa;
mod instrument;
mod job;
mod pool;
mod quickjs;
mod watchdog;
mod worker;

pub use arbiter::{Settled, Trouble};
pub use job::*;
pub use pool::{Ask, Runner};
pub use worker::{WORKER_COMMAND, serve_jobs};
