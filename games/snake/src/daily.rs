//! The daily challenge: one seed and one arena for everyone who plays that day.

use kit::{Cell, Fnv, Rng};
use serde::Serialize;

use crate::{Arena, rules::CLEARANCE};

const SALT: u32 = 0x1234_abcd;
const WALLS: usize = 4;

/// One day's challenge.
#[derive(Debug, Serialize)]
pub struct Daily {
    pub seed: u32,
    /// The walls that the day adds, in the order they were picked.
    pub walls: Vec<Cell>,
    /// The arena with those walls.
    pub map: String,
}

impl Daily {
    /// The challenge for a `YYYY-MM-DD` date. A cramped arena may get fewer than four walls.
    pub fn new(date: &str, mut arena: Arena) -> Result<Self, String> {
        if !is_date(date) {
            return Err(format!("date must be a day written as YYYY-MM-DD, not {date:?}"));
        }
        arena.check("the start", arena.start)?;
        let seed = Fnv::of(date) ^ SALT;
        let mut rng = Rng::new(seed);
        let mut candidates = arena.grid.free(arena.walls());
        candidates.retain(|cell| cell.distance(arena.start) > CLEARANCE);
        let (mut walls, whole) = (Vec::new(), arena.reachable());
        while walls.len() < WALLS
            && let Some(cell) = rng.take(&mut candidates)
        {
            arena.set_wall(cell, true);
            if arena.reachable() + walls.len() + 1 == whole {
                walls.push(cell);
            } else {
                arena.set_wall(cell, false);
            }
        }
        Ok(Self { seed, walls, map: arena.map() })
    }
}

fn is_date(date: &str) -> bool {
    let parts: Vec<u32> = date.splitn(3, '-').filter_map(|part| part.parse().ok()).collect();
    let [year @ ..=9999, month @ 1..=12, day] = parts[..] else { return false };
    let leap = year % 4 == 0 && (year % 100 != 0 || year % 400 == 0);
    let days = [31, 28 + u32::from(leap), 31, 30, 31, 30, 31, 31, 30, 31, 30, 31][month as usize - 1];
    (1..=days).contains(&day) && date == format!("{year:04}-{month:02}-{day:02}")
}
