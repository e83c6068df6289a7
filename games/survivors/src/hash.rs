//! The state hash.

use kit::Fnv;

use crate::{Enemy, Gem, Hero, Projectile, World};

impl World {
    /// The hash of the run. What only co-op needs comes last, so a one-hero hash never depends on it.
    pub fn hash(&self) -> u32 {
        let mut hash = Fnv::default();
        hash.numbers([
            self.clock,
            self.outcome.map_or(0, |outcome| outcome as u32),
            self.rng.state(),
            self.kills,
        ]);
        add_hero(&mut hash, &self.heroes[0]);
        hash.numbers([self.level, self.xp, self.enemies.len() as u32]);
        for &Enemy { kind, at, hp } in &self.enemies {
            hash.numbers([kind as i32, at.x, at.y, hp]);
        }
        hash.numbers([self.projectiles.len() as u32]);
        for &Projectile { weapon, at, velocity, radius, damage, life, hits, rest } in &self.projectiles {
            hash.numbers([weapon as i32, at.x, at.y, velocity.x, velocity.y]);
            hash.numbers([radius, damage, life, hits as i32, rest]);
        }
        hash.numbers([self.gems.len() as u32]);
        for &Gem { at, value } in &self.gems {
            hash.numbers([at.x, at.y, value as i32]);
        }
        if self.is_coop() {
            hash.numbers([self.offer_seq, self.spawn_cursor as u32]);
            self.heroes[1..].iter().for_each(|hero| add_hero(&mut hash, hero));
            for hero in &self.heroes {
                hash.numbers([hero.paused.into(), hero.offer.len() as u32]);
                hash.numbers(hero.offer.iter().map(|upgrade| upgrade.number() as u32));
            }
        }
        hash.finish()
    }
}

fn add_hero(hash: &mut Fnv, hero: &Hero) {
    let Hero { kind, status, at, facing, hp, shield, .. } = *hero;
    hash.numbers([kind as i32, status as i32, at.x, at.y, facing.x, facing.y, hp, shield]);
    hash.numbers(hero.passives).numbers([hero.weapons.len() as u32]);
    hash.numbers(hero.weapons.iter().flat_map(|weapon| [weapon.kind as i32, weapon.level, weapon.cooldown]));
}
