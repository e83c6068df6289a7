//! The backend that uses Node, if it is installed. `site/engines/node/` is its other half.

use std::io;
use std::path::PathBuf;
use std::sync::OnceLock;

use serde::Serialize;
use serde::de::DeserializeOwned;
use tempfile::TempPath;
use ts_rs::TS;

use super::pool::Pool;
use super::{Ask, Backend, Bend, Halt, Job, Outcome};
use crate::process::{Allowance, Process, guarded_command};

/// In kilobytes. A recursion that overflows this may be too deep for a browser, so the embedded engines measure it.
const SMALL_STACK: usize = 100;
/// Node's default.
const USUAL_STACK: usize = 984;

pub struct Node {
    program: PathBuf,
    /// Processes that make a fresh realm for each job.
    realms: Pool,
    version: OnceLock<Option<String>>,
}

/// How Node runs a job.
#[derive(Clone, Copy, Serialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum NodeMode {
    /// As an embedded engine would: in a fresh realm that has only the language and our runtime.
    Realm(Option<Bend>),
    /// In a process of its own, with Node's console and platform.
    OwnConsole,
    /// The same, and with Node's timers too.
    OwnTimers,
}

/// A line to Node.
#[derive(Serialize, TS)]
#[serde(rename_all = "lowercase")]
pub enum NodeRequest<'a> {
    Version,
    Run { mode: NodeMode, job: &'a Job },
}

impl Node {
    /// Finds `node` on PATH. It starts only when it is needed.
    pub fn find() -> Option<Self> {
        Some(Self { program: which::which("node").ok()?, realms: Pool::default(), version: OnceLock::new() })
    }

    /// None if it does not start, as a version manager's shim may not.
    pub fn version(&self) -> Option<&str> {
        let allowance = Allowance::new(30.0, 1024.0);
        let ask =
            || self.submit(&self.realms, SMALL_STACK, &NodeRequest::Version, allowance, &|_| String::new());
        self.version.get_or_init(|| ask().ok()).as_deref()
    }

    fn submit<Answer: DeserializeOwned>(
        &self,
        pool: &Pool,
        stack: usize,
        request: &NodeRequest,
        allowance: Allowance,
        ask: Ask,
    ) -> Result<Answer, Halt> {
        // Node deletes its script as soon as it has started, so this is for a Node that does not.
        let mut script = None;
        let start = || {
            let mut command = guarded_command([&self.program])?;
            command.args(["--experimental-vm-modules", &format!("--stack-size={stack}")]);
            command.arg(script.insert(write_script()?));
            Process::start(command.env_remove("NODE_OPTIONS").env("TZ", "UTC").env("LC_ALL", "en_US.UTF-8"))
        };
        pool.submit(start, request, allowance, ask)
    }
}

impl Backend for Node {
    type Mode = NodeMode;

    fn run(&self, job: &Job, mode: NodeMode, ask: Ask) -> Result<Outcome, Halt> {
        let (request, allowance) = (NodeRequest::Run { mode, job }, job.budget.allowance());
        match mode {
            NodeMode::Realm(_) => self.submit(&self.realms, SMALL_STACK, &request, allowance, ask),
            _ => self.submit(&Pool::default(), USUAL_STACK, &request, allowance, ask),
        }
    }
}

fn write_script() -> io::Result<TempPath> {
    let path = tempfile::Builder::new().prefix("tickbook-node-").suffix(".cjs").tempfile()?.into_temp_path();
    std::fs::write(&path, crate::bundled("node.js")).map(|()| path)
}
