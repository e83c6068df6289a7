// Level-ups, offers and picks. An upgrade is the id of a weapon or a passive, or "heal".

import { byId, HEAL, MAX_WEAPONS, PASSIVE_LEVELS, PASSIVES, WEAPON_LEVELS, WEAPONS } from "./content.js";
import { heal, newWeapon, stats } from "./hero.js";

/** The XP that takes the team from a level to the next. */
export function xpNeeded(level) {
  let xp = 5;
  for (let n = 1; n < level; n++) xp *= 1.25;
  return Math.ceil(xp);
}

export const hasOffer = (hero) => hero.offer.length > 0;

const weaponOf = (hero, id) => hero.weapons.find((weapon) => weapon.kind.id === id);

/** How many times a hero has taken an upgrade. */
export const levelOf = (hero, id) => weaponOf(hero, id)?.level ?? hero.passives[id] ?? 0;

/** The upgrades that a hero could still take. */
function candidates(hero) {
  const hasRoom = hero.weapons.length < MAX_WEAPONS;
  const weapons = WEAPONS.map((kind) => kind.id)
    .filter((id) => (weaponOf(hero, id) ? levelOf(hero, id) < WEAPON_LEVELS : hasRoom));
  return [...weapons, ...PASSIVES.filter((id) => levelOf(hero, id) < PASSIVE_LEVELS)];
}

/** Up to three different upgrades, or the heal when none is left. */
export function deal(hero, rng) {
  const deck = candidates(hero);
  if (deck.length === 0) return ["heal"];
  return deck.slice(0, 3).map(() => rng.take(deck));
}

/** Takes one level if the XP covers it. Further levels wait in the XP for the next tick in which time passes. */
export function levelUp(world) {
  if (world.xp < xpNeeded(world.level)) return;
  world.xp -= xpNeeded(world.level);
  world.level++;
  world.offerSeq++;
  world.rules.openOffers(world.heroes, (hero) => deal(hero, world.rng));
  for (const { slot, offer } of world.heroes.filter(hasOffer)) {
    world.events.push({ type: "levelUp", slot, offer: world.offerSeq, choices: [...offer] });
  }
}

/** Gives a hero an upgrade, and closes its offer. */
export function takeUpgrade(world, hero, upgrade) {
  hero.offer = [];
  apply(hero, upgrade);
  world.events.push({ type: "picked", slot: hero.slot, upgrade });
}

/** Takes a choice from a hero's open offer, at once. With no such choice it does nothing. */
export function chooseUpgrade(world, slot, index) {
  const hero = world.heroes[slot];
  if (index in hero.offer) takeUpgrade(world, hero, hero.offer[index]);
}

function apply(hero, id) {
  const { maxHp } = stats(hero);
  if (id === "heal") heal(hero, HEAL);
  else if (PASSIVES.includes(id)) hero.passives[id]++;
  else if (weaponOf(hero, id)) weaponOf(hero, id).level++;
  else hero.weapons.push(newWeapon(byId(WEAPONS, id)));
  // A bigger heart comes filled.
  heal(hero, stats(hero).maxHp - maxHp);
}
