// Fences first and fills later. A grid of lines shuts the opponent into a few rooms, and leaves the other
// rooms to be filled in peace.

// The bot starts in the middle of a map that is twice as wide as the field, so every start fits.
const WIDTH = 201;
const STEPS = { up: -WIDTH, down: WIDTH, left: -1, right: 1 };
const DIRECTIONS = Object.keys(STEPS);
const [UNKNOWN, MINE, BLOCKED] = [0, 1, 2];

const map = new Uint8Array(WIDTH * WIDTH);
let here = 100 * WIDTH + 100;
let direction;
let route = [];
map[here] = MINE;

// #region search
// The shortest way over its own fields to a wanted cell that it has not tried, last step first.
function search(isWanted) {
  const cameBy = new Map([[here, null]]);
  for (const cell of cameBy.keys()) {
    for (const way of DIRECTIONS) {
      const next = cell + STEPS[way];
      if (map[next] === MINE && !cameBy.has(next)) cameBy.set(next, way);
      if (map[next] !== UNKNOWN || !isWanted(next)) continue;
      const steps = [way];
      for (let at = cell; at !== here; at -= STEPS[cameBy.get(at)]) steps.push(cameBy.get(at));
      return steps;
    }
  }
  return [];
}
// #endregion

// #region edges
const column = (cell) => cell % WIDTH;
const row = (cell) => Math.floor(cell / WIDTH);
const seen = { left: 100, right: 100, up: 100, down: 100 };

// The field is 100 across, so the line 100 behind any cell that it has stood on is outside.
function ruleOutEdge() {
  const isAcross = direction === "left" || direction === "right";
  const at = isAcross ? column(here) : row(here);
  const sign = Math.sign(STEPS[direction]);
  if ((at - seen[direction]) * sign <= 0) return;
  seen[direction] = at;
  const line = at - 100 * sign;
  for (let i = 0; i < WIDTH; i++) map[isAcross ? i * WIDTH + line : line * WIDTH + i] = BLOCKED;
}

const isInside = (cell) =>
  column(cell) >= seen.left && column(cell) <= seen.right && row(cell) >= seen.up && row(cell) <= seen.down;
// #endregion

// #region opening
// Each `yield` is a move, and gives back whether it was possible.
function* walk(way, steps) {
  for (let step = 0; step < steps; step++) if (!(yield way)) return false;
  return true;
}

// Near an edge it is easily shut in, so it first finds out where the open field is and runs there.
function* open() {
  const isNearTop = !(yield* walk("up", 30));
  const isNearLeft = !(yield* walk("left", 30));
  if (isNearLeft) yield* walk("right", 50);
  yield* walk(isNearTop ? "down" : isNearLeft ? "right" : "left", 100);
}
// #endregion

// #region fence
const ROOM = 20;
const FENCE_MOVES = 800;
const isFence = (cell) => (column(cell) - 100) % ROOM === 0 || (row(cell) - 100) % ROOM === 0;
let isSliding = false;

// How many untried cells lie in a straight line that way.
function view(way) {
  let length = 0;
  while (length < 100 && map[here + (length + 1) * STEPS[way]] === UNKNOWN) length++;
  return length;
}

const longest = (ways) => ways.filter(view).sort((a, b) => view(b) - view(a))[0];

// Follows a line of the grid until it is blocked, then slides sideways to the next line.
function fence(heading) {
  const ahead = here + STEPS[heading];
  if (isSliding && isFence(here)) {
    isSliding = false;
    return longest(DIRECTIONS.filter((way) => isFence(here + STEPS[way])));
  }
  if (map[ahead] === UNKNOWN && (isSliding || isFence(ahead))) return heading;
  if (!isSliding && map[ahead] !== BLOCKED) return undefined;
  const way = longest(DIRECTIONS);
  isSliding = way !== undefined;
  return way;
}
// #endregion

// #region fill
const AROUND = [-WIDTH - 1, -WIDTH, -WIDTH + 1, -1, 1, WIDTH - 1, WIDTH, WIDTH + 1];
const contested = new Uint8Array(WIDTH * WIDTH);
const openSides = (cell) => DIRECTIONS.filter((way) => map[cell + STEPS[way]] === UNKNOWN);

// Cells beside the opponent come first, which walls it in. Then the tightest cell, which leaves no holes.
function fill() {
  const cost = (way) => openSides(here + STEPS[way]).length - 9 * contested[here + STEPS[way]];
  return openSides(here).sort((a, b) => cost(a) - cost(b))[0];
}
// #endregion

function learn(done) {
  const target = here + STEPS[direction];
  map[target] = done ? MINE : BLOCKED;
  if (done) {
    here = target;
    ruleOutEdge();
  } else if (isInside(target)) {
    for (const offset of AROUND) contested[target + offset] = 1;
  }
}

function head(isWanted) {
  route = search(isWanted);
  return route.pop();
}

// With nothing left to take, it stops searching for good.
function rest() {
  route = new Array(10000).fill("up");
  return "up";
}

const opening = open();
let moves = 0;

self.onmessage = ({ data }) => {
  if (direction) learn(data.done);
  const last = direction;
  direction = opening.next(data.done).value ?? route.pop();
  if (moves < FENCE_MOVES) direction ??= fence(last) ?? head(isFence);
  direction ??= fill() ?? head(() => true) ?? rest();
  moves++;
  postMessage({ id: data.id, direction });
};
