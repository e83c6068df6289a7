// Enemies from spawn to death, and the gems that they leave.

import {
  ENEMIES, GEM_SPEED, HERO_RADIUS, MAX_ENEMIES, MAX_GEMS, RING, SHIELD, WAVE_LENGTH, WAVES,
} from "./content.js";
import { playing, stats } from "./hero.js";
import { around, between, div, isWithin, move, scaled } from "./point.js";

/** Whether an enemy overlaps a circle. */
export const touches = (enemy, centre, radius) =>
  isWithin(enemy.kind.radius + radius, enemy, centre);

/** Spawns one enemy for each playing hero, when the wave calls for it. */
export function spawnWave(world) {
  const wave = WAVES[div(world.clock, WAVE_LENGTH)] ?? WAVES.at(-1);
  if (world.clock % wave.every !== 0) return;
  for (const _ of playing(world)) spawn(world, wave);
}

function spawn(world, wave) {
  if (world.enemies.length === MAX_ENEMIES) return;
  const hero = world.rules.spawnTarget(world);
  const kind = ENEMIES[world.rng.pick(wave.kinds)];
  const way = around(world.rng.below(256));
  const { x, y } = scaled(way, RING);
  const hp = div(kind.hp * wave.health, 100);
  world.enemies.push({
    kind, hp, x: hero.x + x, y: hero.y + y,
  });
}

/**
 * Each enemy chases a hero, then gives way to the last one that stopped in its patch
 * of 16 by 16 pixels. One neighbour is enough to spread a crowd.
 */
export function moveEnemies(world) {
  const heroes = playing(world);
  if (heroes.length === 0) return;
  const patches = new Map();
  for (const enemy of world.enemies) {
    const { speed, radius } = enemy.kind;
    const hero = world.rules.chaseTarget(enemy, heroes);
    move(enemy, scaled(between(enemy, hero), speed));
    const patch = ((enemy.y >> 12) & 63) * 64 + ((enemy.x >> 12) & 63);
    const other = patches.get(patch);
    if (other && touches(other, enemy, radius)) {
      move(enemy, scaled(between(other, enemy), speed));
    }
    patches.set(patch, enemy);
  }
}

/** A hero with no shield takes the blow of the strongest enemy that touches it. */
export function touchHeroes(world) {
  for (const hero of playing(world)) {
    hero.shield = Math.max(hero.shield - 1, 0);
    if (hero.shield > 0) continue;
    const touching = world.enemies.filter((enemy) => touches(enemy, hero, HERO_RADIUS));
    if (touching.length === 0) continue;
    const damage = Math.max(...touching.map((enemy) => enemy.kind.damage));
    hero.hp = Math.max(hero.hp - damage, 0);
    hero.shield = SHIELD;
    world.events.push({ type: "hurt", slot: hero.slot, damage });
  }
}

/** Turns the dead into gems. With the pool full, the newest gem takes the XP, so none is lost. */
export function buryEnemies(world) {
  for (const { kind, x, y, hp } of world.enemies) {
    if (hp > 0) continue;
    world.kills++;
    if (world.gems.length === MAX_GEMS) world.gems.at(-1).value += kind.xp;
    else world.gems.push({ x, y, value: kind.xp });
  }
  world.enemies = world.enemies.filter((enemy) => enemy.hp > 0);
}

/** A gem flies to its hero once it is in reach of that hero's magnet. */
export function moveGems(world) {
  const heroes = playing(world);
  if (heroes.length === 0) return;
  world.gems = world.gems.filter((gem) => {
    const hero = world.rules.chaseTarget(gem, heroes);
    if (!isWithin(stats(hero).magnet, gem, hero)) return true;
    move(gem, scaled(between(gem, hero), GEM_SPEED));
    if (!isWithin(HERO_RADIUS, gem, hero)) return true;
    world.rules.collect(world, hero, gem);
    return false; // collected
  });
}
