//! The simulation.

use std::collections::VecDeque;

use kit::{Cell, Fnv, Heading, Mask, Rng, within};
use serde::Serialize;

use crate::{Arena, FirstFruit, Scenario, rules};

/// Why a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Ending {
    Edge,
    Wall,
    Body,
    Full,
    Hunger,
}

/// A prize that is worth less the longer it waits.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bonus {
    pub cell: Cell,
    /// Ticks left.
    pub life: u32,
}

/// A game of Snake.
#[derive(Clone, Debug, PartialEq)]
pub struct Snake {
    pub arena: Arena,
    pub tick: u32,
    pub ending: Option<Ending>,
    pub heading: Heading,
    /// Head first.
    pub body: VecDeque<Cell>,
    pub fruit: Option<Cell>,
    pub bonus: Option<Bonus>,
    pub eaten: u32,
    /// Ticks since the last fruit.
    pub hunger: u32,
    pub score: i32,
    pub rng: Rng,
    fixed_interval: Option<u32>,
}

impl Snake {
    /// The game before its first input.
    pub fn new(scenario: &Scenario) -> Result<Self, String> {
        let arena = scenario.arena()?;
        let dir = scenario.dir.or(arena.start_dir()).filter(|&dir| arena.has_room(dir));
        let dir = dir.ok_or("there is no room for the body behind the start")?;
        let mut game = Self {
            tick: 0,
            ending: None,
            heading: Heading::new(dir),
            body: (0..rules::START_LENGTH).map(|behind| arena.start.moved(dir, -behind)).collect(),
            fruit: None,
            bonus: None,
            eaten: 0,
            hunger: 0,
            score: 0,
            rng: Rng::new(scenario.seed.unwrap_or(0)),
            fixed_interval: scenario.interval.map(|ticks| within("interval", ticks, 1..=60)).transpose()?,
            arena,
        };
        match scenario.fruit {
            Some(FirstFruit::Random(false)) => {}
            Some(FirstFruit::Random(true)) | None => game.place_fruit(),
            Some(FirstFruit::At(cell)) if game.body.contains(&cell) => {
                return Err(format!("the fruit ({}, {}) is on the snake", cell.x, cell.y));
            }
            Some(FirstFruit::At(cell)) => game.fruit = Some(game.arena.check("the fruit", cell)?),
        }
        Ok(game)
    }

    /// Whether the game has ended.
    pub fn is_over(&self) -> bool {
        self.ending.is_some()
    }

    /// Ticks between steps.
    pub fn interval(&self) -> u32 {
        self.fixed_interval.unwrap_or(rules::interval(self.eaten))
    }

    /// Runs one tick.
    pub fn update(&mut self, mask: Mask) {
        if self.is_over() {
            return;
        }
        self.tick += 1;
        self.hunger += 1;
        self.heading.steer(mask);
        self.bonus = self.bonus.map(|old| Bonus { life: old.life - 1, ..old }).filter(|new| new.life > 0);
        if self.tick.is_multiple_of(self.interval()) {
            self.step();
        }
        if self.hunger >= rules::HUNGER {
            self.ending.get_or_insert(Ending::Hunger);
        }
    }

    // #region crash
    /// What the head would hit on that cell. The tail moves on, so its cell is safe.
    pub fn crash(&self, head: Cell) -> Option<Ending> {
        if !self.arena.grid.contains(head) {
            Some(Ending::Edge)
        } else if !self.arena.is_floor(head) {
            Some(Ending::Wall)
        } else {
            self.body.iter().rev().skip(1).any(|&cell| cell == head).then_some(Ending::Body)
        }
    }
    // #endregion

    fn step(&mut self) {
        let head = self.heading.advance(self.body[0]);
        self.ending = self.crash(head);
        if self.is_over() {
            return;
        }
        self.body.push_front(head);
        if let Some(bonus) = self.bonus.take_if(|bonus| bonus.cell == head) {
            self.score += rules::bonus_points(bonus.life);
        }
        if self.fruit == Some(head) {
            self.eat();
        } else {
            self.body.pop_back();
        }
    }

    fn eat(&mut self) {
        self.score += rules::fruit_points(self.interval());
        self.eaten += 1;
        self.hunger = 0;
        self.place_fruit();
        if self.eaten.is_multiple_of(rules::BONUS_EVERY) {
            let mut far = self.free();
            far.retain(|cell| cell.distance(self.body[0]) > rules::CLEARANCE);
            self.bonus = self.rng.pick(&far).map(|cell| Bonus { cell, life: rules::BONUS_LIFE });
        }
    }

    /// A bonus on the last open cell gives way, so the board is full only when the snake fills it.
    fn place_fruit(&mut self) {
        let free = self.free();
        self.fruit = self.rng.pick(&free).or_else(|| self.bonus.take().map(|bonus| bonus.cell));
        if self.fruit.is_none() {
            self.score += rules::FULL_BOARD;
            self.ending = Some(Ending::Full);
        }
    }

    fn free(&self) -> Vec<Cell> {
        self.arena.grid.free(self.marks().map(|(cell, _)| cell))
    }

    fn marks(&self) -> impl Iterator<Item = (Cell, char)> {
        (self.arena.walls().map(|wall| (wall, '#')))
            .chain(self.fruit.map(|fruit| (fruit, '*')))
            .chain(self.bonus.map(|bonus| (bonus.cell, '$')))
            .chain(self.body.iter().map(|&cell| (cell, 's')))
            .chain([(self.body[0], 'C')])
    }

    /// The board as text.
    pub fn board(&self) -> String {
        self.arena.grid.draw(self.marks())
    }

    /// The hash of all that changes in a game.
    pub fn hash(&self) -> u32 {
        Fnv::default()
            .numbers([self.tick, self.is_over().into(), self.rng.state()])
            .numbers([self.heading.dir as u32, self.heading.next as u32])
            .numbers([self.eaten, self.interval(), self.score as u32, self.hunger])
            .cell(self.fruit)
            .cell(self.bonus.map(|bonus| bonus.cell))
            .numbers([self.bonus.map_or(0, |bonus| bonus.life)])
            .cells(self.body.iter())
            .finish()
    }
}
