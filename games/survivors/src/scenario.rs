//! What a lesson may say about a run.

use kit::within;
use serde::{Deserialize, Serialize};

use crate::{
    Enemy, Gem, PX, Point, StepInput, World,
    content::{ENEMIES, MAX_ENEMIES, MAX_GEMS, RUN_LENGTH},
};

/// How a run is set up, and what is done in it. A staged start shows a rule without the wait for it.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
pub struct Scenario {
    pub hero_ids: Vec<String>,
    pub seed: u32,
    pub clock: u32,
    pub xp: u32,
    /// The HP to start with, by slot.
    pub hp: Vec<i32>,
    pub enemies: Vec<StagedEnemy>,
    pub gems: Vec<StagedGem>,
    pub inputs: Vec<StepInput>,
    pub every: Option<usize>,
    /// Leaves the lists of enemies, projectiles and gems out of the frames.
    pub brief: bool,
    pub local_hero: Option<usize>,
}

/// An enemy that is there from the start.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct StagedEnemy {
    pub id: String,
    pub x: i32,
    pub y: i32,
}

/// A gem that is there from the start.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct StagedGem {
    pub x: i32,
    pub y: i32,
    pub value: u32,
}

/// Refuses a point so far out that its squared distances could lose precision.
pub fn point(x: i32, y: i32) -> Result<Point, String> {
    let limit = 4096 * PX;
    Ok(Point { x: within("x", x, -limit..=limit)?, y: within("y", y, -limit..=limit)? })
}

impl Scenario {
    /// The run before its first input.
    pub fn world(&self) -> Result<World, String> {
        let mut world = World::new(&self.hero_ids, self.seed)?;
        self.check_slots(self.hero_ids.len())?;
        world.clock = within("clock", self.clock, 0..=RUN_LENGTH - 1)?;
        world.xp = within("xp", self.xp, 0..=100_000)?;
        for (hero, &hp) in world.heroes.iter_mut().zip(&self.hp) {
            hero.hp = within("hp", hp, 1..=hero.hp)?;
        }
        within("the number of enemies", self.enemies.len(), 0..=MAX_ENEMIES)?;
        for &StagedEnemy { ref id, x, y } in &self.enemies {
            let kind = kit::find("enemy", &ENEMIES.map(|kind| kind.id), id)?;
            world.enemies.push(Enemy { kind, at: point(x, y)?, hp: ENEMIES[kind].hp });
        }
        within("the number of gems", self.gems.len(), 0..=MAX_GEMS)?;
        for &StagedGem { x, y, value } in &self.gems {
            world.gems.push(Gem { at: point(x, y)?, value: within("a gem's value", value, 0..=100)? });
        }
        Ok(world)
    }

    /// Refuses what is said of a slot that a run of that many heroes lacks.
    pub fn check_slots(&self, heroes: usize) -> Result<(), String> {
        within("the length of hp", self.hp.len(), 0..=heroes)?;
        within("localHero", self.local_hero.unwrap_or(0), 0..=heroes - 1)?;
        match self.inputs.iter().position(|input| !input.fits(heroes)) {
            Some(index) => Err(format!("inputs[{index}] is for a slot past the last, {}", heroes - 1)),
            None => Ok(()),
        }
    }
}
