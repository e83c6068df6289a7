//! Keeps a worker's limits of time and memory from another thread, since an engine may never look up.

use std::sync::{Condvar, Mutex};
use std::thread;
use std::time::{Duration, Instant};

use super::job::{Budget, Reply, Resource};
use super::worker::{give_up, send_line};

pub const MB: f64 = 1024.0 * 1024.0;

const POLL: Duration = Duration::from_millis(10);

pub static WATCHDOG: Watchdog = Watchdog { watch: Mutex::new(None), started: Condvar::new() };

/// Watches the one job that a worker runs at a time.
pub struct Watchdog {
    watch: Mutex<Option<Watch>>,
    started: Condvar,
}

struct Watch {
    deadline: Instant,
    memory_mb: f64,
    /// Whether the job has been seen holding a good part of its memory.
    is_bloated: bool,
}

impl Watchdog {
    pub fn start(&self, limits: Budget) {
        let deadline = Instant::now() + Duration::from_secs_f64(limits.seconds);
        self.resume(Watch { deadline, memory_mb: limits.memory_mb, is_bloated: false });
    }

    /// Ends the watch, and tells whether the worker had better be replaced.
    pub fn stop(&self) -> bool {
        self.watch.lock().unwrap().take().is_some_and(|watch| watch.is_bloated)
    }

    /// Runs `wait` off the clock.
    pub fn excuse<T>(&self, wait: impl FnOnce() -> T) -> T {
        let watch = self.watch.lock().unwrap().take();
        let since = Instant::now();
        let result = wait();
        if let Some(watch) = watch {
            self.resume(Watch { deadline: watch.deadline + since.elapsed(), ..watch });
        }
        result
    }

    /// Polls while jobs run, and sleeps between them.
    pub fn keep_watch(&self) -> ! {
        loop {
            drop(self.started.wait_while(self.watch.lock().unwrap(), |watch| watch.is_none()));
            thread::sleep(POLL);
            let mut watch = self.watch.lock().unwrap();
            let Some(watch) = watch.as_mut() else { continue };
            let used_mb =
                memory_stats::memory_stats().map_or(0.0, |stats| stats.physical_mem as f64 / MB) - ENGINES_MB;
            watch.is_bloated |= used_mb > watch.memory_mb / 8.0;
            if used_mb > watch.memory_mb {
                give_up(Reply::Exceeded(Resource::Memory));
            } else if Instant::now() > watch.deadline {
                give_up(Reply::Exceeded(Resource::Time));
            }
            send_line(String::new());
        }
    }

    fn resume(&self, watch: Watch) {
        *self.watch.lock().unwrap() = Some(watch);
        self.started.notify_one();
    }
}

/// About what a worker holds before a program adds to it.
const ENGINES_MB: f64 = 64.0;
