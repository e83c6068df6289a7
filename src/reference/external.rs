//! An author's own reference: a program that answers one JSON line with one JSON line.

use std::collections::VecDeque;
use std::io::{self, BufReader, Read};
use std::path::PathBuf;
use std::process::Stdio;
use std::sync::{Arc, Mutex};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use serde_json::Value;

use super::{Outage, Reference, make_reply};
use crate::process::{Allowance, Exceeded, MAX_LINE_BYTES, Process, Silence, guarded_command};

const KEPT_STDERR_BYTES: usize = 4000;

/// How to start a reference, and how many seconds of processor time it has for an answer.
#[derive(Clone)]
pub struct Launch {
    pub command: Vec<String>,
    pub folder: PathBuf,
    /// For its first answer, which may have to wait for a compiler.
    pub startup: f64,
    pub seconds: f64,
}

pub struct External {
    name: String,
    launch: Launch,
    state: Mutex<State>,
}

#[derive(Default)]
struct State {
    running: Option<Running>,
    /// Set once it has hung, or failed before any answer. Asking again would only make every block wait for it.
    outage: Option<Outage>,
}

impl External {
    pub fn new(name: String, launch: Launch) -> Self {
        Self { name, launch, state: Mutex::default() }
    }
}

impl Reference for External {
    fn ask(&self, call: &str, args: &str) -> Result<String, Outage> {
        let mut state = self.state.lock().unwrap();
        if let Some(outage) = &state.outage {
            return Err(outage.clone());
        }
        let outage = |problem: String, stderr| Outage {
            message: format!("the reference `{}` {problem}", self.name),
            stderr,
        };
        let is_new = state.running.is_none();
        let started = state.running.take().map_or_else(|| Running::start(&self.launch), Ok);
        let mut running =
            started.map_err(|error| outage(format!("did not start: {error}"), String::new()))?;

        let seconds = if is_new { self.launch.startup } else { self.launch.seconds };
        let allowance = Allowance::new(seconds, f64::INFINITY);
        running.process.meter.allow(allowance);
        let method = Value::from(call.split_once('.').map_or("", |(_, method)| method));
        let line = running.process.exchange(format!("{{\"call\":{method},\"args\":{args}}}"));
        let problem = match &line {
            Ok(line) if let Some(reply) = read_reply(line) => {
                state.running = Some(running);
                return Ok(reply);
            }
            Ok(line) => why_no_reply(call, line),
            Err(Silence::Exceeded(Exceeded::Idle)) => {
                format!("gave no answer to `{call}`, and did nothing for {} s", allowance.idle_seconds())
            }
            Err(Silence::Exceeded(_)) => {
                format!("gave no answer to `{call}` in {seconds} s of processor time")
            }
            Err(Silence::Ended) => format!("ended without answering `{call}`"),
        };
        let outage = outage(problem, running.last_words());
        state.outage = (is_new || matches!(line, Err(Silence::Exceeded(_)))).then(|| outage.clone());
        Err(outage)
    }
}

/// The reply that a line stands for, written in the one way that `open_reply` expects.
fn read_reply(line: &str) -> Option<String> {
    match serde_json::from_str::<serde_json::Map<_, _>>(line).ok()?.into_iter().collect::<Vec<_>>().as_slice()
    {
        [(key, answer)] if key == "ok" => Some(make_reply(Ok(answer.to_string()))),
        [(key, Value::String(error))] if key == "error" => Some(make_reply(Err(error.clone()))),
        _ => None,
    }
}

/// What is wrong with a line that stands for no reply. Completes "The reference ...".
fn why_no_reply(call: &str, line: &str) -> String {
    if line.len() >= MAX_LINE_BYTES {
        return format!("gave an answer of over {} MB to `{call}`", MAX_LINE_BYTES >> 20);
    }
    let start: String = line.trim_end().chars().take(200).collect();
    format!(r#"answered `{start}`, which is not `{{"ok":…}}` or `{{"error":"…"}}` on one line"#)
}

/// A reference's process, and the end of its standard error.
struct Running {
    process: Process,
    stderr: Arc<Mutex<VecDeque<u8>>>,
    listener: JoinHandle<()>,
}

impl Running {
    fn start(launch: &Launch) -> io::Result<Self> {
        let mut command = guarded_command(&launch.command)?;
        let mut process = Process::start(command.current_dir(&launch.folder).stderr(Stdio::piped()))?;
        let pipe = BufReader::new(process.take_stderr().expect("it was piped"));
        let stderr = Arc::new(Mutex::new(VecDeque::new()));
        let tail = stderr.clone();
        let listener = thread::spawn(move || {
            for byte in pipe.bytes().map_while(Result::ok) {
                let mut tail = tail.lock().unwrap();
                tail.push_back(byte);
                if tail.len() > KEPT_STDERR_BYTES {
                    tail.pop_front();
                }
            }
        });
        Ok(Self { process, stderr, listener })
    }

    /// Ends it, and gives the end of its standard error.
    fn last_words(self) -> String {
        drop(self.process);
        // The pipe closes at once, unless something that the reference started has got away with it.
        let deadline = Instant::now() + Duration::from_secs(1);
        while !self.listener.is_finished() && Instant::now() < deadline {
            thread::sleep(Duration::from_millis(1));
        }
        String::from_utf8_lossy(self.stderr.lock().unwrap().make_contiguous()).trim().to_owned()
    }
}
