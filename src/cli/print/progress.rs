//! Shows how far a long run has come.

use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};

/// A progress bar that appears only on a terminal, and only once a run has proved to be long.
pub struct Progress {
    bar: ProgressBar,
    /// Dropped to call off the bar's appearance.
    _pending: std::sync::mpsc::Sender<()>,
}

impl Progress {
    const QUIET: Duration = Duration::from_millis(400);

    pub fn new(total: usize, things: &'static str) -> Self {
        let style = ProgressStyle::with_template("{bar:30.green} {pos}/{len} {msg} {elapsed}")
            .expect("the template is valid");
        let bar = ProgressBar::hidden().with_style(style).with_message(things);
        bar.set_length(total as u64);
        let (pending, called_off) = std::sync::mpsc::channel();
        let (late, started) = (bar.clone(), Instant::now());
        std::thread::spawn(move || {
            let _ = called_off.recv_timeout(Self::QUIET);
            if started.elapsed() >= Self::QUIET && !late.is_finished() {
                late.set_draw_target(indicatif::ProgressDrawTarget::stderr());
                late.enable_steady_tick(Duration::from_millis(200));
            }
        });
        Self { bar, _pending: pending }
    }

    pub fn step(&self) {
        self.bar.inc(1);
    }

    /// Takes the bar away while something else is printed.
    pub fn pause(&self, print: impl FnOnce()) {
        self.bar.suspend(print);
    }
}

impl crate::driver::Progress for Progress {
    fn start(blocks: usize) -> Self {
        Self::new(blocks, "programs")
    }

    fn step(&self) {
        self.step();
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        self.bar.finish_and_clear();
    }
}
