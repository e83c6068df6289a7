//! Turns a game and its inputs into the frames that `GAME.play` answers with.

use serde::Serialize;
use serde_json::value::{RawValue, to_raw_value};

use crate::within;

/// The most inputs that a scenario or a replay may have.
pub const MAX_TICKS: usize = 36_000;

/// The most JSON that one answer may hold, in megabytes.
const MAX_MEGABYTES: usize = 32;

/// Frames, already written as JSON.
pub type Frames = Vec<Box<RawValue>>;

/// Plays the inputs. Keeps frame 0, the frame after each `every` inputs (by default 1) and the last.
pub fn record<G, I, F: Serialize>(
    mut game: G,
    inputs: &[I],
    every: Option<usize>,
    mut update: impl FnMut(&mut G, &I),
    frame: impl Fn(&G) -> F,
) -> Result<Frames, String> {
    within("the number of inputs", inputs.len(), 0..=MAX_TICKS)?;
    let every = within("every", every.unwrap_or(1), 1..=MAX_TICKS)?;
    let (mut frames, mut bytes) = (Frames::new(), 0);
    for played in 0..=inputs.len() {
        let next = inputs.get(played);
        if played % every == 0 || next.is_none() {
            let json = to_raw_value(&frame(&game)).map_err(|error| error.to_string())?;
            bytes += json.get().len();
            if bytes / 1_000_000 >= MAX_MEGABYTES {
                return Err(format!("the frames are over {MAX_MEGABYTES} MB: ask for fewer with `every`"));
            }
            frames.push(json);
        }
        if let Some(input) = next {
            update(&mut game, input);
        }
    }
    Ok(frames)
}
