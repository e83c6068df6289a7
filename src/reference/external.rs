//! An author's own reference: a program that answers one JSON line with one JSON line.

use std::collections::VecDeque;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::sync::{Arc, Mutex};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use serde_json::Value;

use super::{GUARD_COMMAND, Outage, Reference, guard, make_reply};

const MAX_ANSWER_BYTES: usize = 64 << 20;
const KEPT_STDERR_BYTES: usize = 4000;

/// How to start a reference, and how long to wait for it.
#[derive(Clone)]
pub struct Launch {
    pub command: Vec<String>,
    pub folder: PathBuf,
    /// For its first answer, which may have to wait for a compiler.
    pub startup: Duration,
    pub patience: Duration,
}

pub struct External {
    name: String,
    launch: Launch,
    state: Mutex<State>,
}

#[derive(Default)]
struct State {
    process: Option<Process>,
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
        let running = state.process.take();
        let is_new = running.is_none();
        let started = running.map_or_else(|| Process::start(&self.launch), Ok);
        let mut process =
            started.map_err(|error| outage(format!("did not start: {error}"), String::new()))?;

        let patience = if is_new { self.launch.startup } else { self.launch.patience };
        let method = Value::from(call.split_once('.').map_or("", |(_, method)| method));
        let line = process.exchange(&format!("{{\"call\":{method},\"args\":{args}}}\n"), patience);
        let problem = match line.as_deref().map(read_reply) {
            Ok(Some(reply)) => {
                state.process = Some(process);
                return Ok(reply);
            }
            Ok(None) => why_no_reply(call, line.as_deref().unwrap_or_default()),
            Err(RecvTimeoutError::Timeout) => {
                format!("gave no answer to `{call}` in {} s", patience.as_secs_f64())
            }
            Err(RecvTimeoutError::Disconnected) => format!("ended without answering `{call}`"),
        };
        let outage = outage(problem, process.last_words());
        state.outage = (is_new || line == Err(RecvTimeoutError::Timeout)).then(|| outage.clone());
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
    if line.len() >= MAX_ANSWER_BYTES {
        return format!("gave an answer of over {} MB to `{call}`", MAX_ANSWER_BYTES >> 20);
    }
    let start: String = line.trim_end().chars().take(200).collect();
    format!(r#"answered `{start}`, which is not `{{"ok":…}}` or `{{"error":"…"}}` on one line"#)
}

/// A running reference, under its guard.
struct Process {
    guard: Child,
    lines: Receiver<String>,
    stderr: Arc<Mutex<VecDeque<u8>>>,
    listener: JoinHandle<()>,
}

impl Process {
    fn start(launch: &Launch) -> io::Result<Self> {
        let mut command = Command::new(std::env::current_exe()?);
        command.arg(GUARD_COMMAND).args(&launch.command).current_dir(&launch.folder);
        let piped = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        // Ctrl+C must not reach the guard, or it could not end the reference.
        let mut guard = guard::in_own_group(piped).spawn()?;

        let mut stdout = BufReader::new(guard.stdout.take().expect("it was piped"));
        let (sender, lines) = mpsc::sync_channel(0);
        thread::spawn(move || {
            std::iter::from_fn(|| read_line(&mut stdout)).try_for_each(|line| sender.send(line))
        });
        let pipe = BufReader::new(guard.stderr.take().expect("it was piped"));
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
        Ok(Self { guard, lines, stderr, listener })
    }

    fn exchange(&mut self, question: &str, patience: Duration) -> Result<String, RecvTimeoutError> {
        // If this fails the reference has ended, which the wait below finds out.
        let _ = self.guard.stdin.as_mut().expect("it was piped").write_all(question.as_bytes());
        self.lines.recv_timeout(patience)
    }

    /// Ends it, and gives the end of its standard error.
    fn last_words(mut self) -> String {
        self.stop();
        // The pipe closes at once, unless something that the reference started has got away with it.
        let deadline = Instant::now() + Duration::from_secs(1);
        while !self.listener.is_finished() && Instant::now() < deadline {
            thread::sleep(Duration::from_millis(1));
        }
        String::from_utf8_lossy(self.stderr.lock().unwrap().make_contiguous()).trim().to_owned()
    }

    /// Waiting closes the guard's input, which is its sign to end everything.
    fn stop(&mut self) {
        let _ = self.guard.wait();
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.stop();
    }
}

/// The next line, or as much of it as an answer may have. None at the end.
fn read_line(from: &mut impl BufRead) -> Option<String> {
    let mut line = Vec::new();
    let length = from.take(MAX_ANSWER_BYTES as u64).read_until(b'\n', &mut line).ok()?;
    (length > 0).then(|| String::from_utf8_lossy(&line).into_owned())
}
