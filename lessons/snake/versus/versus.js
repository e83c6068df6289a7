// Snake VS: Trail's step, with fruit, places and a clock.

import { dirNumber, hashNumbers, Rng, same } from "../game/kit.js";
import { Trail } from "./trail.js";

export const COLS = 16, ROWS = 17;
/** Ticks in a second. */
export const RATE = 30;
/** Seconds after which the living rank by length. */
export const TIME_LIMIT = 120;
/** Where each slot starts. */
export const STARTS = [
  { x: 3, y: 3, dir: 3 },
  { x: 12, y: 13, dir: 2 },
  { x: 12, y: 3, dir: 1 },
  { x: 3, y: 13, dir: 0 },
  { x: 8, y: 8, dir: 3 },
];

/** Ticks between steps, that far into the game. */
export const interval = (seconds) =>
  Math.max(4, 7 - Math.floor(seconds / 15));

// #region points
const PRIZES = [300, 200, 100, 50, 0];

export const points = ({ fruits, place }) =>
  10 * fruits + (place ? PRIZES[place - 1] : 0);
// #endregion

export class Versus extends Trail {
  constructor({ players, seed }) {
    super({ cols: COLS, rows: ROWS, starts: STARTS.slice(0, players) }, 3);
    for (const snake of this.players) {
      snake.fruits = 0;
      snake.place = null;
    }
    this.rng = new Rng(seed);
    this.placeFruit();
  }

  /** Runs one tick. The snakes of the slots that are `leaving` fall first. */
  update(masks, leaving = []) {
    if (this.over) return;
    this.tick++;
    for (const slot of leaving) this.players[slot].alive = false;
    this.steer(masks);
    if (this.stepsAt(this.tick)) {
      this.step();
      if (!this.fruit) this.placeFruit();
    }
    this.rank();
  }

  stepsAt(tick) {
    return tick % interval(tick / RATE) === 0;
  }

  advance(snake, head) {
    super.advance(snake, head);
    if (this.fruit && same(head, this.fruit)) {
      snake.fruits++;
      this.fruit = null;
    } else {
      snake.body.pop();
    }
  }

  placeFruit() {
    const taken = new Set();
    for (const { body } of this.living()) {
      for (const { x, y } of body) taken.add(y * COLS + x);
    }
    const free = [];
    for (let i = 0; i < COLS * ROWS; i++) if (!taken.has(i)) free.push(i);
    const i = this.rng.pick(free);
    this.fruit = i === null ? null : { x: i % COLS, y: Math.floor(i / COLS) };
  }

  /** Gives a place to those who just fell and, at the end, to the living. */
  rank() {
    const living = this.living();
    this.over = living.length <= 1 || this.tick >= TIME_LIMIT * RATE;
    for (const snake of this.players) {
      if (!snake.alive) {
        snake.place ??= 1 + living.length;
      } else if (this.over) {
        const longer = living.filter((s) => s.body.length > snake.body.length);
        snake.place = 1 + longer.length;
      }
    }
  }

  letters() {
    const grid = super.letters();
    if (this.fruit) grid[this.fruit.y][this.fruit.x] = "*";
    return grid;
  }

  /** A game that can go on from here without changing this one. */
  copy() {
    const players = this.players.map((snake) => ({ ...snake, body: [...snake.body] }));
    const rng = new Rng(this.rng.state);
    return Object.assign(Object.create(Versus.prototype), this, { players, rng });
  }

  /** One number that stands for all that changes in a game. */
  hash() {
    const { x, y } = this.fruit ?? { x: -1, y: -1 };
    const numbers = [this.tick, this.over, this.rng.state, x, y];
    for (const { alive, dir, nextDir, fruits, place, body } of this.players) {
      numbers.push(alive, dirNumber(dir), dirNumber(nextDir));
      numbers.push(fruits, place ?? 0, body.length);
      for (const cell of body) numbers.push(cell.x, cell.y);
    }
    return hashNumbers(numbers);
  }
}
