// Draws a game of Snake. It reads the game and never changes it.

import { dirNumber } from "./kit.js";
import {
  BLUE, FLOOR, GREEN, GREY, LIME, NIGHT, ORANGE, PINE, RED, SLATE, TILE, WHITE, YELLOW,
} from "./palette.js";
import { Screen } from "./screen.js";
import { HUNGER, RATE } from "./snake.js";
import { APPLE, BRICK, HEADS, MIST, STAR } from "./sprites.js";

/** Pixels along a cell, and down the bar above the board. */
const CELL = 8, BAR = 8;

const SKINS = {
  alive: { body: GREEN, spots: PINE, head: {} },
  crashed: { body: PINE, spots: GREEN, head: { [LIME]: RED } },
};

/** The top left pixel of a cell. */
export const corner = ({ x, y }) => [x * CELL, BAR + y * CELL];

export class View {
  constructor(arena) {
    this.width = arena.cols * CELL;
    this.height = BAR + arena.rows * CELL;
    this.screen = new Screen(this.width, this.height);
    // The floor and the walls never change, so they are drawn once.
    this.backdrop = new Screen(this.width, this.height);
    for (const cell of arena.cells) {
      this.backdrop.rect(...corner(cell), CELL, CELL, (cell.x + cell.y) % 2 ? TILE : FLOOR);
    }
    for (const x of [0, this.width - 1]) this.backdrop.rect(x, BAR, 1, this.height, SLATE);
    for (const y of [BAR, this.height - 1]) this.backdrop.rect(0, y, this.width, 1, SLATE);
    for (const wall of arena.walls) this.backdrop.sprite(BRICK, ...corner(wall));
  }

  /** Draws a game, over its ghost if it has one, and gives the screen. */
  // #region draw
  draw(game, ghost) {
    this.screen.copy(this.backdrop);
    if (ghost) this.ghost(ghost);
    this.food(game);
    this.snake(game);
    this.scores(game, ghost);
    return this.screen;
  }
  // #endregion

  ghost({ body, dir }) {
    for (const cell of body.slice(1)) this.screen.sprite(MIST, ...corner(cell));
    this.screen.sprite(HEADS[dirNumber(dir)], ...corner(body[0]), { [LIME]: BLUE });
  }

  snake({ body, dir, over, ending }) {
    const skin = over && ending !== "full" ? SKINS.crashed : SKINS.alive;
    for (let i = body.length - 1; i > 0; i--) {
      // One rectangle covers a cell and the one ahead, so the body has no gaps.
      const [x, y] = corner(body[i]), [aheadX, aheadY] = corner(body[i - 1]);
      const width = Math.abs(x - aheadX) + CELL - 2, height = Math.abs(y - aheadY) + CELL - 2;
      this.screen.rect(Math.min(x, aheadX) + 1, Math.min(y, aheadY) + 1, width, height, skin.body);
      this.screen.rect(x + 3, y + 3, 2, 2, skin.spots);
    }
    this.screen.sprite(HEADS[dirNumber(dir)], ...corner(body[0]), skin.head);
  }

  food({ fruit, bonus, bonusLife }) {
    if (fruit) this.screen.sprite(APPLE, ...corner(fruit));
    const fading = bonusLife < 1.5 * RATE && bonusLife % 12 < 6;
    if (bonus) this.screen.sprite(STAR, ...corner(bonus), fading ? { [YELLOW]: SLATE, [ORANGE]: SLATE } : {});
  }

  /** The score, the ghost's score, and a line that shrinks with hunger. */
  scores(game, ghost) {
    const { screen, width } = this;
    screen.text(`${game.score}`, 1, 1, WHITE);
    const rival = ghost ? `GHOST ${ghost.score}` : "";
    screen.text(rival, width - rival.length * 4, 1, BLUE);
    const fed = 1 - game.hunger / HUNGER;
    screen.rect(0, BAR - 1, Math.ceil(width * fed), 1, fed < 0.25 ? RED : PINE);
  }

  /** A box over the board, with a heading and lines of text. It keeps clear of the snake's head. */
  notice({ body: [head] }, heading, lines) {
    const { screen, width } = this, height = 22 + lines.length * 8;
    const top = corner(head)[1] < this.height / 2 ? this.height - height - 10 : BAR + 10;
    screen.rect(13, top - 1, width - 26, height + 2, SLATE);
    screen.rect(14, top, width - 28, height, NIGHT);
    screen.centre(heading, top + 5, YELLOW, 2);
    for (const [row, line] of lines.entries()) {
      screen.centre(line, top + 20 + row * 8, row ? GREY : WHITE);
    }
  }
}
