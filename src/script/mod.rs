//! Runs JavaScript, and takes no output on one engine's word.
//!
//! Engines hang, overflow and panic, so they live in child processes. `pool` sends each `job` to one, by `protocol`,
//! and `arbiter` decides which result stands. The child is `worker`: it has the engines, which reach its `pipe` through
//! `host` and are kept to their limits by `watchdog`. `duel` plays contest bots in the same workers.

mod arbiter;
mod boa;
mod duel;
mod host;
mod instrument;
mod job;
mod pipe;
mod pool;
mod protocol;
mod quickjs;
mod watchdog;
mod worker;

pub use arbiter::{Settled, Trouble};
pub use duel::Rehearsal;
pub use job::*;
pub use pool::{Ask, Runner};
pub use worker::{WORKER_COMMAND, serve_jobs};
