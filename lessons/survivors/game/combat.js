// Weapons and their projectiles.

import { MAX_PROJECTILES, MAX_WEAPONS, PX, REST, SIGHT } from "./content.js";
import { playing, stats } from "./hero.js";
import { touches } from "./horde.js";
import { nearest } from "./nearest.js";
import { around, between, div, isWithin, move, scaled } from "./point.js";

/** A direction turned to the side, by its shot's place in the volley. */
function fan(ahead, shot, shots) {
  const { x, y } = scaled(ahead, PX);
  const side = 2 * shot + 1 - shots;
  return { x: 20 * x - side * y, y: 20 * y + side * x };
}

/** For each way to aim: where one shot of a volley starts, and the way it goes. */
const AIMS = {
  nearest: ({ hero, targets }, shot, shots) =>
    [hero, fan(between(hero, nearest(hero, targets)), shot, shots)],
  facing: ({ hero }, shot, shots) => [hero, fan(hero.facing, shot, shots)],
  around: ({ hero }, shot, shots) => [hero, around(div(shot * 256, shots))],
  random: ({ rng, targets }) => [rng.pick(targets), { x: 0, y: 0 }],
};

/** Fires each weapon that is ready. One that needs a target waits for it. */
export function fireWeapons(world) {
  for (const hero of playing(world)) {
    for (const weapon of hero.weapons) {
      weapon.cooldown = Math.max(weapon.cooldown - 1, 0);
      if (weapon.cooldown === 0) fire(world, hero, weapon);
    }
  }
}

/** All that a shot keeps of its hero. */
function stamp(hero, weapon) {
  const { kind, level } = weapon;
  const power = (2 + level) * stats(hero).damage;
  const index = hero.weapons.indexOf(weapon);
  return {
    damage: div(kind.damage * power, 300),
    weapon: hero.slot * MAX_WEAPONS + index,
  };
}

/** Fires a volley, or as much of it as the pool has room for. */
function fire({ enemies, projectiles, rng }, hero, weapon) {
  const { kind, level } = weapon;
  const targets = enemies.filter((enemy) => isWithin(SIGHT, enemy, hero));
  if (targets.length === 0 && ["nearest", "random"].includes(kind.aim)) return;
  const shots = kind.count + kind.extra * (level - 1);
  for (let shot = 0; shot < shots && projectiles.length < MAX_PROJECTILES; shot++) {
    const [{ x, y }, way] = AIMS[kind.aim]({ hero, targets, rng }, shot, shots);
    projectiles.push({
      ...stamp(hero, weapon),
      x,
      y,
      velocity: scaled(way, kind.speed),
      radius: div(kind.radius * (5 + level), 6),
      life: kind.life,
      hits: kind.hits,
      rest: 0,
    });
  }
  weapon.cooldown = div(kind.cooldown * stats(hero).cooldown, 100);
}

/** Each projectile moves, then strikes the living enemies that it touches, oldest first. */
export function moveProjectiles(world) {
  for (const shot of world.projectiles) {
    move(shot, shot.velocity);
    shot.life--;
    shot.rest = Math.max(shot.rest - 1, 0);
    if (shot.rest > 0) continue;
    for (const enemy of world.enemies) {
      if (enemy.hp <= 0 || !touches(enemy, shot, shot.radius)) continue;
      enemy.hp -= shot.damage;
      shot.rest = REST;
      if (--shot.hits === 0) break;
    }
  }
  world.projectiles = world.projectiles.filter((shot) => shot.life > 0 && shot.hits > 0);
}
