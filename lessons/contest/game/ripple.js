// Breadth-first search on a small map, for the course's pictures of it.
// `@` is the bot, `o` one of its fields, `#` a blocked cell and `?` an unknown one.

export const WIDTH = 9;
export const EXAMPLE = ["#########", "#ooo#?oo#", "#o@o##oo#", "#ooooooo#", "#######?#"].join("");
export const STEPS = { up: -WIDTH, right: 1, down: WIDTH, left: -1 };

// Each cell that the search reaches, in order, with its distance and the direction that led to it.
export function ripple(map) {
  const reached = new Map([[map.indexOf("@"), { distance: 0 }]]);
  for (const [cell, { distance }] of reached) {
    if (map[cell] === "?") continue;
    for (const [way, step] of Object.entries(STEPS)) {
      const next = cell + step;
      if (map[next] !== "#" && !reached.has(next)) reached.set(next, { distance: distance + 1, way });
    }
  }
  return reached;
}
