//! Weapons and their projectiles.

use crate::{
    PX, Point, Weapon, World,
    buckets::Buckets,
    content::{Aim, MAX_PROJECTILES, MAX_WEAPONS, REST, SIGHT, WEAPONS},
};

/// A shot. It carries all that it needs, so it outlasts its hero and ignores later upgrades.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Projectile {
    /// `slot * MAX_WEAPONS + index`, for the view's colours.
    pub weapon: usize,
    pub at: Point,
    pub velocity: Point,
    pub radius: i32,
    pub damage: i32,
    /// Steps left.
    pub life: i32,
    /// Strikes left.
    pub hits: usize,
    /// Steps until it can strike again.
    pub rest: i32,
}

impl World {
    /// Fires each weapon that is ready. One that needs a target waits for it.
    pub(crate) fn fire_weapons(&mut self) {
        for (slot, _) in self.playing() {
            for index in 0..self.heroes[slot].weapons.len() {
                let Weapon { kind, mut cooldown, .. } = self.heroes[slot].weapons[index];
                cooldown = (cooldown - 1).max(0);
                if cooldown == 0 && self.fire(slot, index).is_some() {
                    cooldown = WEAPONS[kind].cooldown * self.heroes[slot].stats().cooldown / 100;
                }
                self.heroes[slot].weapons[index].cooldown = cooldown;
            }
        }
    }

    /// Fires a volley, or as much of it as the pool has room for. Gives nothing if it lacks a target.
    fn fire(&mut self, slot: usize, index: usize) -> Option<()> {
        let hero = &self.heroes[slot];
        let Weapon { kind, level, .. } = hero.weapons[index];
        let kind = &WEAPONS[kind];
        let in_sight = self.enemies.iter().map(|enemy| enemy.at).filter(|&at| at.is_within(SIGHT, hero.at));
        let targets: Vec<_> = in_sight.collect();
        let ahead = match kind.aim {
            Aim::Facing | Aim::Around => hero.facing,
            Aim::Nearest | Aim::Random => hero.at.nearest(targets.iter().map(|&at| ((), at)))?.1 - hero.at,
        };
        let count = kind.count + kind.extra * (level - 1);
        for shot in (0..count).take(MAX_PROJECTILES - self.projectiles.len()) {
            let (at, way) = match kind.aim {
                Aim::Nearest | Aim::Facing => (hero.at, fan(ahead, 2 * shot + 1 - count)),
                Aim::Around => (hero.at, Point::around((shot * 256 / count) as usize)),
                Aim::Random => (self.rng.pick(&targets)?, Point::default()),
            };
            self.projectiles.push(Projectile {
                weapon: slot * MAX_WEAPONS + index,
                at,
                velocity: way.scaled(kind.speed),
                radius: kind.radius * (5 + level) / 6,
                damage: kind.damage * (2 + level) * hero.stats().damage / 300,
                life: kind.life,
                hits: kind.hits,
                rest: 0,
            });
        }
        Some(())
    }

    /// Each projectile moves, then strikes the living enemies that it touches, oldest first.
    pub(crate) fn move_projectiles(&mut self) {
        let (buckets, mut struck) = (Buckets::new(&self.enemies), Vec::new());
        self.projectiles.retain_mut(|shot| {
            shot.at = shot.at + shot.velocity;
            shot.life -= 1;
            shot.rest = (shot.rest - 1).max(0);
            if shot.rest == 0 {
                buckets.near(shot.at, shot.radius, |index| {
                    let enemy = &self.enemies[index];
                    if enemy.hp > 0 && enemy.touches(shot.at, shot.radius) {
                        struck.push(index);
                    }
                });
                struck.sort_unstable();
                for index in struck.drain(..).take(shot.hits) {
                    self.enemies[index].hp -= shot.damage;
                    shot.hits -= 1;
                    shot.rest = REST;
                }
            }
            shot.life > 0 && shot.hits > 0
        });
    }
}

/// A direction turned by that many twentieths to the side.
fn fan(ahead: Point, side: i32) -> Point {
    let Point { x, y } = ahead.scaled(PX);
    Point { x: 20 * x - side * y, y: 20 * y + side * x }
}
