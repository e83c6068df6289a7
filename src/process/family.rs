//! A program and all the processes that it starts, which each system keeps together in its own way.

use std::ffi::OsStr;
use std::io;
use std::process::{ChildStdin, Command, ExitStatus};
use std::sync::mpsc::{Receiver, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use process_wrap::std::{ChildWrapper, CommandWrap};

use super::find_program;

/// The longest that it goes without looking whether the program has ended by itself.
const POLL: Duration = Duration::from_millis(100);

/// The processes end when this is dropped.
pub struct Family(Box<dyn ChildWrapper>);

impl Family {
    pub fn start(words: &[impl AsRef<OsStr>], prepare: impl FnOnce(&mut Command)) -> io::Result<Self> {
        let name = words[0].as_ref();
        // If there is no such program, the system says why.
        let program = find_program(name, &std::env::current_dir()?).unwrap_or_else(|| name.into());
        let mut command = CommandWrap::with_new(program, |command| prepare(command.args(&words[1..])));
        system::keep_together(&mut command);
        command.spawn().map(Self)
    }

    /// The program's standard input, if the command piped it.
    pub fn take_stdin(&mut self) -> Option<ChildStdin> {
        self.0.stdin().take()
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
    pub fn outlasts(&mut self, grace: Duration) -> bool {
        let started = Instant::now();
        while system::has_survivors(&mut *self.0) {
            if started.elapsed() > grace {
                return true;
            }
            thread::sleep(POLL / 4);
        }
        false
    }
}

impl Drop for Family {
    fn drop(&mut self) {
        let _ = self.0.start_kill();
        let started = Instant::now();
        while system::kill_survivors(&mut *self.0) && started.elapsed() < 50 * POLL {
            thread::sleep(POLL / 100);
        }
    }
}

/// A family is a process group, which a process can leave.
#[cfg(unix)]
mod system {
    use process_wrap::std::{ChildWrapper, CommandWrap, ProcessGroup};
    use rustix::process::{Pid, test_kill_process_group};
    use sysinfo::{Process, ProcessRefreshKind, ProcessStatus, ProcessesToUpdate, System};

    pub fn keep_together(command: &mut CommandWrap) {
        // A process whose parent has ended then becomes our child, even if it has left the group.
        #[cfg(target_os = "linux")]
        let _ = rustix::process::set_child_subreaper(Some(rustix::process::getpid()));
        command.wrap(ProcessGroup::leader());
    }

    pub fn has_survivors(program: &mut dyn ChildWrapper) -> bool {
        // On other systems, a process whose parent has ended can be found only by its group.
        let has_group = |id| Pid::from_raw(id as i32).is_some_and(|id| test_kill_process_group(id).is_ok());
        visit_children(program.id(), |_| {}) || cfg!(not(target_os = "linux")) && has_group(program.id())
    }

    /// Kills those that a signal to the group has missed, and tells whether there were any.
    pub fn kill_survivors(program: &mut dyn ChildWrapper) -> bool {
        visit_children(program.id(), |process| _ = process.kill())
    }

    /// Calls `visit` with each running child of ours or of the program's, and tells whether there was any.
    fn visit_children(program: u32, visit: impl Fn(&Process)) -> bool {
        let Ok(mut system) = System::new() else { return false };
        let wanted = ProcessRefreshKind::nothing().without_tasks();
        system.refresh_processes_specifics(ProcessesToUpdate::All, true, wanted);
        let parents = [std::process::id(), program].map(|id| Some(sysinfo::Pid::from_u32(id)));
        let children = system.processes().values().filter(|process| parents.contains(&process.parent()));
        children.filter(|process| process.status() != ProcessStatus::Zombie).map(visit).count() > 0
    }
}

/// A family is a job, which no process can leave. Parents' ids cannot tell who belongs: a process keeps its parent's id
/// after that has ended, and the id may now be ours.
#[cfg(windows)]
mod system {
    pub use has_survivors as kill_survivors;
    use process_wrap::std::{ChildWrapper, CommandWrap, JobObject, KillOnDrop};

    pub fn keep_together(command: &mut CommandWrap) {
        // `KillOnDrop` also ends the job if this process is killed, as it is when its console is closed.
        command.wrap(KillOnDrop).wrap(JobObject);
    }

    pub fn has_survivors(job: &mut dyn ChildWrapper) -> bool {
        matches!(job.try_wait(), Ok(None))
    }
}
