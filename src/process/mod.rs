//! Child processes that answer lines with lines, under limits that a busy machine cannot change.
//!
//! A `Process` is tickbook's end, and its `meter` keeps the limits. A child that is tickbook itself talks through
//! `pipe`. Any other runs under a `guard`, which for a `task` also collects its output. Both end when their input
//! closes, so no child outlives tickbook. `find` looks a program up, and a `Family` holds all that it starts.

mod family;
mod find;
mod guard;
mod meter;
pub mod pipe;
mod task;

use std::ffi::OsStr;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::process::{Child, ChildStderr, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;

pub use family::Family;
pub use find::find_program;
pub use guard::{GUARD_COMMAND, guard};
pub use meter::{Allowance, Exceeded, Meter};
pub use task::{Finished, TASK_COMMAND, Task, Unfinished, serve_task};

/// A longer line is cut off here.
pub const MAX_LINE_BYTES: usize = 64 << 20;

/// A running child.
pub struct Process {
    child: Child,
    lines: Receiver<String>,
    pub meter: Meter,
}

/// Why a child gave no line.
pub enum Silence {
    Exceeded(Exceeded),
    Ended,
}

/// The command that starts tickbook itself with a hidden command.
pub fn own_command(name: &str) -> io::Result<Command> {
    let mut command = Command::new(std::env::current_exe()?);
    command.arg(name).stderr(Stdio::null());
    Ok(command)
}

/// The command that starts another program under a guard. Its folder and environment reach that program.
pub fn guarded_command(words: impl IntoIterator<Item = impl AsRef<OsStr>>) -> io::Result<Command> {
    let mut command = guard_command(GUARD_COMMAND)?;
    command.args(words);
    Ok(command)
}

/// As [`own_command`], for a child that starts a [`Family`]. Ctrl+C does not reach it, or it could not end them.
pub fn guard_command(name: &str) -> io::Result<Command> {
    let mut command = own_command(name)?;
    #[cfg(unix)]
    std::os::unix::process::CommandExt::process_group(&mut command, 0);
    #[cfg(windows)]
    {
        const CREATE_NEW_PROCESS_GROUP: u32 = 0x200;
        std::os::windows::process::CommandExt::creation_flags(&mut command, CREATE_NEW_PROCESS_GROUP);
    }
    Ok(command)
}

impl Process {
    pub fn start(command: &mut Command) -> io::Result<Self> {
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
        let mut stdout = BufReader::new(child.stdout.take().expect("it was piped"));
        let (sender, lines) = mpsc::sync_channel(1);
        thread::spawn(move || {
            std::iter::from_fn(|| read_line(&mut stdout)).try_for_each(|line| sender.send(line))
        });
        Ok(Self { meter: Meter::new(child.id())?, child, lines })
    }

    /// Its standard error, if the command piped it.
    pub fn take_stderr(&mut self) -> Option<ChildStderr> {
        self.child.stderr.take()
    }

    /// Closes its input, which is its sign to end.
    pub fn dismiss(&mut self) {
        self.child.stdin.take();
    }

    /// Sends a line and waits for one, within what is left of the meter's allowance.
    pub fn exchange(&mut self, mut line: String) -> Result<String, Silence> {
        line.push('\n');
        // If this fails the child has ended, which the wait finds out.
        let _ = self.child.stdin.as_mut().expect("it was piped").write_all(line.as_bytes());
        self.meter.note_activity();
        loop {
            self.meter.read_if_due().map_err(Silence::Exceeded)?;
            match self.lines.recv_timeout(meter::POLL) {
                Ok(line) => return Ok(line),
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => return Err(Silence::Ended),
            }
        }
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.dismiss();
        let _ = self.child.wait();
    }
}

/// The next line, or as much of it as a line may have. None at the end.
fn read_line(from: &mut impl BufRead) -> Option<String> {
    let mut line = Vec::new();
    let length = from.take(MAX_LINE_BYTES as u64).read_until(b'\n', &mut line).ok()?;
    (length > 0).then(|| String::from_utf8_lossy(&line).into_owned())
}
