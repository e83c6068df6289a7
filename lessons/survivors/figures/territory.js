// A picture to play with: each square has the colour of its nearest hero.

import { DOWN, LEFT, RIGHT, UP } from "../../snake/game/kit.js";
import { nearest } from "../game/nearest.js";

const COLS = 21, ROWS = 13, CELL = 20;
const BRIGHT = ["#6cc4ff", "#ffb454", "#8ee87a", "#ff8fc8"];
const DIM = ["#23466b", "#6b4a23", "#2c5a34", "#6b2f50"];

const within = (n, size) => Math.max(0, Math.min(n, size - 1));

function walk(hero, mask) {
  const held = (button) => (mask & button ? 1 : 0);
  hero.x = within(hero.x + held(RIGHT) - held(LEFT), COLS);
  hero.y = within(hero.y + held(DOWN) - held(UP), ROWS);
}

function draw(heroes, ctx) {
  const square = (colour, { x, y }) => {
    ctx.fillStyle = colour;
    ctx.fillRect(x * CELL, y * CELL, CELL - 1, CELL - 1);
  };
  ctx.fillStyle = "#10141f";
  ctx.fillRect(0, 0, COLS * CELL, ROWS * CELL);
  for (let y = 0; y < ROWS; y++) {
    for (let x = 0; x < COLS; x++) square(DIM[nearest({ x, y }, heroes).slot], { x, y });
  }
  for (const hero of heroes) square(BRIGHT[hero.slot], hero);
}

/** The picture, for one to four heroes who start on those squares. The first two can walk. */
export const territory = (places) => ({
  width: COLS * CELL,
  height: ROWS * CELL,
  rate: 10,
  players: 2,
  create: () => places.map((place, slot) => ({ slot, ...place })),
  update(heroes, masks) {
    for (const hero of heroes) walk(hero, masks[hero.slot] ?? 0);
  },
  draw,
});
