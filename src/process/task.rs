//! Runs another program to its end, under a guard that collects its output and leaves nothing of it running.

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, Read};
use std::path::PathBuf;
use std::process::Stdio;
use std::sync::mpsc;
use std::thread;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::{Allowance, Exceeded, Family, Process, Silence, guard_command, pipe};

/// The hidden command that makes tickbook run one task.
pub const TASK_COMMAND: &str = "__task";

/// How long the processes that a program started have to end after it.
const GRACE: Duration = Duration::from_secs(2);

/// A program to run.
#[derive(Deserialize, Serialize)]
pub struct Task {
    pub command: Vec<OsString>,
    pub folder: PathBuf,
    /// The file that is its standard input.
    pub input: Option<PathBuf>,
    /// Whether its standard error goes into its output, in order.
    pub merges_streams: bool,
    /// Whether it may leave processes behind, as Microsoft's linker does. They are ended either way.
    pub may_leave_children: bool,
    pub max_output: u64,
}

/// A task that ended by itself.
#[derive(Deserialize, Serialize)]
pub struct Finished {
    /// Its lines end in `\n` on every system, as do those of `errors`.
    pub output: String,
    pub errors: String,
    /// How it ended, unless that was well.
    pub failure: Option<String>,
}

/// Why a task has no result.
#[derive(Deserialize, Serialize)]
pub enum Unfinished {
    NotStarted(String),
    Exceeded(Exceeded),
    Flooded,
    /// It ended, and processes that it had started did not.
    LeftChildren,
}

impl Task {
    /// `env` is added to its environment.
    pub fn run(&self, env: &[(&str, &str)], allowance: Allowance) -> Result<Finished, Unfinished> {
        let started =
            guard_command(TASK_COMMAND).and_then(|mut command| Process::start(command.envs(env.to_vec())));
        let mut process = started.map_err(|error| Unfinished::NotStarted(error.to_string()))?;
        process.meter.allow(allowance);
        let request =
            serde_json::to_string(self).map_err(|error| Unfinished::NotStarted(error.to_string()))?;
        let died = || Unfinished::NotStarted("the process that watches it died".into());
        match process.exchange(request) {
            Ok(line) => serde_json::from_str(&line).map_err(|_| died())?,
            Err(Silence::Exceeded(limit)) => Err(Unfinished::Exceeded(limit)),
            Err(Silence::Ended) => Err(died()),
        }
    }

    fn supervise(&self) -> io::Result<Result<Finished, Unfinished>> {
        let ((output, output_end), (errors, errors_end)) = (io::pipe()?, io::pipe()?);
        let stdin =
            self.input.as_ref().map_or(Ok(Stdio::null()), |file| File::open(file).map(Stdio::from))?;
        let errors_end = if self.merges_streams {
            drop(errors_end);
            output_end.try_clone()?
        } else {
            errors_end
        };
        let mut family = Family::start(&self.command, |command| {
            command.current_dir(&self.folder).stdin(stdin).stdout(output_end).stderr(errors_end);
        })?;

        let (stop, stopped) = mpsc::channel();
        let limit = self.max_output;
        let readers = [output, errors].map(|stream| {
            let stop = stop.clone();
            thread::spawn(move || {
                let mut bytes = Vec::new();
                let length = stream.take(limit + 1).read_to_end(&mut bytes).unwrap_or_default();
                (length as u64 <= limit)
                    .then(|| String::from_utf8_lossy(&bytes).replace("\r\n", "\n"))
                    .or_else(|| stop.send(()).ok().and(None))
            })
        });
        thread::spawn(move || {
            io::stdin().lines().for_each(drop);
            stop.send(())
        });
        let status = family.wait(&stopped)?;
        let has_left_children = status.is_some() && !self.may_leave_children && family.outlasts(GRACE);
        drop(family);
        let [output, errors] = readers.map(|reader| reader.join().ok().flatten());
        Ok(match (status, output.zip(errors)) {
            (Some(_), Some(_)) if has_left_children => Err(Unfinished::LeftChildren),
            (Some(status), Some((output, errors))) => {
                Ok(Finished { output, errors, failure: (!status.success()).then(|| status.to_string()) })
            }
            _ => Err(Unfinished::Flooded),
        })
    }
}

/// Runs the task on the first line of standard input, unless that closes first.
pub fn serve_task() -> ! {
    let line = io::stdin().lines().next().and_then(Result::ok).unwrap_or_default();
    let result =
        serde_json::from_str::<Task>(&line).map_err(io::Error::from).and_then(|task| task.supervise());
    pipe::send_last(&result.unwrap_or_else(|error| Err(Unfinished::NotStarted(error.to_string()))))
}
