// What the screen says.

import { HEAL, RATE } from "../content.js";

export const title = (id) => id[0].toUpperCase() + id.slice(1);

/** A hero by its player's number, since two players may pick the same kind. */
export const nameOf = (slot, heroId) => `P${slot + 1} ${title(heroId)}`;

/** A number of ticks as minutes and seconds. */
export function time(ticks) {
  const seconds = Math.floor(ticks / RATE);
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}

export const BLURBS = {
  wand: "Aims at the nearest enemy",
  knives: "Fly the way you walk",
  nova: "Bursts in every direction",
  aura: "Burns whatever is close",
  storm: "Strikes enemies at random",
  might: "20% more damage",
  haste: "12% less time between shots",
  boots: "Walk faster",
  magnet: "Pull gems from farther away",
  heart: "25 more HP",
  mend: "Regain 1 more HP a second",
  heal: `Regain ${HEAL} HP`,
};
