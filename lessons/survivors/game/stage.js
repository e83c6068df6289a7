// Sets a scene, so that a rule can be shown without the wait for it.

import { byId, ENEMIES } from "./content.js";
import { createWorld } from "./world.js";

/** A run that starts at that clock, with that XP, that HP by slot, and those enemies and gems. */
export function stage({ heroIds, seed, clock = 0, xp = 0, hp = [], enemies = [], gems = [] }) {
  const world = createWorld(heroIds, seed);
  for (const hero of world.heroes) hero.hp = hp[hero.slot] ?? hero.hp;
  for (const { id, x, y } of enemies) {
    const kind = byId(ENEMIES, id);
    world.enemies.push({ kind, x, y, hp: kind.hp });
  }
  return Object.assign(world, { clock, xp, gems: gems.map((gem) => ({ ...gem })) });
}

/** The same input for that many steps. */
export const hold = (steps, input = {}) => Array(steps).fill(input);
