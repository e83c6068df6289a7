// The shared run, and the order of a step.

import { Rng } from "../../snake/game/kit.js";
import { fireWeapons, moveProjectiles } from "./combat.js";
import { MAX_HEROES, RATE, RUN_LENGTH } from "./content.js";
import { createHero, heal, isCoop, isPlaying, playing, stats, walk } from "./hero.js";
import { buryEnemies, moveEnemies, moveGems, spawnWave, touchHeroes } from "./horde.js";
import { chooseUpgrade, levelUp } from "./offer.js";
import { isFrozen, isPaused, summaries } from "./report.js";

/** A run for these heroes, in player order. */
export function createWorld(heroIds, seed = 0) {
  if (heroIds.length < 1 || heroIds.length > MAX_HEROES) {
    throw new Error(`a run has 1 to ${MAX_HEROES} heroes`);
  }
  // #region create
  return {
    heroes: heroIds.map(createHero),
    tick: 0, // steps taken
    clock: 0, // steps in which time passed
    outcome: null, // or "lost", or "won"
    kills: 0, level: 1, xp: 0,
    enemies: [], projectiles: [], gems: [],
    rng: new Rng(seed),
    spawnCursor: 0, // who gets the next enemy
    offerSeq: 0, // the number of the latest offer
    events: [], // news for the screen
  };
  // #endregion
}

/** A lone player's input, as a step's. */
// #region solo
export const soloInput = (input) =>
  ({ players: [input] });
// #endregion

/** Runs one step. A missing input is neutral. */
// #region step
export function step(world, input = {}) {
  const { players = [], leaving = [] } = input;
  if (world.outcome) return;
  world.tick++;
  for (const hero of world.heroes) {
    if (leaving.includes(hero.slot)) {
      leave(world, hero);
    }
  }
  for (const hero of world.heroes) {
    obey(world, hero, players[hero.slot] ?? {});
  }
  if (isFrozen(world) || isPaused(world)) return;
  advance(world, players);
}
// #endregion

function leave(world, hero) {
  if (hero.status === "left") return;
  hero.status = "left";
  hero.offer = [];
  world.events.push({ type: "left", slot: hero.slot });
}

/** The parts of an input that count even while time stands still. */
// #region obey
function obey(world, hero, input) {
  const { pick, paused = false } = input;
  if (pick?.offer === world.offerSeq) {
    chooseUpgrade(world, hero.slot, pick.index);
  }
  hero.paused =
    paused && isPlaying(hero) && isCoop(world);
}
// #endregion

/** A sixtieth of a second passes. */
// #region advance
function advance(world, players) {
  world.clock++;
  for (const hero of playing(world)) {
    walk(hero, players[hero.slot]?.mask ?? 0);
  }
  spawnWave(world);
  moveEnemies(world);
  touchHeroes(world);
  fireWeapons(world);
  moveProjectiles(world);
  buryEnemies(world);
  moveGems(world);
  tendHeroes(world);
  conclude(world);
}
// #endregion

/** The down check and regeneration. A hero at 0 HP is past mending. */
// #region tend
function tendHeroes(world) {
  for (const hero of playing(world)) {
    if (hero.hp === 0) {
      hero.status = "down";
      world.events.push({
        type: "down", slot: hero.slot,
      });
    } else if (world.clock % RATE === 0) {
      heal(hero, stats(hero).regen);
    }
  }
}
// #endregion

/** Lost, won or a new offer, in that order of precedence. */
// #region conclude
function conclude(world) {
  if (playing(world).length === 0) {
    end(world, "lost");
  } else if (world.clock >= RUN_LENGTH) {
    end(world, "won");
  } else {
    levelUp(world);
  }
}
// #endregion

function end(world, outcome) {
  world.outcome = outcome;
  world.events.push({ type: "runEnded", outcome, summaries: summaries(world) });
}
