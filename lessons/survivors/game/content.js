// The heroes, weapons, enemies and waves, as data. Lengths are in units and times in ticks.

/** Units in a pixel. */
export const PX = 256;
/** Ticks in a second. */
export const RATE = 60;
/** The clock at which the run is won. */
export const RUN_LENGTH = 300 * RATE;
export const WAVE_LENGTH = 30 * RATE;

export const MAX_HEROES = 4, MAX_WEAPONS = 4;
export const MAX_ENEMIES = 800, MAX_PROJECTILES = 512, MAX_GEMS = 1024;
/** The top levels. */
export const WEAPON_LEVELS = 4, PASSIVE_LEVELS = 3;

/** How far from the origin a hero may go, on each axis. */
export const ARENA = 600 * PX;
/** How far from its hero an enemy spawns. */
export const RING = 280 * PX;
/** How far a weapon looks for a target. */
export const SIGHT = 160 * PX;
export const HERO_RADIUS = 6 * PX;
/** How long a hero cannot be hurt again, and a projectile cannot strike again. */
export const SHIELD = 30, REST = 8;
export const GEM_SPEED = 4 * PX;
/** What the heal restores. */
export const HEAL = 40;

/** `weapon` is an index into `WEAPONS`. */
export const HEROES = [
  { id: "mage", hp: 90, speed: 320, weapon: 0 },
  { id: "ranger", hp: 100, speed: 360, weapon: 1 },
  { id: "cleric", hp: 110, speed: 320, weapon: 2 },
  { id: "knight", hp: 140, speed: 300, weapon: 3 },
];

/** At level 1. Each further level adds `extra` shots, and `hits` strikes use a shot up. */
export const WEAPONS = [
  { id: "wand", aim: "nearest", cooldown: 40, damage: 10, count: 1, extra: 1, speed: 4 * PX, radius: 4 * PX, life: 50, hits: 1 },
  { id: "knives", aim: "facing", cooldown: 30, damage: 8, count: 2, extra: 1, speed: 6 * PX, radius: 4 * PX, life: 30, hits: 2 },
  { id: "nova", aim: "around", cooldown: 90, damage: 9, count: 8, extra: 2, speed: 2 * PX, radius: 6 * PX, life: 50, hits: 2 },
  { id: "aura", aim: "around", cooldown: 40, damage: 6, count: 1, extra: 0, speed: 0, radius: 36 * PX, life: 8, hits: 24 },
  { id: "storm", aim: "random", cooldown: 100, damage: 18, count: 1, extra: 1, speed: 0, radius: 14 * PX, life: 8, hits: 5 },
];

export const PASSIVES = ["might", "haste", "boots", "magnet", "heart", "mend"];

export const ENEMIES = [
  { id: "bat", hp: 6, speed: 200, damage: 5, radius: 5 * PX, xp: 1 },
  { id: "zombie", hp: 18, speed: 130, damage: 9, radius: 7 * PX, xp: 2 },
  { id: "wolf", hp: 14, speed: 290, damage: 7, radius: 6 * PX, xp: 2 },
  { id: "ogre", hp: 90, speed: 150, damage: 20, radius: 12 * PX, xp: 8 },
  { id: "wraith", hp: 40, speed: 250, damage: 14, radius: 7 * PX, xp: 4 },
];

/** Ticks between spawns, the enemies' HP in percent, and indexes into `ENEMIES` to pick from. */
export const WAVES = [
  { every: 45, health: 100, kinds: [0] },
  { every: 34, health: 100, kinds: [0, 0, 1] },
  { every: 26, health: 100, kinds: [0, 1, 1, 2] },
  { every: 20, health: 110, kinds: [0, 0, 0, 1, 1, 2, 2, 3] },
  { every: 16, health: 120, kinds: [0, 2, 2] },
  { every: 13, health: 140, kinds: [1, 1, 1, 2, 3] },
  { every: 10, health: 160, kinds: [0, 0, 1, 2, 4] },
  { every: 8, health: 190, kinds: [0, 1, 1, 2, 3, 4] },
  { every: 6, health: 220, kinds: [0, 1, 2, 2, 3, 4] },
  { every: 4, health: 260, kinds: [1, 2, 3, 4, 4] },
];

/** The row of a table that has this id. */
export function byId(table, id) {
  const row = table.find((row) => row.id === id);
  if (row) return row;
  throw new Error(`"${id}" is not one of ${table.map((row) => row.id).join(", ")}`);
}
