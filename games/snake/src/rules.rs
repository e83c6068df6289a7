//! The numbers of the game.

/// Ticks in a second.
pub const RATE: u32 = 30;
/// Cells in a new snake.
pub const START_LENGTH: i32 = 3;
/// Points for filling the board.
pub const FULL_BOARD: i32 = 500;
/// Ticks without fruit that end the game.
pub const HUNGER: u32 = 900;
/// Fruits between bonuses.
pub const BONUS_EVERY: u32 = 5;
/// Ticks that a bonus stays.
pub const BONUS_LIFE: u32 = 150;
/// A bonus is further than this from the head, and a daily wall from the start.
pub const CLEARANCE: i32 = 5;

// #region pace
/// Ticks between steps, after that many fruits.
pub fn interval(eaten: u32) -> u32 {
    8u32.saturating_sub(eaten / 4).max(3)
}

/// What a fruit pays at that interval.
pub fn fruit_points(interval: u32) -> i32 {
    10 + 5 * (8 - interval as i32)
}
// #endregion

/// What a bonus pays with that many ticks left.
pub fn bonus_points(life: u32) -> i32 {
    50 + 5 * life.div_ceil(RATE) as i32
}
