//! A game's inputs as text, one character a tick.

use kit::{MAX_TICKS, Mask, within};

/// Writes each mask as the character with code 48 + mask.
pub fn encode(inputs: &[Mask]) -> Result<String, String> {
    within("a replay's length", inputs.len(), 0..=MAX_TICKS)?;
    Ok(inputs.iter().map(|mask| char::from(b'0' + mask.bits())).collect())
}

/// Reads the masks back.
pub fn decode(replay: &str) -> Result<Vec<Mask>, String> {
    within("a replay's length", replay.chars().count(), 0..=MAX_TICKS)?;
    let mask = |(index, mark): (usize, char)| {
        Mask::try_from(mark as i64 - i64::from(b'0'))
            .map_err(|_| format!("the replay has {mark:?} at index {index}: masks are `0` to `O`"))
    };
    replay.chars().enumerate().map(mask).collect()
}
