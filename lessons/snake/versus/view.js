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
const corner = ({ x, y }) => [x * CELL, (y + 1) * CELL];

export class VersusView {
  width = COLS * CELL;
  height = (ROWS + 1) * CELL;

  constructor(names = NAMES) {
    this.names = names;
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
    const left = x + Math.floor((CELL - textWidth(word)) / 2);
    const top = dir.y > 0 ? y + CELL : y - CELL;
    this.screen.rect(left - 1, top, textWidth(word) + 2, 7, NIGHT);
    this.screen.text(word, left, top + 1, COLOURS[slot]);
  }

  /** A band across the board with each snake's place and points, and a hint under them. */
  results(game, heading, hint = "") {
    const { screen } = this;
    const rows = game.players.map((snake, slot) => ({ ...snake, slot }));
    rows.sort((a, b) => a.place - b.place);
    const height = (3 + rows.length + (hint ? 1 : 0)) * CELL;
    const top = (this.height - height) / 2;
    screen.rect(0, top, this.width, height, NIGHT);
    screen.centre(heading, top + 6, YELLOW, 2);
    rows.forEach((row, i) => {
      const line = `${row.place}. ${this.names[row.slot].padEnd(8)}${`${points(row)}`.padStart(4)}`;
      screen.centre(line, top + 22 + i * CELL, COLOURS[row.slot]);
    });
    screen.centre(hint, top + 22 + rows.length * CELL, GREY);
  }
}
