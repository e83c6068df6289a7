//! Enemies from spawn to death, and the gems that they leave.

use crate::{
    Event, Point, World,
    content::{
        ENEMIES, GEM_SPEED, HERO_RADIUS, MAX_ENEMIES, MAX_GEMS, RING, SHIELD, WAVE_LENGTH, WAVES, Wave,
    },
};

/// One of the horde.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Enemy {
    /// An index into `ENEMIES`.
    pub kind: usize,
    pub at: Point,
    pub hp: i32,
}

impl Enemy {
    /// Whether it overlaps a circle.
    pub fn touches(&self, centre: Point, radius: i32) -> bool {
        self.at.is_within(ENEMIES[self.kind].radius + radius, centre)
    }
}

/// XP that lies on the ground.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Gem {
    pub at: Point,
    pub value: u32,
}

/// The wave at a clock. The last one goes on.
pub fn wave(clock: u32) -> &'static Wave {
    &WAVES[((clock / WAVE_LENGTH) as usize).min(WAVES.len() - 1)]
}

/// The first playing slot from the cursor on, and the cursor after it.
pub fn next_in_turn(cursor: usize, playing: &[bool]) -> Option<(usize, usize)> {
    let slots = playing.len();
    let slot = (cursor..cursor + slots).map(|turn| turn % slots).find(|&slot| playing[slot])?;
    Some((slot, (slot + 1) % slots))
}

impl World {
    /// Spawns one enemy for each playing hero, when the wave calls for it.
    pub(crate) fn spawn_wave(&mut self) {
        let wave = wave(self.clock);
        if self.clock.is_multiple_of(wave.every) {
            let playing: Vec<_> = self.heroes.iter().map(|hero| hero.is_playing()).collect();
            for _ in self.playing() {
                self.spawn(wave, &playing);
            }
        }
    }

    fn spawn(&mut self, wave: &Wave, playing: &[bool]) {
        if self.enemies.len() < MAX_ENEMIES
            && let Some((slot, cursor)) = next_in_turn(self.spawn_cursor, playing)
        {
            self.spawn_cursor = cursor;
            let kind = wave.kinds[self.rng.below(wave.kinds.len())];
            let at = self.heroes[slot].at + Point::around(self.rng.below(256)).scaled(RING);
            self.enemies.push(Enemy { kind, at, hp: ENEMIES[kind].hp * wave.health / 100 });
        }
    }

    /// Each enemy chases its nearest hero, then gives way to the last one that stopped in its patch.
    /// One neighbour is enough to spread a crowd, and keeps the cost linear.
    pub(crate) fn move_enemies(&mut self) {
        let heroes = self.playing();
        let mut patches = [u16::MAX; 64 * 64];
        for index in 0..self.enemies.len() {
            let Enemy { kind, mut at, .. } = self.enemies[index];
            let Some((_, hero)) = at.nearest(heroes.iter().copied()) else { return };
            at = at + (hero - at).scaled(ENEMIES[kind].speed);
            let patch = &mut patches[((at.y >> 12 & 63) * 64 + (at.x >> 12 & 63)) as usize];
            if let Some(other) = self.enemies.get(usize::from(*patch))
                && other.touches(at, ENEMIES[kind].radius)
            {
                at = at + (at - other.at).scaled(ENEMIES[kind].speed);
            }
            *patch = index as u16;
            self.enemies[index].at = at;
        }
    }

    /// A hero with no shield takes the blow of the strongest enemy that touches it.
    pub(crate) fn touch_heroes(&mut self) {
        for (slot, at) in self.playing() {
            let hero = &mut self.heroes[slot];
            hero.shield = (hero.shield - 1).max(0);
            let touching = self.enemies.iter().filter(|enemy| enemy.touches(at, HERO_RADIUS));
            if hero.shield == 0
                && let Some(damage) = touching.map(|enemy| ENEMIES[enemy.kind].damage).max()
            {
                hero.hp = (hero.hp - damage).max(0);
                hero.shield = SHIELD;
                self.events.push(Event::Hurt { slot, damage });
            }
        }
    }

    /// Turns the dead into gems. With the pool full, the newest gem takes the XP, so none is lost.
    pub(crate) fn bury_enemies(&mut self) {
        for Enemy { kind, at, .. } in self.enemies.extract_if(.., |enemy| enemy.hp <= 0) {
            self.kills += 1;
            let value = ENEMIES[kind].xp;
            match self.gems.get_mut(MAX_GEMS - 1) {
                Some(newest) => newest.value += value,
                None => self.gems.push(Gem { at, value }),
            }
        }
    }

    /// A gem flies to its nearest hero once in reach of that hero's magnet, and feeds the team.
    pub(crate) fn move_gems(&mut self) {
        let magnet = |(slot, at): (usize, Point)| (self.heroes[slot].stats().magnet, at);
        let magnets: Vec<_> = self.playing().into_iter().map(magnet).collect();
        self.gems.retain_mut(|gem| {
            let nearest = gem.at.nearest(magnets.iter().copied());
            let Some((_, hero)) = nearest.filter(|&(reach, hero)| gem.at.is_within(reach, hero)) else {
                return true;
            };
            gem.at = gem.at + (hero - gem.at).scaled(GEM_SPEED);
            let collected = gem.at.is_within(HERO_RADIUS, hero);
            if collected {
                self.xp += gem.value;
            }
            !collected
        });
    }
}
