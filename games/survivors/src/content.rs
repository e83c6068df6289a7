//! The heroes, weapons, enemies and waves, as data. Lengths are in 256ths of a pixel and times in steps.

use serde::Serialize;
use serde_json::{Value, json};

use crate::PX;

/// Steps in a second.
pub const RATE: u32 = 60;
/// The clock at which the run is won.
pub const RUN_LENGTH: u32 = 300 * RATE;
/// How long each wave lasts.
pub const WAVE_LENGTH: u32 = 30 * RATE;
/// The most heroes in a run.
pub const MAX_HEROES: usize = 4;
/// The most weapons that a hero carries.
pub const MAX_WEAPONS: usize = 4;
/// The size of the pool of enemies.
pub const MAX_ENEMIES: usize = 800;
/// The size of the pool of projectiles.
pub const MAX_PROJECTILES: usize = 512;
/// The size of the pool of gems.
pub const MAX_GEMS: usize = 1024;
/// A weapon's top level.
pub const WEAPON_LEVELS: i32 = 4;
/// A passive's top level.
pub const PASSIVE_LEVELS: i32 = 3;
/// How far from the origin a hero may go, on each axis.
pub const ARENA: i32 = 600 * PX;
/// How far from its hero an enemy spawns.
pub const RING: i32 = 280 * PX;
/// How far a weapon looks for a target.
pub const SIGHT: i32 = 160 * PX;
/// The size of a hero.
pub const HERO_RADIUS: i32 = 6 * PX;
/// How long a hero cannot be hurt again.
pub const SHIELD: i32 = 30;
/// How long a projectile that has struck cannot strike again.
pub const REST: i32 = 8;
/// How fast a gem flies.
pub const GEM_SPEED: i32 = 4 * PX;
/// What the heal restores.
pub const HEAL: i32 = 40;

/// A hero that a player can choose.
#[derive(Debug, Serialize)]
pub struct HeroKind {
    pub id: &'static str,
    pub hp: i32,
    pub speed: i32,
    /// The first weapon, as an index into `WEAPONS`.
    pub weapon: usize,
}

/// The heroes.
pub const HEROES: [HeroKind; 4] = [
    HeroKind { id: "mage", hp: 90, speed: 320, weapon: 0 },
    HeroKind { id: "ranger", hp: 100, speed: 360, weapon: 1 },
    HeroKind { id: "cleric", hp: 110, speed: 320, weapon: 2 },
    HeroKind { id: "knight", hp: 140, speed: 300, weapon: 3 },
];

/// Where a weapon's projectiles go.
#[derive(Clone, Copy, Debug, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Aim {
    /// In a fan, at the nearest enemy in sight.
    Nearest,
    /// In a fan, the way that the hero last moved.
    Facing,
    /// Evenly, all around.
    Around,
    /// Each straight onto a random enemy in sight.
    Random,
}

/// A weapon at level 1.
#[derive(Debug, Serialize)]
pub struct WeaponKind {
    pub id: &'static str,
    pub aim: Aim,
    pub cooldown: i32,
    pub damage: i32,
    /// Projectiles in a volley.
    pub count: i32,
    /// More projectiles with each further level.
    pub extra: i32,
    pub speed: i32,
    pub radius: i32,
    pub life: i32,
    /// Strikes that use a projectile up.
    pub hits: usize,
}

/// The weapons.
#[rustfmt::skip]
pub const WEAPONS: [WeaponKind; 5] = [
    WeaponKind { id: "wand", aim: Aim::Nearest, cooldown: 40, damage: 10, count: 1, extra: 1, speed: 4 * PX, radius: 4 * PX, life: 50, hits: 1 },
    WeaponKind { id: "knives", aim: Aim::Facing, cooldown: 30, damage: 8, count: 2, extra: 1, speed: 6 * PX, radius: 4 * PX, life: 30, hits: 2 },
    WeaponKind { id: "nova", aim: Aim::Around, cooldown: 90, damage: 9, count: 8, extra: 2, speed: 2 * PX, radius: 6 * PX, life: 50, hits: 2 },
    WeaponKind { id: "aura", aim: Aim::Around, cooldown: 40, damage: 6, count: 1, extra: 0, speed: 0, radius: 36 * PX, life: 8, hits: 24 },
    WeaponKind { id: "storm", aim: Aim::Random, cooldown: 100, damage: 18, count: 1, extra: 1, speed: 0, radius: 14 * PX, life: 8, hits: 5 },
];

