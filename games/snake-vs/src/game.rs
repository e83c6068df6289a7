//! The simulation.

use std::collections::VecDeque;

use kit::{Cell, Dir, Fnv, Grid, Heading, Mask, Rng, within};
use serde::{Deserialize, Serialize};

use crate::rules;

/// The two settings of the game.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Mode {
    /// Three cells long, with fruit and a clock.
    Versus,
    /// One cell long, stepping every tick and always growing.
    Trail,
}

/// A head's cell, and its direction by number: 0 up, 1 down, 2 left, 3 right.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Start {
    pub x: i32,
    pub y: i32,
    pub dir: usize,
}

/// One player's snake.
#[derive(Clone, Debug, PartialEq)]
pub struct Player {
    pub alive: bool,
    pub heading: Heading,
    /// Head first.
    pub body: VecDeque<Cell>,
    pub fruits: u32,
    /// Known once the snake has fallen or the game has ended.
    pub place: Option<usize>,
}

/// A game of Snake VS or Trail.
#[derive(Clone, Debug, PartialEq)]
pub struct Versus {
    pub mode: Mode,
    pub grid: Grid,
    pub tick: u32,
    pub over: bool,
    pub players: Vec<Player>,
    pub fruit: Option<Cell>,
    pub rng: Rng,
}

impl Versus {
    /// Snake VS before its first input.
    pub fn new(players: usize, seed: u32) -> Result<Self, String> {
        let starts = &rules::STARTS[..within("players", players, rules::PLAYERS)?];
        let mut game = Self::lay_out(Mode::Versus, Grid::STANDARD, starts, seed)?;
        game.place_fruit();
        Ok(game)
    }

    /// Trail before its first input.
    pub fn trail(grid: Grid, starts: &[Start]) -> Result<Self, String> {
        within("the number of starts", starts.len(), rules::PLAYERS)?;
        Self::lay_out(Mode::Trail, grid, starts, 0)
    }

    fn lay_out(mode: Mode, grid: Grid, starts: &[Start], seed: u32) -> Result<Self, String> {
        let length = if mode == Mode::Trail { 1 } else { 3 };
        let mut game =
            Self { mode, grid, tick: 0, over: false, players: vec![], fruit: None, rng: Rng::new(seed) };
        for &Start { x, y, dir } in starts {
            let head = grid.check("the start", Cell { x, y })?;
            let dir = Dir::ALL[within("dir", dir, 0..=3)?];
            if game.blocked(head) {
                return Err(format!("two snakes start on ({x}, {y})"));
            }
            let body = (0..length).map(|behind| head.moved(dir, -behind)).collect();
            game.players.push(Player {
                alive: true,
                heading: Heading::new(dir),
                body,
                fruits: 0,
                place: None,
            });
        }
        Ok(game)
    }

    /// Ticks between steps, at that tick.
    pub fn interval_at(&self, tick: u32) -> u32 {
        if self.mode == Mode::Trail { 1 } else { rules::interval(tick / rules::RATE) }
    }

    /// Runs one tick. A missing mask is 0, and the snakes of the slots that are `leaving` fall first.
    pub fn update(&mut self, masks: &[Mask], leaving: &[usize]) {
        if self.over {
            return;
        }
        self.tick += 1;
        for (slot, player) in self.players.iter_mut().enumerate() {
            player.alive &= !leaving.contains(&slot);
            if player.alive {
                player.heading.steer(masks.get(slot).copied().unwrap_or_default());
            }
        }
        if self.tick.is_multiple_of(self.interval_at(self.tick)) {
            self.step();
        }
        self.rank();
    }

    /// Whether a cell is off the board or under a living snake.
    pub fn blocked(&self, cell: Cell) -> bool {
        !self.grid.contains(cell) || self.living().any(|player| player.body.contains(&cell))
    }

    fn living(&self) -> impl Iterator<Item = &Player> {
        self.players.iter().filter(|player| player.alive)
    }

    /// Heads, then crashes, then moves, so that no slot goes first.
    fn step(&mut self) {
        let advance = |player: &mut Player| player.alive.then(|| player.heading.advance(player.body[0]));
        let heads: Vec<_> = self.players.iter_mut().map(advance).collect();
        // Two heads that swap need no rule of their own: each lands on the other's body.
        let shared = |head| heads.iter().filter(|&&other| other == Some(head)).count() > 1;
        let safe = |head: &Option<Cell>| head.filter(|&head| !self.blocked(head) && !shared(head));
        let moves: Vec<_> = heads.iter().map(safe).collect();
        for (player, head) in self.players.iter_mut().zip(moves) {
            player.alive = head.is_some();
            let Some(head) = head else { continue };
            player.body.push_front(head);
            if self.fruit == Some(head) {
                player.fruits += 1;
                self.fruit = None;
            } else if self.mode == Mode::Versus {
                player.body.pop_back();
            }
        }
        if self.mode == Mode::Versus && self.fruit.is_none() {
            self.place_fruit();
        }
    }

    fn place_fruit(&mut self) {
        let free = self.grid.free(self.living().flat_map(|player| player.body.iter().copied()));
        self.fruit = self.rng.pick(&free);
    }

    /// Gives a place to those who fell in this tick and, if that was the last, to the living.
    fn rank(&mut self) {
        let lengths: Vec<_> = self.living().map(|player| player.body.len()).collect();
        let timed_out = self.mode == Mode::Versus && self.tick >= rules::TIME_LIMIT * rules::RATE;
        self.over = lengths.len() <= 1 || timed_out;
        for player in &mut self.players {
            if !player.alive {
                player.place.get_or_insert(1 + lengths.len());
            } else if self.over {
                player.place = Some(1 + lengths.iter().filter(|&&length| length > player.body.len()).count());
            }
        }
    }

    /// The board as text: later players over earlier ones, and the fruit over all.
    pub fn board(&self) -> String {
        let snakes = self.players.iter().zip('a'..).flat_map(|(player, letter)| {
            let head = if player.alive { letter.to_ascii_uppercase() } else { 'x' };
            player.body.iter().map(move |&cell| (cell, letter)).chain([(player.body[0], head)])
        });
        self.grid.draw(snakes.chain(self.fruit.map(|fruit| (fruit, '*'))))
    }

    /// The hash of all that changes in a game.
    pub fn hash(&self) -> u32 {
        let mut hash = Fnv::default();
        hash.numbers([self.tick, self.over.into(), self.rng.state()]).cell(self.fruit);
        for Player { alive, heading, body, fruits, place } in &self.players {
            hash.numbers([u32::from(*alive), heading.dir as u32, heading.next as u32])
                .numbers([*fruits, place.unwrap_or(0) as u32])
                .cells(body.iter());
        }
        hash.finish()
    }
}
