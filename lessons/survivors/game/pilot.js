// A simple bot, which plays a hero that nobody is steering.

import { DOWN, LEFT, RIGHT, UP } from "../../snake/game/kit.js";
import { PX, RATE } from "./content.js";
import { nearest } from "./nearest.js";
import { between, isWithin, move, scaled } from "./point.js";

/** How near an enemy must be to worry it. */
const WORRY = 34 * PX;

/** Runs from near enemies, and towards a gem or else a fight. It takes a moment over each offer. */
export function pilot(world, slot) {
  const hero = world.heroes[slot];
  const goal = nearest(hero, world.gems) ?? nearest(hero, world.enemies) ?? hero;
  const way = scaled(between(hero, goal), PX);
  for (const enemy of world.enemies) {
    if (isWithin(WORRY, hero, enemy)) move(way, scaled(between(enemy, hero), 2 * PX));
  }
  const { x, y } = scaled(way, 5);
  const mask = (y < -1 ? UP : y > 1 ? DOWN : 0) | (x < -1 ? LEFT : x > 1 ? RIGHT : 0);
  if (hero.offer.length === 0 || world.tick % (2 * RATE) > 0) return { mask };
  const weapon = hero.offer.findIndex((id) => !(id in hero.passives));
  return { mask, pick: { offer: world.offerSeq, index: Math.max(weapon, 0) } };
}
