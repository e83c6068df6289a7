import { DIRS } from "./kit.js";

// The direction of the next step, after this tick's mask.
export function turn(dir, nextDir, mask) {
  for (let bit = 0; bit < DIRS.length; bit++) {
    const way = DIRS[bit];
    const isHeld = mask & (1 << bit);
    const isBack = way.x === -dir.x && way.y === -dir.y;
    if (isHeld && !isBack) return way;
  }
  return nextDir;
}
