// Sparks and words that rise from the board. They are no part of the game, so no hash depends on them.

import { textWidth } from "./font.js";
import { WHITE, YELLOW } from "./palette.js";
import { corner } from "./view.js";

/** In ticks. */
const LIFE = 24, SPARK_LIFE = 9;

export class Cheers {
  #all = [];

  add(cell, text) {
    const [x, y] = corner(cell);
    this.#all.push({ x: x + 4, y: y + 4, text, age: 0 });
  }

  update() {
    this.#all = this.#all.filter((cheer) => ++cheer.age < LIFE);
  }

  draw(screen) {
    for (const { x, y, text, age } of this.#all) {
      const out = 3 + age;
      const sparks = age < SPARK_LIFE ? [[-out, -out], [out, -out], [-out, out], [out, out]] : [];
      for (const [dx, dy] of sparks) screen.rect(x + dx - 1, y + dy - 1, 2, 2, WHITE);
      const width = textWidth(text);
      const left = Math.max(2, Math.min(x - (width >> 1), screen.width - width - 2));
      screen.text(text, left, Math.max(10, y - 11 - (age >> 2)), YELLOW);
    }
  }
}
