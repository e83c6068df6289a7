//! Keeps a worker's limits of time and memory from another thread, since an engine may never look up.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Condvar, Mutex};
use std::thread;
use std::time::{Duration, Instant};

use super::job::{Budget, Resource};
use super::pipe;
use super::protocol::Reply;

pub const MB: f64 = 1024.0 * 1024.0;

/// About what a worker holds before a program adds to it.
const ENGINES_MB: f64 = 64.0;

const POLL: Duration = Duration::from_millis(10);

/// Each knock wakes tickbook, which then takes a core from an engine.
const KNOCK: Duration = Duration::from_millis(200);

pub static WATCHDOG: Watchdog =
    Watchdog { watch: Mutex::new(None), started: Condvar::new(), has_seen_bloat: AtomicBool::new(false) };

/// Watches the one job that a worker runs at a time.
pub struct Watchdog {
    watch: Mutex<Option<Watch>>,
    started: Condvar,
    has_seen_bloat: AtomicBool,
}

struct Watch {
    deadline: Instant,
    memory_mb: f64,
}

impl Watchdog {
    /// Runs `job`, and ends the process if it passes a limit.
    pub fn watch<T>(&self, limits: Budget, job: impl FnOnce() -> T) -> T {
        let deadline = Instant::now() + Duration::from_secs_f64(limits.seconds);
        self.resume(Watch { deadline, memory_mb: limits.memory_mb });
        let result = job();
        *self.watch.lock().unwrap() = None;
        result
    }

    /// Whether a job has held a good part of its memory, so that the worker had better be replaced.
    pub fn has_seen_bloat(&self) -> bool {
        self.has_seen_bloat.load(Ordering::Relaxed)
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
        let mut knocked = Instant::now();
        loop {
            drop(self.started.wait_while(self.watch.lock().unwrap(), |watch| watch.is_none()));
            thread::sleep(POLL);
            let watch = self.watch.lock().unwrap();
            let Some(watch) = watch.as_ref() else { continue };
            let used_mb =
                memory_stats::memory_stats().map_or(0.0, |stats| stats.physical_mem as f64 / MB) - ENGINES_MB;
            self.has_seen_bloat.fetch_or(used_mb > watch.memory_mb / 8.0, Ordering::Relaxed);
            if used_mb > watch.memory_mb {
                pipe::give_up::<()>(Reply::Exceeded(Resource::Memory));
            } else if Instant::now() > watch.deadline {
                pipe::give_up::<()>(Reply::Exceeded(Resource::Time));
            }
            if knocked.elapsed() > KNOCK {
                pipe::knock();
                knocked = Instant::now();
            }
        }
    }

    fn resume(&self, watch: Watch) {
        *self.watch.lock().unwrap() = Some(watch);
        self.started.notify_one();
    }
}
