//! The shared run, and the order of a step.

use kit::{PlayerInputs, Rng, within};
use serde::Serialize;

use crate::{
    Enemy, Event, Gem, Hero, HeroInput, Point, Projectile, Status,
    content::{HEROES, MAX_HEROES, RATE, RUN_LENGTH},
};

/// All that a step is told.
pub type StepInput = PlayerInputs<HeroInput>;

/// How a run ended.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Outcome {
    Lost = 1,
    Won,
}

/// A run: one hero for each player, and all that they share.
#[derive(Clone, Debug, PartialEq)]
pub struct World {
    /// Steps taken, frozen and paused ones too.
    pub tick: u32,
    /// Steps in which the run advanced.
    pub clock: u32,
    pub outcome: Option<Outcome>,
    pub rng: Rng,
    /// By slot. None is ever removed.
    pub heroes: Vec<Hero>,
    pub kills: u32,
    pub level: u32,
    /// Towards the next level.
    pub xp: u32,
    /// The number of the latest offer, from 1.
    pub offer_seq: u32,
    /// The slot where the search for the next spawn's hero begins.
    pub spawn_cursor: usize,
    pub enemies: Vec<Enemy>,
    pub projectiles: Vec<Projectile>,
    pub gems: Vec<Gem>,
    /// What has happened since the caller last took these. No rule reads them.
    pub events: Vec<Event>,
}

impl World {
    /// A run for these heroes, in player order.
    pub fn new(hero_ids: &[impl AsRef<str>], seed: u32) -> Result<Self, String> {
        within("the number of heroes", hero_ids.len(), 1..=MAX_HEROES)?;
        let mut heroes = Vec::new();
        for (slot, id) in hero_ids.iter().enumerate() {
            heroes.push(Hero::new(kit::find("hero", &HEROES.map(|hero| hero.id), id.as_ref())?, slot));
        }
        Ok(Self {
            tick: 0,
            clock: 0,
            outcome: None,
            rng: Rng::new(seed),
            heroes,
            kills: 0,
            level: 1,
            xp: 0,
            offer_seq: 0,
            spawn_cursor: 0,
            enemies: vec![],
            projectiles: vec![],
            gems: vec![],
            events: vec![],
        })
    }

    /// Whether the run was started for more than one hero.
    pub fn is_coop(&self) -> bool {
        self.heroes.len() > 1
    }

    /// Whether some hero has an offer open.
    pub fn is_frozen(&self) -> bool {
        self.heroes.iter().any(|hero| !hero.offer.is_empty())
    }

    /// Whether some hero holds the run paused.
    pub fn is_paused(&self) -> bool {
        self.heroes.iter().any(|hero| hero.paused)
    }

    /// The slot and position of each playing hero, in slot order.
    pub fn playing(&self) -> Vec<(usize, Point)> {
        let playing = self.heroes.iter().enumerate().filter(|(_, hero)| hero.is_playing());
        playing.map(|(slot, hero)| (slot, hero.at)).collect()
    }

    /// Runs one step. A missing input is neutral.
    pub fn step(&mut self, input: &StepInput) {
        if self.outcome.is_some() {
            return;
        }
        self.tick += 1;
        let of = |slot: usize| input.players.get(slot).copied().unwrap_or_default();
        for slot in (0..self.heroes.len()).filter(|slot| input.leaving.contains(slot)) {
            self.leave(slot);
        }
        for slot in 0..self.heroes.len() {
            if let Some(pick) = of(slot).pick.filter(|pick| pick.offer == self.offer_seq) {
                self.choose_upgrade(slot, pick.index);
            }
            self.heroes[slot].paused = of(slot).paused && self.is_coop() && self.heroes[slot].is_playing();
        }
        if self.is_frozen() || self.is_paused() {
            return;
        }
        self.clock += 1;
        for (slot, _) in self.playing() {
            self.heroes[slot].walk(of(slot).mask);
        }
        self.spawn_wave();
        self.move_enemies();
        self.touch_heroes();
        self.fire_weapons();
        self.move_projectiles();
        self.bury_enemies();
        self.move_gems();
        self.tend_heroes();
        self.conclude();
    }

    fn leave(&mut self, slot: usize) {
        let hero = &mut self.heroes[slot];
        if hero.status != Status::Left {
            hero.status = Status::Left;
            hero.offer.clear();
            self.events.push(Event::Left { slot });
        }
    }

    /// Regeneration and the down check. A hero at 0 HP is past mending.
    fn tend_heroes(&mut self) {
        for (slot, _) in self.playing() {
            let hero = &mut self.heroes[slot];
            if hero.hp == 0 {
                hero.status = Status::Down;
                self.events.push(Event::Down { slot });
            } else if self.clock.is_multiple_of(RATE) {
                hero.heal(hero.stats().regen);
            }
        }
    }

    /// Lost, won or a new offer, in that order of precedence.
    fn conclude(&mut self) {
        let outcome = if self.playing().is_empty() {
            Outcome::Lost
        } else if self.clock >= RUN_LENGTH {
            Outcome::Won
        } else {
            return self.level_up();
        };
        self.outcome = Some(outcome);
        self.events.push(Event::RunEnded { outcome, summaries: self.summaries() });
    }
}
