// Draws a game of Snake VS, with the screen and sprites of one-player Snake.

import { textWidth } from "../game/font.js";
import { dirNumber } from "../game/kit.js";
import {
  BLUE, FLOOR, GREEN, GREY, LIME, NIGHT, ORANGE, PINK, RED, SLATE, TILE, VIOLET, WHITE, YELLOW,
} from "../game/palette.js";
import { Screen } from "../game/screen.js";
import { APPLE, HEADS } from "../game/sprites.js";
import { COLS, points, RATE, ROWS, TIME_LIMIT } from "./versus.js";

/** By slot. */
export const NAMES = ["Green", "Blue", "Orange", "Violet", "Pink"];
const COLOURS = [GREEN, BLUE, ORANGE, VIOLET, PINK];

/** Pixels along a cell. The scores take one row above the board. */
const CELL = 8;
/** Pixels from one line of text to the next. */
const LINE = 7;
const corner = ({ x, y }) => [x * CELL, (y + 1) * CELL];

export class VersusView {
  width = COLS * CELL;
  height = (ROWS + 1) * CELL;

  constructor() {
    this.screen = new Screen(this.width, this.height);
    this.floor = new Screen(this.width, this.height);
    for (let y = 0; y < ROWS; y++) {
      for (let x = 0; x < COLS; x++) this.floor.rect(...corner({ x, y }), CELL, CELL, (x + y) % 2 ? TILE : FLOOR);
    }
  }

  /** Draws a game and gives the screen. The fallen block nothing, so they lie under the rest. */
  draw(game) {
    const { screen } = this;
    screen.copy(this.floor);
    for (const snake of game.players) if (!snake.alive) this.snake(snake, SLATE, RED);
    if (game.fruit) screen.sprite(APPLE, ...corner(game.fruit));
    game.players.forEach((snake, slot) => {
      if (snake.alive) this.snake(snake, COLOURS[slot], WHITE);
      screen.text(`${points(snake)}`, 1 + slot * 20, 1, COLOURS[slot]);
    });
    const left = `${Math.ceil(TIME_LIMIT - game.tick / RATE)}`;
    screen.text(left, this.width - textWidth(left) - 1, 1, WHITE);
    return screen;
  }

  /** Beads on a string: a square for each cell, and a smaller one halfway to the cell ahead. */
  snake({ body, dir }, colour, eyes) {
    const corners = body.map(corner);
    corners.slice(1).forEach(([x, y], ahead) => {
      const [nextX, nextY] = corners[ahead];
      this.screen.rect(x + 1, y + 1, 6, 6, colour);
      this.screen.rect((x + nextX) / 2 + 2, (y + nextY) / 2 + 2, 4, 4, colour);
    });
    this.screen.sprite(HEADS[dirNumber(dir)], ...corners[0], { [LIME]: colour, [WHITE]: eyes });
  }

  /** Says whose a snake is: above its head, unless its body is there. */
  label(game, slot, word) {
    const { body: [head], dir } = game.players[slot];
    const [x, y] = corner(head);
    const left = Math.max(1, x + Math.floor((CELL - textWidth(word)) / 2));
    const top = dir.y > 0 ? y + CELL : y - CELL;
    this.screen.rect(left - 1, top, textWidth(word) + 2, 7, NIGHT);
    this.screen.text(word, left, top + 1, COLOURS[slot]);
  }

  /** A band across the board with each snake's place and points, and with `totals` and a `hint` if there are any. */
  results(game, { heading, names, totals, totalWord = "", hint }) {
    const { screen } = this;
    const rows = game.players.map((snake, slot) => ({ ...snake, slot }));
    rows.sort((a, b) => a.place - b.place);
    const height = (1 + rows.length + (hint ? 1 : 0)) * LINE + 5;
    const top = this.clearOfCrash(game, height);
    const line = (left, middle, right) => left.padEnd(13) + `${middle}`.padStart(4) + (totals ? `${right}`.padStart(7) : "");
    screen.rect(0, top, this.width, height, NIGHT);
    screen.centre(line(heading, "", totalWord), top + 3, YELLOW);
    rows.forEach((row, i) => {
      const text = line(`${row.place}. ${names[row.slot]}`, points(row), totals?.[row.slot]);
      screen.centre(text, top + 3 + (i + 1) * LINE, COLOURS[row.slot]);
    });
    if (hint) screen.centre(hint, top + 3 + (rows.length + 1) * LINE, GREY);
  }

  /** The top of a band that high which lies as far as it can from the crash that ended the game. */
  clearOfCrash(game, height) {
    const fallen = game.players.filter((snake) => !snake.alive);
    const last = fallen.filter(({ place }) => fallen.every((other) => other.place >= place));
    const crashes = last.map(({ body: [head] }) => corner(head)[1] + CELL / 2);
    const clearance = (top) => Math.min(this.height, ...crashes.map((y) => Math.abs(y - top - height / 2)));
    const middle = Math.floor((this.height - height) / 2);
    return [middle, CELL, this.height - height].reduce((best, top) => (clearance(top) > clearance(best) ? top : best));
  }
}
