// The rules of the Web Worker Contest. A parity block holds this file to the Rust referee.

import { hashNumbers, Rng } from "../../snake/game/kit.js";

// #region rules
export const SIZE = 100;
export const MOVES = 10000;
export const STEPS = { up: [0, -1], down: [0, 1], left: [-1, 0], right: [1, 0] };

export class Game {
  tick = 0;
  done = null;
  positions = [];
  fields = [0, 0];

  constructor({ starts, size = SIZE, limit = MOVES }) {
    this.size = size;
    this.limit = limit;
    this.owners = new Array(size * size).fill(null);
    this.enter(0, starts[0]);
    this.enter(1, starts[1]);
  }

  get over() {
    return this.tick === this.limit;
  }

  // A blocked move changes nothing on the field, but it counts.
  move({ player, direction }) {
    if (this.over) return;
    const { x, y } = this.positions[player];
    const [dx, dy] = STEPS[direction];
    this.tick++;
    this.done = this.enter(player, { x: x + dx, y: y + dy });
  }

  // #region enter
  enter(player, { x, y }) {
    if (x < 0 || y < 0 || x >= this.size || y >= this.size) return false;
    const owner = this.owners[y * this.size + x];
    if (owner === 1 - player) return false;
    if (owner === null) this.fields[player]++;
    this.owners[y * this.size + x] = player;
    this.positions[player] = { x, y };
    return true;
  }
  // #endregion
}
// #endregion

// #region setup
// What a seed decides: two different starts, and the seed of each bot's Math.random.
export function setup(seed, size = SIZE) {
  const rng = new Rng(seed);
  const first = rng.below(size * size);
  const other = rng.below(size * size - 1);
  const cells = [first, other >= first ? other + 1 : other];
  const starts = cells.map((at) => ({ x: at % size, y: Math.floor(at / size) }));
  return { starts, seeds: [rng.draw(), rng.draw()] };
}
// #endregion

// #region board
// The field as text: A and B are the players, a and b their fields.
export function board({ size, owners, positions }) {
  const marks = owners.map((owner) => "ab"[owner] ?? ".");
  for (const [player, { x, y }] of positions.entries()) marks[y * size + x] = "AB"[player];
  return Array.from({ length: size }, (_, y) => marks.slice(y * size, (y + 1) * size).join("")).join("\n");
}
// #endregion

// A game that can tell the hash of its state. It keeps a sum over the owned cells, so as not to walk the field.
export class HashedGame extends Game {
  enter(player, cell) {
    const before = this.fields[player];
    const done = super.enter(player, cell);
    if (this.fields[player] > before) this.claims = (this.claims ?? 0) + hashNumbers([player, cell.x, cell.y]);
    return done;
  }

  get hash() {
    const [a, b] = this.positions;
    return hashNumbers([this.tick, a.x, a.y, b.x, b.y, ...this.fields, this.claims >>> 0]);
  }
}
