//! What a relay allows. `docs/rooms.md` states the same figures.

use std::time::{Duration, Instant};

pub const MESSAGE_BYTES: usize = 64 * 1024;
/// How much may wait to be sent to one member.
pub const OUTBOX_BYTES: usize = 4 * MESSAGE_BYTES;
/// Of a member's name, and of a game's.
pub const NAME_CHARS: usize = 20;
pub const GAME_CHARS: usize = 100;

pub const MEMBERS: usize = 16;
pub const ROOMS: usize = 2000;
pub const ROOMS_PER_ADDRESS: usize = 500;
pub const CONNECTIONS: usize = 8000;
pub const CONNECTIONS_PER_ADDRESS: usize = 2000;

/// What one connection may send. The burst is for what piles up while a phone's network stalls.
pub const MESSAGES: Rate = Rate { per_second: 1000.0, burst: 5000.0 };
/// A message counts once for each this many bytes, or part of them.
pub const BYTES_PER_MESSAGE: usize = 2048;
/// How many wrong codes one address may try.
pub const WRONG_CODES: Rate = Rate { per_second: 5.0, burst: 300.0 };

/// After this long without a sign of life, a connection is closed and its member is away.
pub const SILENCE: Duration = Duration::from_secs(10);
/// How long the seat of a member who is away is kept.
pub const ABSENCE: Duration = Duration::from_secs(60);
/// How long a room lasts in which no message passes.
pub const IDLE: Duration = Duration::from_secs(30 * 60);

#[derive(Clone, Copy)]
pub struct Rate {
    per_second: f64,
    /// How many can be saved up.
    burst: f64,
}

/// What is left of a [`Rate`]: a token bucket.
pub struct Budget {
    rate: Rate,
    left: f64,
    counted_at: Instant,
}

impl Budget {
    pub fn new(rate: Rate, now: Instant) -> Self {
        Self { rate, left: rate.burst, counted_at: now }
    }

    /// Takes that many if they are there, and says whether they were.
    pub fn spend(&mut self, count: usize, now: Instant) -> bool {
        let is_covered = self.has(count, now);
        if is_covered {
            (self.left, self.counted_at) = (self.left_at(now) - count as f64, now);
        }
        is_covered
    }

    pub fn has(&self, count: usize, now: Instant) -> bool {
        self.left_at(now) >= count as f64
    }

    pub fn is_full(&self, now: Instant) -> bool {
        self.left_at(now) >= self.rate.burst
    }

    fn left_at(&self, now: Instant) -> f64 {
        let earned = (now - self.counted_at).as_secs_f64() * self.rate.per_second;
        self.rate.burst.min(self.left + earned)
    }
}
