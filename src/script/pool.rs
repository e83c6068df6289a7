//! Long-lived worker processes, one for each thread that is running something.

use std::io::{self, BufRead, BufReader, Write};
use std::path::PathBuf;
use std::process::{Child, ChildStdout, Command, Stdio};
use std::sync::{Mutex, OnceLock};

use serde::Serialize;
use serde::de::DeserializeOwned;
use tempfile::TempDir;

use super::job::{Budget, Engine, Halt, Job, Outcome};
use super::protocol::{Reply, Request};
use super::worker::WORKER_COMMAND;

/// Answers a program's `reference(call, args)` with one line of JSON.
pub type Ask<'a> = &'a mut dyn FnMut(&str, &str) -> String;

/// Runs jobs. Workers start when they are first needed, and end with it.
#[derive(Default)]
pub struct Runner {
    embedded: Mutex<Vec<Worker>>,
    nodes: Mutex<Vec<Worker>>,
    node: OnceLock<Option<PathBuf>>,
}

impl Runner {
    /// Where Node is, if it is installed.
    pub fn node(&self) -> Option<&PathBuf> {
        self.node.get_or_init(|| which::which("node").ok().and_then(real_node)).as_ref()
    }

    /// Runs a job in one engine.
    pub fn run(&self, engine: Engine, job: &Job, limits: Budget, ask: Ask) -> Result<Outcome, Halt> {
        self.submit(&Request::Run { engine, job, limits }, ask)
    }

    /// Hands a request to an idle worker of its kind, or to a new one.
    pub(super) fn submit<O: DeserializeOwned>(
        &self,
        request: &Request<&Job, &str>,
        ask: Ask,
    ) -> Result<O, Halt> {
        let is_node = matches!(request, Request::Run { engine: Engine::Node | Engine::PlainNode, .. });
        let idle = if is_node { &self.nodes } else { &self.embedded };
        let waiting = idle.lock().unwrap().pop();
        let start = || if is_node { Worker::node(self.node()) } else { Worker::embedded() };
        let mut worker = waiting
            .map_or_else(start, Ok)
            .map_err(|error| Halt::Crashed(format!("it did not start: {error}")))?;
        match worker.exchange(request, ask) {
            Ok(Reply::Done(outcome)) => {
                idle.lock().unwrap().push(worker);
                Ok(outcome)
            }
            Ok(Reply::Bloated(outcome)) => Ok(outcome),
            Ok(Reply::Exceeded(resource)) => Err(Halt::Exceeded(resource)),
            Ok(Reply::Crashed(reason)) => Err(Halt::Crashed(reason)),
            Ok(Reply::Ask { .. }) | Err(_) => {
                Err(Halt::Crashed("its process died, as it does when its stack overflows".into()))
            }
        }
    }
}

/// The binary behind `node`. A version manager's shim needs the environment that programs must not see.
fn real_node(node: PathBuf) -> Option<PathBuf> {
    let output = Command::new(node).args(["-p", "process.execPath"]).stdin(Stdio::null()).output().ok()?;
    Some(PathBuf::from(String::from_utf8(output.stdout).ok()?.trim())).filter(|path| path.is_file())
}

/// A child that takes jobs. It ends by itself when its standard input closes, so it cannot outlive tickbook.
struct Worker {
    child: Child,
    replies: BufReader<ChildStdout>,
    /// Holds Node's files.
    _folder: Option<TempDir>,
}

impl Worker {
    fn embedded() -> io::Result<Self> {
        Self::spawn(Command::new(std::env::current_exe()?).arg(WORKER_COMMAND), None)
    }

    fn node(node: Option<&PathBuf>) -> io::Result<Self> {
        let folder = tempfile::Builder::new().prefix("tickbook-node-").tempdir()?;
        let script = folder.path().join("host.cjs");
        std::fs::write(&script, crate::bundled("node.js"))?;
        let mut command = Command::new(node.ok_or(io::ErrorKind::NotFound)?);
        // Node cannot start on Windows without `SystemRoot`.
        let needed = std::env::vars_os().filter(|(name, _)| name.eq_ignore_ascii_case("SystemRoot"));
        command.env_clear().envs(needed).env("LC_ALL", "en_US.UTF-8").arg(script);
        Self::spawn(&mut command, Some(folder))
    }

    fn spawn(command: &mut Command, folder: Option<TempDir>) -> io::Result<Self> {
        let mut child = command
            .env("TZ", "UTC")
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()?;
        let replies = BufReader::new(child.stdout.take().expect("it was piped"));
        Ok(Self { child, replies, _folder: folder })
    }

    /// Sends a request, answers the questions that it leads to, and gives the final reply.
    fn exchange<O: DeserializeOwned>(&mut self, request: &impl Serialize, ask: Ask) -> io::Result<Reply<O>> {
        self.send(serde_json::to_string(request)?)?;
        loop {
            let mut line = String::new();
            self.replies.read_line(&mut line)?;
            // A busy worker sends empty lines to learn whether anyone is still listening.
            if line == "\n" {
                continue;
            }
            match serde_json::from_str(&line)? {
                Reply::Ask { call, args } => self.send(ask(&call, &args))?,
                last => return Ok(last),
            }
        }
    }

    fn send(&mut self, mut line: String) -> io::Result<()> {
        line.push('\n');
        self.child.stdin.as_mut().expect("it was piped").write_all(line.as_bytes())
    }
}

impl Drop for Worker {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
