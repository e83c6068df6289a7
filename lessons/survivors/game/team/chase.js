import { distance2 } from "../point.js";

// The hero that an enemy or a gem goes to. The first wins a tie.
export function chaseTarget(from, heroes) {
  let best = heroes[0];
  for (const hero of heroes) {
    if (distance2(from, hero) < distance2(from, best)) best = hero;
  }
  return best;
}
