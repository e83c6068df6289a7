// The rules of Snake. A setup and one mask a tick decide everything: no clock, screen or keyboard.

import { Arena, START_LENGTH } from "./arena.js";
import { crash } from "./crash.js";
import { dirNumber, distance, hashNumbers, moved, Rng, same } from "./kit.js";
import { turn } from "./turn.js";

/** Ticks in a second. */
export const RATE = 30;
/** Ticks without fruit that end the game. */
export const HUNGER = 900;
/** A bonus is further than this from the head, and a daily wall from the start. */
export const CLEARANCE = 5;
const FULL_BOARD = 500, BONUS_EVERY = 5, BONUS_LIFE = 150;

const intervalAfter = (eaten) => Math.max(3, 8 - Math.floor(eaten / 4));
const fruitPoints = (interval) => 10 + 5 * (8 - interval);
const bonusPoints = (life) => 50 + 5 * Math.ceil(life / RATE);

export class Snake {
  tick = 0;
  /** Why the game ended: "edge", "wall", "body", "full" or "hunger". */
  ending = null;
  fruit = null;
  bonus = null;
  bonusLife = 0;
  eaten = 0;
  hunger = 0;
  score = 0;

  /** A given `interval` stays fixed. `fruit` is the first fruit's cell, or false for none. */
  constructor({ seed = 0, dir, interval, fruit, ...board } = {}) {
    this.arena = new Arena(board);
    this.rng = new Rng(seed);
    this.fixedInterval = interval;
    this.dir = dir ?? this.arena.startDir();
    this.nextDir = this.dir;
    this.body = Array.from({ length: START_LENGTH }, (_, behind) =>
      moved(this.arena.start, this.dir, -behind));
    if (fruit === undefined) this.placeFruit();
    else if (fruit) this.fruit = fruit;
  }

  get over() {
    return this.ending !== null;
  }

  /** Ticks between steps. */
  get interval() {
    return this.fixedInterval ?? intervalAfter(this.eaten);
  }

  update(mask) {
    if (this.over) return;
    this.tick++;
    this.hunger++;
    this.nextDir = turn(this.dir, this.nextDir, mask);
    if (this.bonus && --this.bonusLife === 0) this.bonus = null;
    if (this.tick % this.interval === 0) this.step();
    if (this.hunger >= HUNGER) this.ending ??= "hunger";
  }

  step() {
    this.dir = this.nextDir;
    const head = moved(this.body[0], this.dir);
    this.ending = crash(this.arena, this.body, head);
    if (this.over) return;
    this.body.unshift(head);
    if (this.bonus && same(head, this.bonus)) this.collectBonus();
    if (this.fruit && same(head, this.fruit)) this.eat();
    else this.body.pop();
  }

  eat() {
    this.score += fruitPoints(this.interval);
    this.eaten++;
    this.hunger = 0;
    this.placeFruit();
    if (this.eaten % BONUS_EVERY === 0) {
      const far = this.free().filter((cell) => distance(cell, this.body[0]) > CLEARANCE);
      this.setBonus(this.rng.pick(far));
    }
  }

  placeFruit() {
    this.fruit = this.rng.pick(this.free());
    if (this.fruit) return;
    // A bonus on the last open cell gives way, so only the snake can fill the board.
    this.fruit = this.bonus;
    this.setBonus(null);
    if (this.fruit) return;
    this.score += FULL_BOARD;
    this.ending = "full";
  }

  collectBonus() {
    this.score += bonusPoints(this.bonusLife);
    this.setBonus(null);
  }

  setBonus(cell) {
    this.bonus = cell;
    this.bonusLife = cell ? BONUS_LIFE : 0;
  }

  free() {
    return this.arena.free([...this.body, this.fruit, this.bonus].filter(Boolean));
  }

  /** The board as text. */
  get board() {
    return this.arena.draw(
      ["#", this.arena.walls],
      ["*", this.fruit ? [this.fruit] : []],
      ["$", this.bonus ? [this.bonus] : []],
      ["s", this.body],
      ["C", [this.body[0]]],
    );
  }

  /** A fingerprint of all that changes in a game. */
  get hash() {
    const xy = (cell) => (cell ? [cell.x, cell.y] : [-1, -1]);
    return hashNumbers([
      this.tick, this.over, this.rng.state,
      dirNumber(this.dir), dirNumber(this.nextDir),
      this.eaten, this.interval, this.score, this.hunger,
      ...xy(this.fruit), ...xy(this.bonus), this.bonusLife,
      this.body.length, ...this.body.flatMap(xy),
    ]);
  }
}
