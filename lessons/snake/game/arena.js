// The board with its walls, and the text that describes it.

import { flood } from "./flood.js";
import { DIRS, moved } from "./kit.js";

export const COLS = 16, ROWS = 17, START_LENGTH = 3;

export class Arena {
  /** Reads a map: `x` is a wall, `p` the start, and a line that begins with `#` a comment. */
  constructor({ map = "", cols, rows, start } = {}) {
    const lines = map.split(/\r?\n/).filter((line) => line && line[0] !== "#");
    this.cols = cols ?? (Math.max(0, ...lines.map((line) => line.length)) || COLS);
    this.rows = rows ?? (lines.length || ROWS);
    /** Every cell, row by row. */
    this.cells = [];
    for (let y = 0; y < this.rows; y++) {
      for (let x = 0; x < this.cols; x++) this.cells.push({ x, y });
    }
    const mark = ({ x, y }) => lines[y]?.[x];
    const centre = { x: Math.floor(this.cols / 2), y: Math.floor(this.rows / 2) };
    this.start = start ?? this.cells.find((cell) => mark(cell) === "p") ?? centre;
    this.walled = this.cells.map((cell) => mark(cell) === "x");
  }

  get walls() {
    return this.cells.filter((_, index) => this.walled[index]);
  }

  /** A cell's place in `cells`. */
  index({ x, y }) {
    return y * this.cols + x;
  }

  setWall(cell, walled) {
    this.walled[this.index(cell)] = walled;
  }

  contains({ x, y }) {
    return x >= 0 && x < this.cols && y >= 0 && y < this.rows;
  }

  isFloor(cell) {
    return this.contains(cell) && !this.walled[this.index(cell)];
  }

  /** The floor cells that are not taken, row by row. */
  free(taken = []) {
    const busy = [...this.walled];
    for (const cell of taken) busy[this.index(cell)] = true;
    return this.cells.filter((_, index) => !busy[index]);
  }

  /** The floor cells in a straight line from the start. */
  run(dir) {
    let steps = 0;
    while (this.isFloor(moved(this.start, dir, steps + 1))) steps++;
    return steps;
  }

  /** The longest run with room for the body behind. Ties go right, left, down, up. */
  startDir() {
    const fits = (dir) => this.run({ x: -dir.x, y: -dir.y }) >= START_LENGTH - 1;
    return DIRS.filter(fits).reduce((best, dir) => (this.run(dir) >= this.run(best) ? dir : best));
  }

  /** How many cells can be walked to from the start, itself included. */
  reachable() {
    return flood(this);
  }

  /** The board as text. Each layer is a mark and its cells, and covers the layers before it. */
  draw(...layers) {
    const rows = Array.from({ length: this.rows }, () => Array(this.cols).fill("."));
    for (const [mark, cells] of layers) {
      for (const { x, y } of cells) rows[y][x] = mark;
    }
    return rows.map((row) => row.join("")).join("\n");
  }

  /** The text that reads back as this arena. */
  get map() {
    return this.draw(["x", this.walls], ["p", [this.start]]);
  }
}
