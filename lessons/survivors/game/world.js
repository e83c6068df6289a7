// The shared run, and the order of a tick. `rules` is `solo`, `team`, or any mixture of the two.

import { Rng } from "../../snake/game/kit.js";
import { fireWeapons, moveProjectiles } from "./combat.js";
import { MAX_HEROES, RATE, RUN_LENGTH } from "./content.js";
import { createHero, heal, isCoop, playing, stats, walk } from "./hero.js";
import { buryEnemies, moveEnemies, moveGems, spawnWave, touchHeroes } from "./horde.js";
import { levelUp, takeUpgrade } from "./offer.js";
import { isPaused, summaries } from "./report.js";

/** A run for these heroes, in player order. */
export function newWorld(rules, heroIds, seed = 0) {
  if (heroIds.length < 1 || heroIds.length > MAX_HEROES) {
    throw new Error(`a run has 1 to ${MAX_HEROES} heroes`);
  }
  // #region create
  return {
    heroes: heroIds.map(createHero),
    tick: 0, // ticks so far
    clock: 0, // ticks in which time passed
    outcome: null, // or "lost", or "won"
    kills: 0, level: 1, xp: 0,
    enemies: [], projectiles: [], gems: [],
    rng: new Rng(seed),
    spawnCursor: 0, // who gets the next enemy
    offerSeq: 0, // the number of the latest offer
    events: [], // news for the screen
    rules,
  };
  // #endregion
}

/** A lone player's input, as `step` takes it. */
// #region solo
export const soloInput = (input) =>
  ({ players: [input] });
// #endregion

/** Runs one tick. A missing input presses nothing. */
export function step(world, input = {}) {
  const { players = [], leaving = [] } = input;
  if (world.outcome) return;
  world.tick++;
  for (const hero of world.heroes) {
    if (leaving.includes(hero.slot)) leave(world, hero);
  }
  for (const hero of world.heroes) obey(world, hero, world.rules.inputFor(hero, players));
  if (world.rules.isFrozen(world.heroes) || isPaused(world)) return;
  advance(world, players);
}

function leave(world, hero) {
  if (hero.status === "left") return;
  hero.status = "left";
  hero.offer = [];
  world.events.push({ type: "left", slot: hero.slot });
}

/** The parts of an input that count even while time stands still. */
function obey(world, hero, input) {
  const { rules, offerSeq } = world;
  const upgrade = rules.upgradeFor(input.pick, offerSeq, hero.offer);
  if (upgrade) takeUpgrade(world, hero, upgrade);
  hero.paused = isCoop(world) && rules.holdsPause(hero, input);
}

/** A sixtieth of a second passes. */
// #region advance
function advance(world, players) {
  world.clock++;
  walkHeroes(world, players);
  spawnWave(world); // new enemies appear
  moveEnemies(world);
  touchHeroes(world); // enemies bite
  fireWeapons(world);
  moveProjectiles(world); // shots fly and hit
  buryEnemies(world); // the dead leave gems
  moveGems(world);
  tendHeroes(world); // heal, or go down
  world.rules.houseRule(world);
  conclude(world); // the end, or a new level
}
// #endregion

function walkHeroes(world, players) {
  for (const hero of playing(world)) walk(hero, world.rules.inputFor(hero, players).mask ?? 0);
}

/** The down check and regeneration. A hero at 0 HP does not regenerate. */
function tendHeroes(world) {
  for (const hero of playing(world)) {
    if (hero.hp === 0) {
      hero.status = "down";
      world.events.push({ type: "down", slot: hero.slot });
    } else if (world.clock % RATE === 0) {
      heal(hero, stats(hero).regen);
    }
  }
}

/** Ends the run, or else looks for a new level. */
function conclude(world) {
  const outcome = world.rules.outcomeOf(world.heroes, world.clock >= RUN_LENGTH);
  if (!outcome) return levelUp(world);
  world.outcome = outcome;
  world.events.push({ type: "runEnded", outcome, summaries: summaries(world) });
}
