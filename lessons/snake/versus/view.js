// Draws a game of Snake VS, with the brushes of one-player Snake.

import { textWidth } from "../game/font.js";
import {
  BLUE, GREEN, GREY, LIME, NIGHT, ORANGE, PINK, RED, SLATE, TILE, VIOLET, WHITE,
} from "../game/palette.js";
import { View } from "../game/view.js";
import { COLS, points, RATE, ROWS, TIME_LIMIT } from "./versus.js";

/** By slot. */
export const NAMES = ["Green", "Blue", "Orange", "Violet", "Pink"];
export const COLOURS = [GREEN, BLUE, ORANGE, VIOLET, PINK];

const FALLEN = { body: SLATE, spots: TILE, head: { [LIME]: SLATE, [WHITE]: RED } };
const skin = (colour) => ({ body: colour, spots: WHITE, head: { [LIME]: colour } });

export class VersusView extends View {
  constructor(names = NAMES) {
    const cell = (_, i) => ({ x: i % COLS, y: Math.floor(i / COLS) });
    super({ cols: COLS, rows: ROWS, cells: Array.from({ length: COLS * ROWS }, cell), walls: [] });
    this.names = names;
  }

  /** Draws a game and gives the screen. The fallen block nothing, so they lie under the rest. */
  draw(game) {
    this.screen.copy(this.backdrop);
    for (const snake of game.players) if (!snake.alive) this.snake(snake, FALLEN);
    this.food(game);
    game.players.forEach((snake, slot) => {
      if (snake.alive) this.snake(snake, skin(COLOURS[slot]));
      this.screen.text(`${points(snake)}`, 1 + slot * 20, 1, COLOURS[slot]);
    });
    const left = `${Math.ceil(TIME_LIMIT - game.tick / RATE)}`;
    this.screen.text(left, this.width - textWidth(left) - 1, 1, WHITE);
    return this.screen;
  }

  /** Writes a word beside a snake's head, to say whose it is. */
  label(game, slot, word) {
    const { body: [{ x, y }], dir } = game.players[slot];
    const size = this.width / COLS;
    const left = x * size + Math.floor((size - textWidth(word)) / 2);
    // The row above the head, unless the body is there. The bar is one row high.
    const top = (dir.y > 0 ? y + 2 : y) * size;
    this.screen.rect(left - 1, top, textWidth(word) + 2, 7, NIGHT);
    this.screen.text(word, left, top + 1, COLOURS[slot]);
  }

  /** A box with each snake's place and points, and a hint under them. */
  results(game, heading, hint = "") {
    const rows = game.players.map((snake, slot) => ({ ...snake, slot }));
    rows.sort((a, b) => a.place - b.place);
    this.notice(heading, Array(rows.length + (hint ? 1 : 0)).fill(""));
    rows.forEach((row, i) => {
      const line = `${row.place}. ${this.names[row.slot].padEnd(8)}${`${points(row)}`.padStart(4)}`;
      this.screen.centre(line, 38 + i * 8, COLOURS[row.slot]);
    });
    this.screen.centre(hint, 38 + rows.length * 8, GREY);
  }
}
