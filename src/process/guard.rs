//! Stands between tickbook and another program, so that the program cannot outlive the tool.
//!
//! A killed process cannot tidy up, and a hung program does not notice that its input has closed. The guard
//! does notice, and ends the program with all that it started.

use std::io::{self, BufRead, Write};
use std::process::Stdio;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use process_wrap::std::CommandWrap;

/// The hidden command that makes tickbook a guard.
pub const GUARD_COMMAND: &str = "__guard";

/// How often it looks whether the program has ended by itself.
const POLL: Duration = Duration::from_millis(100);

/// Runs `command` on this process's standard streams until the input closes or the command ends.
pub fn guard(command: &[String]) -> Result<(), String> {
    let (program, args) = command.split_first().ok_or("`command` is empty")?;
    let mut command = CommandWrap::with_new(program, |command| _ = command.args(args).stdin(Stdio::piped()));
    #[cfg(unix)]
    command.wrap(process_wrap::std::ProcessGroup::leader());
    #[cfg(windows)]
    command.wrap(process_wrap::std::JobObject);
    let mut child = command.spawn().map_err(|error| format!("cannot start `{program}`: {error}"))?;

    // Three threads, so that a program that has stopped reading cannot keep the end of the input from being seen.
    let mut input = child.stdin().take().expect("it was piped");
    let (questions, pending) = mpsc::channel::<String>();
    let (open, closed) = mpsc::channel::<()>();
    thread::spawn(move || pending.iter().try_for_each(|line| input.write_all(line.as_bytes())));
    thread::spawn(move || {
        io::stdin().lock().lines().map_while(Result::ok).for_each(|line| drop(questions.send(line + "\n")));
        drop(open);
    });
    let mut ended = None;
    while ended.is_none() && closed.recv_timeout(POLL) == Err(RecvTimeoutError::Timeout) {
        ended = child.try_wait().map_err(|error| error.to_string())?;
    }
    let _ = child.kill();
    ended.map_or(Ok(()), |status| Err(format!("`{program}` ended with {status}")))
}
