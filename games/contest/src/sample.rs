//! Scenarios worth testing: the players start close to each other and often to an edge, so that moves are blocked.

use kit::{Cell, Rng, within};
use serde::Serialize;

use crate::{Direction, Game, MOVES, Move, SIZE};

/// One scenario in this many plays a game of full length to its end and beyond.
const FULL_GAMES: u32 = 100;

/// What a scenario must have.
#[derive(serde::Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Pins {
    seed: u32,
    starts: Option<[Cell; 2]>,
    size: Option<i32>,
    limit: Option<usize>,
    inputs: Option<Vec<Move>>,
    every: Option<usize>,
}

/// The arguments of `contest.play`.
#[derive(Serialize)]
pub struct Scenario {
    starts: [Cell; 2],
    #[serde(skip_serializing_if = "Option::is_none")]
    size: Option<i32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    limit: Option<usize>,
    inputs: Vec<Move>,
    #[serde(skip_serializing_if = "Option::is_none")]
    every: Option<usize>,
}

pub fn scenario(Pins { seed, starts, size, limit, inputs, every }: Pins) -> Result<Scenario, String> {
    let mut rng = Rng::for_sample(seed);
    let side = within("size", size.unwrap_or(SIZE), 2..=SIZE)?;
    let starts = starts.unwrap_or_else(|| neighbours(&mut rng, side));
    let end = limit.unwrap_or(MOVES);
    Game::new(starts, side, end)?;

    let length =
        if seed % FULL_GAMES == FULL_GAMES - 1 { end + 3 } else { (20 + rng.below(100)).min(end + 3) };
    let mut headings = [0; 2].map(|_| Direction::ALL[rng.below(4)]);
    let input = |_| {
        let player = rng.below(2);
        if rng.chance(40) {
            headings[player] = Direction::ALL[rng.below(4)];
        }
        Move { player, direction: headings[player] }
    };
    let inputs = inputs.unwrap_or_else(|| (0..length).map(input).collect());
    Ok(Scenario { starts, size, limit, inputs, every })
}

/// Two different cells within a few steps of each other.
fn neighbours(rng: &mut Rng, size: i32) -> [Cell; 2] {
    let [x, y] = [0; 2].map(|_| [0, size - 1, rng.between(0, size - 1)][rng.below(3)]);
    loop {
        let [x, y] = [x, y].map(|middle| [0; 2].map(|_| (middle + rng.between(-3, 3)).clamp(0, size - 1)));
        let cells = [0, 1].map(|player| Cell { x: x[player], y: y[player] });
        if cells[0] != cells[1] {
            return cells;
        }
    }
}
