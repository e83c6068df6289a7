// Draws a map as it goes, and steps on a cell that it has not tried whenever one is next to it.

// The bot starts in the middle of a map that is twice as wide as the field, so every start fits.
const WIDTH = 201;
const STEPS = { up: -WIDTH, right: 1, down: WIDTH, left: -1 };
const DIRECTIONS = Object.keys(STEPS);
const [UNKNOWN, MINE, BLOCKED] = [0, 1, 2];

const map = new Uint8Array(WIDTH * WIDTH);
let here = 100 * WIDTH + 100;
let direction;
map[here] = MINE;

function choose() {
  const fresh = DIRECTIONS.find((way) => map[here + STEPS[way]] === UNKNOWN);
  if (fresh) return fresh;
  const canGoOn = map[here + STEPS[direction]] === MINE && Math.random() > 0.05;
  return canGoOn ? direction : DIRECTIONS[Math.floor(Math.random() * 4)];
}

self.onmessage = ({ data }) => {
  if (direction) map[here + STEPS[direction]] = data.done ? MINE : BLOCKED;
  if (data.done) here += STEPS[direction];
  direction = choose();
  postMessage({ id: data.id, direction });
};
