//! Stands between tickbook and another program, so that the program cannot outlive the tool.
//!
//! A killed process cannot tidy up, and a hung program does not notice that its input has closed. The guard
//! does notice, and ends the program with all that it started.

use std::ffi::OsStr;
use std::io::{self, BufRead, Write};
use std::process::{Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use process_wrap::std::{ChildWrapper, CommandWrap};
use sysinfo::{Pid, ProcessRefreshKind, ProcessStatus, ProcessesToUpdate, System};

/// The hidden command that makes tickbook a guard.
pub const GUARD_COMMAND: &str = "__guard";

/// The longest that it goes without looking whether the program has ended by itself.
const POLL: Duration = Duration::from_millis(100);

/// A program and all that it starts. They end when this is dropped.
pub struct Family(Box<dyn ChildWrapper>);

/// Runs `command` on this process's standard streams until the input closes or the command ends.
pub fn guard(command: &[String]) -> Result<(), String> {
    let program = command.first().ok_or("`command` is empty")?;
    let started = Family::start(command, |command| _ = command.stdin(Stdio::piped()));
    let mut family = started.map_err(|error| format!("cannot start `{program}`: {error}"))?;

    // Three threads, so that a program that has stopped reading cannot keep the end of the input from being seen.
    let mut input = family.0.stdin().take().expect("it was piped");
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

impl Family {
    pub fn start(words: &[impl AsRef<OsStr>], prepare: impl FnOnce(&mut Command)) -> io::Result<Self> {
        // A process whose parent has ended then becomes our child, even if it has left the group.
        #[cfg(target_os = "linux")]
        let _ = rustix::process::set_child_subreaper(Some(rustix::process::getpid()));
        let mut command = CommandWrap::with_new(&words[0], |command| prepare(command.args(&words[1..])));
        #[cfg(unix)]
        command.wrap(process_wrap::std::ProcessGroup::leader());
        #[cfg(windows)]
        command.wrap(process_wrap::std::JobObject);
        command.spawn().map(Self)
    }

    /// How the program itself ended. None if `stop` comes first.
    pub fn wait(&mut self, stop: &Receiver<()>) -> io::Result<Option<ExitStatus>> {
        let started = Instant::now();
        while stop.recv_timeout((started.elapsed() / 16).clamp(POLL / 100, POLL))
            == Err(RecvTimeoutError::Timeout)
        {
            if let Some(status) = self.0.inner_mut().try_wait()? {
                return Ok(Some(status));
            }
        }
        Ok(None)
    }

    /// Whether any of the processes that it started are still running after this long.
    pub fn outlasts(&self, grace: Duration) -> bool {
        let started = Instant::now();
        while self.survivors(|_| {}) {
            if started.elapsed() > grace {
                return true;
            }
            thread::sleep(POLL / 4);
        }
        false
    }

    /// Calls `visit` with each running child of ours or of the program's, and tells whether there was any.
    fn survivors(&self, visit: impl Fn(&sysinfo::Process)) -> bool {
        let Ok(mut system) = System::new() else { return false };
        system.refresh_processes_specifics(
            ProcessesToUpdate::All,
            true,
            ProcessRefreshKind::nothing().without_tasks(),
        );
        let parents = [std::process::id(), self.0.id()].map(|id| Some(Pid::from_u32(id)));
        let children = system.processes().values().filter(|process| parents.contains(&process.parent()));
        children.filter(|process| process.status() != ProcessStatus::Zombie).map(visit).count() > 0
    }
}

impl Drop for Family {
    fn drop(&mut self) {
        let _ = self.0.start_kill();
        let started = Instant::now();
        while self.survivors(|process| _ = process.kill()) && started.elapsed() < 50 * POLL {}
    }
}
