// Sets a scene, so that a rule can be shown without the wait for it.

import { byId, ENEMIES } from "./content.js";
import { newWorld } from "./world.js";

/** A run under those rules that starts at that clock, with that XP, that HP by slot, and those enemies and gems. */
export function stageWith(rules, { heroIds, seed, clock = 0, xp = 0, hp = [], enemies = [], gems = [] }) {
  const world = newWorld(rules, heroIds, seed);
  for (const hero of world.heroes) hero.hp = hp[hero.slot] ?? hero.hp;
  for (const { id, x, y } of enemies) {
    const kind = byId(ENEMIES, id);
    world.enemies.push({ kind, x, y, hp: kind.hp });
  }
  return Object.assign(world, { clock, xp, gems: gems.map((gem) => ({ ...gem })) });
}

/** The same input for that many ticks. */
export const hold = (ticks, input = {}) => Array(ticks).fill(input);