/// The passives, in the order of the stats that they raise.
pub const PASSIVES: [&str; 6] = ["might", "haste", "boots", "magnet", "heart", "mend"];

/// A kind of enemy.
#[derive(Debug, Serialize)]
pub struct EnemyKind {
    pub id: &'static str,
    pub hp: i32,
    pub speed: i32,
    pub damage: i32,
    pub radius: i32,
    pub xp: u32,
}

/// The enemies.
pub const ENEMIES: [EnemyKind; 5] = [
    EnemyKind { id: "bat", hp: 6, speed: 200, damage: 5, radius: 5 * PX, xp: 1 },
    EnemyKind { id: "zombie", hp: 18, speed: 130, damage: 9, radius: 7 * PX, xp: 2 },
    EnemyKind { id: "wolf", hp: 14, speed: 290, damage: 7, radius: 6 * PX, xp: 2 },
    EnemyKind { id: "ogre", hp: 90, speed: 150, damage: 20, radius: 12 * PX, xp: 8 },
    EnemyKind { id: "wraith", hp: 40, speed: 250, damage: 14, radius: 7 * PX, xp: 4 },
];

/// Half a minute of the run.
#[derive(Debug, Serialize)]
pub struct Wave {
    /// Steps between spawns.
    pub every: u32,
    /// The enemies' HP, as a percentage.
    pub health: i32,
    /// What a spawn picks from, as indexes into `ENEMIES`.
    pub kinds: &'static [usize],
}

/// The waves, in order.
pub const WAVES: [Wave; 10] = [
    Wave { every: 45, health: 100, kinds: &[0] },
    Wave { every: 34, health: 100, kinds: &[0, 0, 1] },
    Wave { every: 26, health: 100, kinds: &[0, 1, 1, 2] },
    Wave { every: 20, health: 110, kinds: &[0, 0, 0, 1, 1, 2, 2, 3] },
    Wave { every: 16, health: 120, kinds: &[0, 2, 2] },
    Wave { every: 13, health: 140, kinds: &[1, 1, 1, 2, 3] },
    Wave { every: 10, health: 160, kinds: &[0, 0, 1, 2, 4] },
    Wave { every: 8, health: 190, kinds: &[0, 1, 1, 2, 3, 4] },
    Wave { every: 6, health: 220, kinds: &[0, 1, 2, 2, 3, 4] },
    Wave { every: 4, health: 260, kinds: &[1, 2, 3, 4, 4] },
];

/// All of the content, for lessons to show and for peers to compare.
pub fn json() -> Value {
    json!({
        "px": PX, "rate": RATE, "runLength": RUN_LENGTH, "waveLength": WAVE_LENGTH,
        "maxHeroes": MAX_HEROES, "maxWeapons": MAX_WEAPONS,
        "maxEnemies": MAX_ENEMIES, "maxProjectiles": MAX_PROJECTILES, "maxGems": MAX_GEMS,
        "weaponLevels": WEAPON_LEVELS, "passiveLevels": PASSIVE_LEVELS,
        "arena": ARENA, "ring": RING, "sight": SIGHT, "heroRadius": HERO_RADIUS,
        "shield": SHIELD, "rest": REST, "gemSpeed": GEM_SPEED, "heal": HEAL,
        "heroes": HEROES, "weapons": WEAPONS, "passives": PASSIVES, "enemies": ENEMIES, "waves": WAVES,
    })
}
