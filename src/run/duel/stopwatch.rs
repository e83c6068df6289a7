//! Measures thinking in processor time, so that a busy machine costs a bot nothing.

use std::time::{Duration, Instant};

use cpu_time::ThreadTime;

/// A lap shorter than this was not set aside for another process.
const UNINTERRUPTED: Duration = Duration::from_micros(20);

/// How far the system's figure may be behind. Windows adds to it only every 15.6 ms, which is many moves of a race.
const LAG: Duration = Duration::from_millis(if cfg!(windows) { 16 } else { 0 });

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
        let wall = now - std::mem::replace(&mut self.lap_start, now);
        let lap = settle(wall, self.counted, || self.processor.elapsed() + LAG);
        self.counted += lap;
        lap
    }

    /// The processor time since the start. It ends a lap.
    pub fn total(&mut self) -> Duration {
        self.lap();
        self.counted
    }
}

/// How much of a lap counts, so that all laps together stay within the most that the thread can have used.
fn settle(wall: Duration, counted: Duration, most_used: impl FnOnce() -> Duration) -> Duration {
    if wall > UNINTERRUPTED { wall.min(most_used().saturating_sub(counted)) } else { wall }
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

    #[test]
    fn laps_count_in_full_on_a_clock_with_coarse_steps_and_a_pause_costs_one_step_at_most() {
        let (step, micros) = (15_600, Duration::from_micros);
        let most_used = |used: u64| move || micros(used / step * step + step);
        let mut used = 0;
        for lap in [100, 900].repeat(100) {
            assert_eq!(settle(micros(lap), micros(used), most_used(used + lap)), micros(lap));
            used += lap;
        }
        assert!(settle(micros(5_000_000), micros(used), most_used(used)) <= micros(step));
    }
}
