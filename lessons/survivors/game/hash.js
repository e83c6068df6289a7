// The state hash.

import { hashNumbers } from "../../snake/game/kit.js";
import { ENEMIES, HEROES, PASSIVES, WEAPONS } from "./content.js";
import { isCoop } from "./hero.js";

// A word goes into the hash as its place in one of these lists.
const OUTCOMES = [null, "lost", "won"];
const STATUSES = ["playing", "down", "left"];
const UPGRADES = [...WEAPONS.map((kind) => kind.id), ...PASSIVES, "heal"];

/** A list's length, then each item's numbers. */
const list = (items, numbers) => [items.length, ...items.flatMap(numbers)];

const heroNumbers = (hero) => [
  HEROES.indexOf(hero.kind), STATUSES.indexOf(hero.status),
  hero.x, hero.y, hero.facing.x, hero.facing.y, hero.hp, hero.shield,
  ...PASSIVES.map((id) => hero.passives[id]),
  ...list(hero.weapons, ({ kind, level, cooldown }) => [WEAPONS.indexOf(kind), level, cooldown]),
];
const offerNumbers = (hero) => [hero.paused, ...list(hero.offer, (id) => UPGRADES.indexOf(id))];
const enemyNumbers = ({ kind, x, y, hp }) => [ENEMIES.indexOf(kind), x, y, hp];
const shotNumbers = ({ weapon, x, y, velocity, radius, damage, life, hits, rest }) =>
  [weapon, x, y, velocity.x, velocity.y, radius, damage, life, hits, rest];
const gemNumbers = ({ x, y, value }) => [x, y, value];

/** The hash of the run. What only co-op needs comes last, and only in co-op. */
// #region hash
export function hash(world) {
  const [first, ...others] = world.heroes;
  const numbers = [
    world.clock, OUTCOMES.indexOf(world.outcome),
    world.rng.state, world.kills,
    ...heroNumbers(first), world.level, world.xp,
    ...list(world.enemies, enemyNumbers),
    ...list(world.projectiles, shotNumbers),
    ...list(world.gems, gemNumbers),
  ];
  if (isCoop(world)) {
    numbers.push(
      world.offerSeq, world.spawnCursor,
      ...others.flatMap(heroNumbers),
      ...world.heroes.flatMap(offerNumbers),
    );
  }
  return hashNumbers(numbers);
}
// #endregion
