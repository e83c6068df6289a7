//! The numbers of the game.

use std::ops::RangeInclusive;

use crate::Start;

/// Ticks in a second.
pub const RATE: u32 = 30;
/// Seconds after which the living rank by length.
pub const TIME_LIMIT: u32 = 120;
/// How many may play.
pub const PLAYERS: RangeInclusive<usize> = 2..=5;
/// Where each slot starts.
pub const STARTS: [Start; 5] = [
    Start { x: 3, y: 3, dir: 3 },
    Start { x: 12, y: 13, dir: 2 },
    Start { x: 12, y: 3, dir: 1 },
    Start { x: 3, y: 13, dir: 0 },
    Start { x: 8, y: 8, dir: 3 },
];

/// Ticks between steps, that far into the game.
pub fn interval(seconds: u32) -> u32 {
    7u32.saturating_sub(seconds / 15).max(4)
}

/// The points for fruits and for a place from 1 to 5, once there is one.
pub fn points(fruits: u32, place: Option<usize>) -> u32 {
    10 * fruits + place.map_or(0, |place| [300, 200, 100, 50, 0][place - 1])
}
