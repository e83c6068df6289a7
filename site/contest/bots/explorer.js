// Draws a map as it goes, and always heads for the nearest cell that it has not tried.

// The bot starts in the middle of a map that is twice as wide as the field, so every start fits.
const WIDTH = 201;
const STEPS = { up: -WIDTH, right: 1, down: WIDTH, left: -1 };
const DIRECTIONS = Object.keys(STEPS);
const [UNKNOWN, MINE, BLOCKED] = [0, 1, 2];

const map = new Uint8Array(WIDTH * WIDTH);
let here = 100 * WIDTH + 100;
let direction;
let route = [];
map[here] = MINE;

// #region search
// The shortest way over its own fields to a cell that it has not tried, last step first.
function search() {
  const cameBy = new Map([[here, null]]);
  for (const cell of cameBy.keys()) {
    for (const way of DIRECTIONS) {
      const next = cell + STEPS[way];
      if (map[next] === MINE && !cameBy.has(next)) cameBy.set(next, way);
      if (map[next] !== UNKNOWN) continue;
      const steps = [way];
      for (let at = cell; at !== here; at -= STEPS[cameBy.get(at)]) steps.push(cameBy.get(at));
      return steps;
    }
  }
  // It is walled in and has taken all there is, so it need not search again.
  return new Array(10000).fill("up");
}
// #endregion

self.onmessage = ({ data }) => {
  if (direction) map[here + STEPS[direction]] = data.done ? MINE : BLOCKED;
  if (data.done) here += STEPS[direction];
  if (route.length === 0) route = search();
  direction = route.pop();
  postMessage({ id: data.id, direction });
};
