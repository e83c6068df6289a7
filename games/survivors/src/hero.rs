//! What each player owns.

use kit::{Dir, Mask};
use serde::{Deserialize, Serialize};

use crate::{
    PX, Point, Upgrade,
    content::{ARENA, HEROES, PASSIVES},
};

/// What one player does in one step.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct HeroInput {
    pub mask: Mask,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub pick: Option<Pick>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub paused: bool,
}

/// A choice from one numbered offer.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Pick {
    pub offer: u32,
    pub index: i32,
}

/// Whether a hero takes part.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Status {
    Playing,
    Down,
    Left,
}

/// A weapon that a hero carries.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Weapon {
    /// An index into `WEAPONS`.
    pub kind: usize,
    pub level: i32,
    /// Steps until it can fire.
    pub cooldown: i32,
}

/// One player's part of the run.
#[derive(Clone, Debug, PartialEq)]
pub struct Hero {
    /// An index into `HEROES`.
    pub kind: usize,
    pub status: Status,
    pub at: Point,
    /// The last direction walked, with parts of -1, 0 or 1.
    pub facing: Point,
    pub hp: i32,
    /// Steps until it can be hurt again.
    pub shield: i32,
    pub weapons: Vec<Weapon>,
    /// The level of each of `PASSIVES`.
    pub passives: [i32; PASSIVES.len()],
    /// The choices of its open offer, or none.
    pub offer: Vec<Upgrade>,
    pub paused: bool,
}

/// What a hero's kind and passives add up to.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Stats {
    /// A percentage of each weapon's damage.
    pub damage: i32,
    /// A percentage of each weapon's cooldown.
    pub cooldown: i32,
    pub speed: i32,
    /// How far away a gem starts to fly.
    pub magnet: i32,
    pub max_hp: i32,
    /// HP a second.
    pub regen: i32,
}

impl Hero {
    /// A fresh hero. The slots stand in a row from the origin.
    pub fn new(kind: usize, slot: usize) -> Self {
        Self {
            kind,
            status: Status::Playing,
            at: Point { x: slot as i32 * 24 * PX, y: 0 },
            facing: Point { x: 1, y: 0 },
            hp: HEROES[kind].hp,
            shield: 0,
            weapons: vec![Weapon { kind: HEROES[kind].weapon, level: 1, cooldown: 0 }],
            passives: Default::default(),
            offer: vec![],
            paused: false,
        }
    }

    /// Whether it is neither down nor gone.
    pub fn is_playing(&self) -> bool {
        self.status == Status::Playing
    }

    /// Its stats as they are now.
    pub fn stats(&self) -> Stats {
        let [might, haste, boots, magnet, heart, mend] = self.passives;
        Stats {
            damage: 100 + 20 * might,
            cooldown: 100 - 12 * haste,
            speed: HEROES[self.kind].speed + 32 * boots,
            magnet: (40 + 24 * magnet) * PX,
            max_hp: HEROES[self.kind].hp + 25 * heart,
            regen: mend,
        }
    }

    /// Restores HP, up to the most it can have.
    pub(crate) fn heal(&mut self, hp: i32) {
        self.hp = (self.hp + hp).min(self.stats().max_hp);
    }

    /// Walks one step. Opposite buttons cancel out.
    pub(crate) fn walk(&mut self, mask: Mask) {
        let [up, down, left, right] = Dir::ALL.map(|dir| i32::from(mask.holds(dir)));
        let way = Point { x: right - left, y: down - up };
        if way != Point::default() {
            self.facing = way;
            // Single units are too coarse for `scaled` to measure a diagonal.
            let Point { x, y } = self.at + way.scaled(PX).scaled(self.stats().speed);
            self.at = Point { x: x.clamp(-ARENA, ARENA), y: y.clamp(-ARENA, ARENA) };
        }
    }
}
