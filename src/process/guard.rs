//! Stands between tickbook and another program, so that the program cannot outlive the tool.
//!
//! A killed process cannot tidy up, and a hung program does not notice that its input has closed. The guard
//! does notice, and ends the program with all that it started.

use std::io::{self, BufRead, Write};
use std::process::Stdio;
use std::sync::mpsc;
use std::thread;

use super::Family;

/// The hidden command that makes tickbook a guard.
pub const GUARD_COMMAND: &str = "__guard";

/// Runs `command` on this process's standard streams until the input closes or the command ends.
pub fn guard(command: &[String]) -> Result<(), String> {
    let program = command.first().ok_or("`command` is empty")?;
    let started = Family::start(command, |command| _ = command.stdin(Stdio::piped()));
    let mut family = started.map_err(|error| format!("cannot start `{program}`: {error}"))?;

    // Three threads, so that a program that has stopped reading cannot keep the end of the input from being seen.
    let mut input = family.take_stdin().expect("it was piped");
    let (questions, pending) = mpsc::channel::<String>();
    let (open, closed) = mpsc::channel::<()>();
    thread::spawn(move || pending.iter().try_for_each(|line| input.write_all(line.as_bytes())));
    thread::spawn(move || {
        io::stdin().lock().lines().map_while(Result::ok).for_each(|line| drop(questions.send(line + "\n")));
        drop(open);
    });
    let ended = family.wait(&closed).map_err(|error| error.to_string())?;
    ended.map_or(Ok(()), |status| Err(format!("`{program}` ended with {status}")))
}
