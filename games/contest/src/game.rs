//! The field, and what a move does to it.

use kit::{Cell, Dir, Fnv, Grid, Rng, within};
use serde::{Deserialize, Serialize};

/// Cells along a side of the field.
pub const SIZE: i32 = 100;

/// The moves in a game, of both players together.
pub const MOVES: usize = 10_000;

/// A direction as bots name it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Direction {
    Up,
    Down,
    Left,
    Right,
}

impl Direction {
    /// The four, in the order of their numbers.
    pub const ALL: [Self; 4] = [Self::Up, Self::Down, Self::Left, Self::Right];
}

/// One player's try at one step.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Move {
    pub player: usize,
    pub direction: Direction,
}

/// What a game's seed decides.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Setup {
    pub starts: [Cell; 2],
    /// The seed of each bot's `Math.random`.
    pub seeds: [u32; 2],
}

impl Setup {
    /// Two different cells of a field that is `size` across, every pair as likely as any other.
    pub fn new(seed: u32, size: i32) -> Self {
        let mut rng = Rng::new(seed);
        let first = rng.between(0, size * size - 1);
        let other = rng.between(0, size * size - 2);
        let starts = [first, other + i32::from(other >= first)].map(|at| Cell { x: at % size, y: at / size });
        Self { starts, seeds: [rng.draw(), rng.draw()] }
    }
}

/// Two players on a square field.
#[derive(Clone, Debug)]
pub struct Game {
    /// The moves so far, blocked ones too.
    pub tick: usize,
    /// Whether the last move was possible.
    pub done: Option<bool>,
    pub positions: [Cell; 2],
    pub fields: [u32; 2],
    grid: Grid,
    limit: usize,
    owners: Vec<Option<u8>>,
    /// The sum of a hash of each owned cell, so that the state's hash need not walk the field.
    claims: u32,
}

impl Game {
    /// A game of `limit` moves on a field that is `size` across.
    pub fn new(starts: [Cell; 2], size: i32, limit: usize) -> Result<Self, String> {
        let grid = Grid { cols: within("size", size, 2..=SIZE)?, rows: size };
        if grid.check("the start", starts[0])? == grid.check("the start", starts[1])? {
            return Err("the two starts must differ".into());
        }
        let (limit, owners) = (within("limit", limit, 1..=MOVES)?, vec![None; grid.area()]);
        let mut game =
            Self { tick: 0, done: None, positions: starts, fields: [0; 2], grid, limit, owners, claims: 0 };
        game.enter(0, starts[0]);
        game.enter(1, starts[1]);
        Ok(game)
    }

    /// Whether all the moves have been made.
    pub fn is_over(&self) -> bool {
        self.tick == self.limit
    }

    /// Makes a move of player 0 or 1.
    pub fn play(&mut self, Move { player, direction }: Move) {
        if !self.is_over() {
            self.tick += 1;
            let target = self.positions[player].moved(Dir::ALL[direction as usize], 1);
            self.done = Some(self.grid.contains(target) && self.enter(player, target));
        }
    }

    /// FNV-1a of the tick, the positions, the fields, and the sum of the hashes of each owned cell's player, x and y.
    pub fn hash(&self) -> u32 {
        let [a, b] = self.positions;
        let mut hash = Fnv::default();
        hash.numbers([self.tick as i32, a.x, a.y, b.x, b.y])
            .numbers(self.fields)
            .numbers([self.claims])
            .finish()
    }

    /// The field as rows joined by newlines: `A` and `B` are the players, `a` and `b` their fields.
    pub fn board(&self) -> String {
        let owned = self.grid.cells().zip(&self.owners);
        let owned = owned.filter_map(|(cell, owner)| Some((cell, char::from(b'a' + (*owner)?))));
        self.grid.draw(owned.chain(self.positions.into_iter().zip(['A', 'B'])))
    }

    // #region enter
    /// Puts a player on a cell, unless it is the opponent's.
    fn enter(&mut self, player: usize, cell: Cell) -> bool {
        let owner = &mut self.owners[self.grid.index(cell)];
        match *owner {
            Some(other) if usize::from(other) != player => return false,
            Some(_) => {}
            None => {
                *owner = Some(player as u8);
                self.fields[player] += 1;
                let claim = Fnv::default().numbers([player as i32, cell.x, cell.y]).finish();
                self.claims = self.claims.wrapping_add(claim);
            }
        }
        self.positions[player] = cell;
        true
    }
    // #endregion
}
