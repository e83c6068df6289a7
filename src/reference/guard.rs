//! Stands between tickbook and an author's reference, so that the reference cannot outlive the tool.
//!
//! A killed process cannot tidy up, and a hung reference does not notice that its input has closed. The guard
//! does notice, and ends the reference with all that it started.

use std::io::{self, BufRead, Write};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

/// The hidden command that makes tickbook a guard.
pub const GUARD_COMMAND: &str = "__guard";

/// How often it looks whether the reference has ended by itself.
const POLL: Duration = Duration::from_millis(100);

/// Runs `command` on this process's standard streams until the input closes or the command ends.
pub fn guard(command: &[String]) -> Result<(), String> {
    let (program, args) = command.split_first().ok_or("`command` is empty")?;
    let spawned = in_own_group(Command::new(program).args(args).stdin(Stdio::piped())).spawn();
    let mut child = spawned.map_err(|error| format!("cannot start `{program}`: {error}"))?;

    // Three threads, so that a reference that has stopped reading cannot keep the end of the input from being seen.
    let mut input = child.stdin.take().expect("it was piped");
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
    kill_all(&mut child);
    let _ = child.wait();
    ended.map_or(Ok(()), |status| Err(format!("`{program}` ended with {status}")))
}

/// Makes a command the leader of a process group, where there are such groups.
pub fn in_own_group(command: &mut Command) -> &mut Command {
    #[cfg(unix)]
    std::os::unix::process::CommandExt::process_group(command, 0);
    command
}

#[cfg(unix)]
fn kill_all(child: &mut Child) {
    use rustix::process::{Pid, Signal, kill_process_group};
    let _ = kill_process_group(Pid::from_child(child), Signal::KILL);
}

#[cfg(not(unix))]
fn kill_all(child: &mut Child) {
    let _ = Command::new("taskkill").args(["/T", "/F", "/PID", &child.id().to_string()]).output();
}
