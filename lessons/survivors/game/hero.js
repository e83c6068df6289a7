// What each player owns.

import { DOWN, LEFT, RIGHT, UP } from "../../snake/game/kit.js";
import { ARENA, byId, HEROES, PX, WEAPONS } from "./content.js";
import { scaled } from "./point.js";

/** A weapon at level 1, ready to fire. */
export const newWeapon = (kind) => ({ kind, level: 1, cooldown: 0 });

/** A fresh hero. The slots stand in a row from the origin. */
// #region create
export function createHero(id, slot) {
  const kind = byId(HEROES, id);
  return {
    slot,
    kind,
    status: "playing", // or "down", or "left"
    x: slot * 24 * PX,
    y: 0,
    facing: { x: 1, y: 0 },
    hp: kind.hp,
    shield: 0, // ticks until it can be hurt again
    weapons: [newWeapon(WEAPONS[kind.weapon])],
    passives: {
      might: 0, haste: 0, boots: 0,
      magnet: 0, heart: 0, mend: 0,
    },
    offer: [], // upgrades to pick from
    paused: false,
  };
}
// #endregion

export const isPlaying = (hero) => hero.status === "playing";

/** The heroes who take part in the fight. Every part of a tick gets its heroes here. */
export const playing = (world) => world.rules.playing(world.heroes);

/** Whether the run was started for more than one hero. */
export const isCoop = (world) => world.heroes.length > 1;

/** What a hero's kind and passives add up to. Damage and cooldown are percentages. */
export const stats = ({ kind, passives }) => ({
  damage: 100 + 20 * passives.might,
  cooldown: 100 - 12 * passives.haste,
  speed: kind.speed + 32 * passives.boots,
  magnet: (40 + 24 * passives.magnet) * PX,
  maxHp: kind.hp + 25 * passives.heart,
  regen: passives.mend,
});

/** Restores HP, up to the most that the hero can have. */
export function heal(hero, hp) {
  hero.hp = Math.min(hero.hp + hp, stats(hero).maxHp);
}

/** Walks for one tick. Opposite buttons cancel out. */
export function walk(hero, mask) {
  const held = (button) => (mask & button ? 1 : 0);
  const way = { x: held(RIGHT) - held(LEFT), y: held(DOWN) - held(UP) };
  if (way.x === 0 && way.y === 0) return;
  hero.facing = way;
  // Single units are too coarse for `scaled` to measure a diagonal.
  const stride = scaled(scaled(way, PX), stats(hero).speed);
  const fenced = (n) => Math.max(-ARENA, Math.min(n, ARENA));
  hero.x = fenced(hero.x + stride.x);
  hero.y = fenced(hero.y + stride.y);
}
