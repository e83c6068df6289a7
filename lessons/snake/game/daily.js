// The daily challenge: one seed and one arena for everyone who plays that day.

import { Arena } from "./arena.js";
import { distance, hashText, Rng } from "./kit.js";
import { CLEARANCE } from "./snake.js";
import { addWalls } from "./walls.js";

/** The arena before the day's walls. */
export const COURTYARD = `
................
................
..xxx......xxx..
..x..........x..
..x..........x..
................
................
................
....p...........
................
................
................
..x..........x..
..x..........x..
..xxx......xxx..
................
................`;

/** The seed and the map for a date written as YYYY-MM-DD. */
export function daily(date, map) {
  const seed = (hashText(date) ^ 0x1234abcd) >>> 0;
  const rng = new Rng(seed);
  const arena = new Arena({ map });
  const far = (cell) => distance(cell, arena.start) > CLEARANCE;
  const candidates = arena.free().filter(far);
  addWalls(arena, rng, candidates);
  return { seed, map: arena.map };
}
