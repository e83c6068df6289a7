// For weapons and bots. It is not in point.js, which is shown above an exercise that it would give away.

import { distance2 } from "./point.js";

/** The nearest of some points, or null if there are none. The first wins a tie. */
export function nearest(from, points) {
  let best = null, least = Infinity;
  for (const point of points) {
    const d2 = distance2(from, point);
    if (d2 < least) {
      best = point;
      least = d2;
    }
  }
  return best;
}
