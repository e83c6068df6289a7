//! Measures thinking in processor time, so that a busy machine costs a bot nothing.

use std::time::{Duration, Instant};

use cpu_time::ThreadTime;

/// A lap shorter than this was not set aside for another process.
const UNINTERRUPTED: Duration = Duration::from_micros(20);

/// Splits this thread's processor time into laps. Asking the system for it takes as long as a simple bot's
/// move, so short laps are read from the wall clock and only long ones are settled against it.
pub struct Stopwatch {
    processor: ThreadTime,
    lap_start: Instant,
    /// The sum of the laps so far.
    counted: Duration,
}

impl Stopwatch {
    pub fn start() -> Self {
        Self { processor: ThreadTime::now(), lap_start: Instant::now(), counted: Duration::ZERO }
    }

    /// The processor time since the last lap.
    pub fn lap(&mut self) -> Duration {
        let now = Instant::now();
        let mut lap = now - std::mem::replace(&mut self.lap_start, now);
        if lap > UNINTERRUPTED {
            lap = lap.min(self.processor.elapsed().saturating_sub(self.counted));
        }
        self.counted += lap;
        lap
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn time_off_the_processor_is_not_counted() {
        let mut stopwatch = Stopwatch::start();
        let away = Duration::from_millis(100);
        std::thread::sleep(away);
        assert!(stopwatch.lap() < away / 2);
    }
}
