// What a run tells the outside: plain data that shares nothing with its state.

import { RATE } from "./content.js";
import { isCoop, stats } from "./hero.js";
import { hasOffer, xpNeeded } from "./offer.js";
import { div } from "./point.js";

export const isPaused = (world) => world.heroes.some((hero) => hero.paused);

/** The slots that hold the run up, with an open offer or a pause. */
export const waitingFor = (world) =>
  world.heroes.filter((hero) => hasOffer(hero) || hero.paused).map((hero) => hero.slot);

/** One hero's numbers. Weapons and passives are levels by id. */
const heroHud = (hero) => ({
  id: hero.kind.id,
  status: hero.status,
  x: hero.x,
  y: hero.y,
  hp: hero.hp,
  maxHp: stats(hero).maxHp,
  weapons: Object.fromEntries(hero.weapons.map(({ kind, level }) => [kind.id, level])),
  passives: Object.fromEntries(Object.entries(hero.passives).filter(([, level]) => level > 0)),
  offer: [...hero.offer],
  paused: hero.paused,
});

/** The team's numbers, and each hero's by slot. */
export const hud = (world) => ({
  clock: world.clock,
  kills: world.kills,
  level: world.level,
  xp: world.xp,
  xpNeeded: xpNeeded(world.level),
  offerSeq: world.offerSeq,
  frozen: world.rules.isFrozen(world.heroes),
  paused: isPaused(world),
  waitingFor: waitingFor(world),
  heroes: world.heroes.map(heroHud),
});

/** How one player's screen shows the heroes. A lone hero is never greyed. */
export function view(world, localHero = 0) {
  const { x, y } = world.heroes[localHero];
  const isGrey = (hero) =>
    hero.status === "down" && isCoop(world);
  return {
    camera: { x, y },
    greyed: world.heroes.map(isGrey),
  };
}

/** How the run went, for each hero. */
export function summaries({ clock, level, kills, heroes }) {
  return heroes.map((hero) => ({ seconds: div(clock, RATE), level, kills, hero: heroHud(hero) }));
}
