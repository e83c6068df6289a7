//! Jobs in, outcomes out. No output is accepted from one engine alone.
//!
//! The `runner` settles many jobs in as few runs as it can, a whole `chain` in one, and the `arbiter` decides which engine's result stands.
//! Each [`Backend`] keeps a `pool` of child processes, since engines hang, overflow and panic: `embedded` starts a
//! `worker`, which holds boa and QuickJS, and `node` starts Node. `duel` plays contest bots in a pool of its own,
//! `browser` runs web programs, and `command` runs other languages.

mod arbiter;
mod browser;
mod chain;
pub mod command;
pub mod duel;
mod embedded;
mod job;
mod node;
mod outcome;
mod pool;
mod runner;
mod worker;

pub use arbiter::{Standing, Trouble};
pub use browser::{BROWSER_COMMAND, BROWSER_VARIABLE, BrowserChoice, serve_browser};
#[cfg(test)]
pub use browser::{BrowserReply, BrowserRequest};
pub use job::*;
#[cfg(test)]
pub use node::NodeRequest;
pub use outcome::*;
pub use runner::{Ruling, Runner, Settled, Sourced};
pub use worker::{WORKER_COMMAND, serve_jobs};

/// Answers a program's `reference(call, args)` with one line of JSON.
pub type Ask<'a> = &'a (dyn Fn(&Question) -> String + Sync);

/// Something that runs jobs.
trait Backend {
    /// The ways in which it can run one.
    type Mode;

    fn run(&self, job: &Job, mode: Self::Mode, ask: Ask) -> Result<Outcome, Halt>;
}
