// The brushes: sprites, words, bars and panels.

import { ART, INKS } from "./art.js";

export const WIDTH = 640, HEIGHT = 432;
export const SCREEN = { width: WIDTH, height: HEIGHT };
/** Each slot's colour. */
export const COLOURS = ["#6cc4ff", "#ffb454", "#8ee87a", "#ff8fc8"];
export const WHITE = "#f4f4ec", GREY = "#9aa8bf", GOLD = INKS.y, RED = INKS.r;

/** What each look does to an ink. */
const LOOKS = {
  plain: (ink) => ink,
  white: () => "#ffffff",
  grey: (ink) => `#${ink.slice(3, 5).repeat(3)}`,
};
const sheets = new Map();

/** A picture on a canvas of its own, painted once: copying it is far quicker than painting it again. */
function sheet(name, look, mirrored) {
  const key = `${name} ${look} ${mirrored}`;
  if (sheets.has(key)) return sheets.get(key);
  const rows = ART[name], width = rows[0].length;
  const canvas = new OffscreenCanvas(width, rows.length);
  const ctx = canvas.getContext("2d");
  for (const [y, row] of rows.entries()) {
    for (const [x, letter] of [...row].entries()) {
      if (letter === ".") continue;
      ctx.fillStyle = LOOKS[look](INKS[letter]);
      ctx.fillRect(mirrored ? width - 1 - x : x, y, 1, 1);
    }
  }
  sheets.set(key, canvas);
  return canvas;
}

/** Draws a picture around a point, with each of its pixels `size` wide. */
export function sprite(ctx, name, x, y, { size = 2, look = "plain", mirrored = false } = {}) {
  const canvas = sheet(name, look, mirrored);
  const width = canvas.width * size, height = canvas.height * size;
  ctx.drawImage(canvas, Math.round(x - width / 2), Math.round(y - height / 2), width, height);
}

/** Writes one line, with a shadow that keeps it clear of whatever is behind. */
export function write(ctx, text, x, y, { size = 13, colour = WHITE, align = "center" } = {}) {
  ctx.font = `600 ${size}px system-ui, sans-serif`;
  ctx.textAlign = align;
  ctx.textBaseline = "middle";
  ctx.fillStyle = INKS.k;
  ctx.fillText(text, x + 1, y + 1);
  ctx.fillStyle = colour;
  ctx.fillText(text, x, y);
}

export function box(ctx, colour, x, y, width, height) {
  ctx.fillStyle = colour;
  ctx.fillRect(x, y, width, height);
}

/** A bar that is `share` full, from 0 to 1. */
export function bar(ctx, colour, share, x, y, width, height) {
  box(ctx, INKS.k, x - 1, y - 1, width + 2, height + 2);
  box(ctx, colour, x, y, Math.ceil(width * Math.min(share, 1)), height);
}

/** Draws that many times larger than the canvas's own pixels. `draw` gets the size that is left of `pane`. */
export function enlarged(ctx, zoom, pane, draw) {
  ctx.save();
  ctx.scale(zoom, zoom);
  draw({ width: pane.width / zoom, height: pane.height / zoom });
  ctx.restore();
}

/** A dark card with an edge. */
export function panel(ctx, edge, x, y, width, height) {
  box(ctx, edge, x, y, width, height);
  box(ctx, "#1a1f30", x + 2, y + 2, width - 4, height - 4);
}
