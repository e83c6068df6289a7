// Several snakes on one board. They step every tick and never stop growing.

import { DIRS, moved, same } from "../game/kit.js";
import { turn } from "../game/turn.js";
import { whoCrashes } from "./referee.js";

export class Trail {
  /** A start is a head's cell and a direction: 0 up, 1 down, 2 left, 3 right. */
  constructor({ cols, rows, starts }, length = 1) {
    this.cols = cols;
    this.rows = rows;
    this.tick = 0;
    this.over = false;
    this.players = starts.map((start) => {
      const dir = DIRS[start.dir];
      const body = Array.from({ length }, (_, i) => moved(start, dir, -i));
      return { alive: true, dir, nextDir: dir, body };
    });
  }

  // #region update
  update(masks) {
    if (this.over) return;
    this.tick++;
    this.steer(masks);
    this.step();
    this.over = this.living().length <= 1;
  }

  steer(masks) {
    this.players.forEach((snake, slot) => {
      if (!snake.alive) return;
      const { dir, nextDir } = snake;
      const mask = masks[slot] ?? 0;
      snake.nextDir = turn(dir, nextDir, mask);
    });
  }
  // #endregion

  // #region step
  step() {
    // 1. Where does each head want to go?
    const living = this.living();
    const moves = living.map((snake) => {
      snake.dir = snake.nextDir;
      const head = moved(snake.body[0], snake.dir);
      return { body: snake.body, head };
    });
    // 2. Who crashes? Nobody has moved yet.
    const crashed = whoCrashes(this.cols, this.rows, moves);
    // 3. Only now does the board change.
    living.forEach((snake, i) => {
      const { head } = moves[i];
      if (crashed[i]) snake.alive = false;
      else this.advance(snake, head);
    });
  }
  // #endregion

  advance(snake, head) {
    snake.body.unshift(head);
  }

  living() {
    return this.players.filter((snake) => snake.alive);
  }

  /** Whether a cell is off the board or under a living snake. */
  blocked(cell) {
    const { x, y } = cell;
    if (x < 0 || y < 0 || x >= this.cols || y >= this.rows) return true;
    return this.players.some(
      ({ alive, body }) => alive && body.some((part) => same(part, cell)),
    );
  }

  /** Rows of letters: capitals for heads, and x for a head that crashed. */
  letters() {
    const row = () => Array(this.cols).fill(".");
    const grid = Array.from({ length: this.rows }, row);
    this.players.forEach(({ alive, body }, slot) => {
      for (const { x, y } of body) grid[y][x] = "abcde"[slot];
      grid[body[0].y][body[0].x] = alive ? "ABCDE"[slot] : "x";
    });
    return grid;
  }

  board() {
    return this.letters().map((row) => row.join("")).join("\n");
  }
}
