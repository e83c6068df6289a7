import { DIRS, moved } from "./kit.js";

// How many cells can be reached from the start, itself included.
export function flood(arena) {
  const wet = new Set();
  const open = [arena.start];
  while (open.length > 0) {
    const cell = open.pop();
    if (!arena.isFloor(cell) || wet.has(arena.index(cell))) continue;
    wet.add(arena.index(cell));
    for (const dir of DIRS) open.push(moved(cell, dir));
  }
  return wet.size;
}
