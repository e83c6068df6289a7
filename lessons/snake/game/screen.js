// A screen of pixels in memory. Only `show` needs a browser.

import { banner } from "./banner.js";
import { textWidth } from "./font.js";
import { PALETTE } from "./palette.js";
import { rect } from "./rect.js";

/** "#rrggbb" as the one number whose four bytes are red, green, blue and opacity. */
function pack(hex) {
  const bytes = [1, 3, 5].map((at) => parseInt(hex.slice(at, at + 2), 16));
  return new Uint32Array(Uint8Array.of(...bytes, 255).buffer)[0];
}

/** Every `colour` is a place in the palette. What falls off the screen is not drawn. */
export class Screen {
  constructor(width, height, palette = PALETTE) {
    this.width = width;
    this.height = height;
    this.inks = palette.map(pack);
    this.pixels = new Uint32Array(width * height);
    this.clear(0);
  }

  clear(colour) {
    this.pixels.fill(this.inks[colour]);
  }

  /** Starts from the picture on another screen of this size. */
  copy(other) {
    this.pixels.set(other.pixels);
  }

  set(x, y, colour) {
    if (x < 0 || x >= this.width || y < 0 || y >= this.height) return;
    this.pixels[y * this.width + x] = this.inks[colour];
  }

  rect(x, y, width, height, colour) {
    rect(this, x, y, width, height, this.inks[colour]);
  }

  /** Draws rows of hex digits, one a pixel. A dot is clear, and `swap` replaces colours. */
  // #region sprite
  sprite(rows, left, top, swap = {}) {
    rows.forEach((row, y) => {
      for (let x = 0; x < row.length; x++) {
        if (row[x] === ".") continue;
        const own = parseInt(row[x], 16);
        const colour = swap[own] ?? own;
        this.set(left + x, top + y, colour);
      }
    });
  }
  // #endregion

  /** Writes in capitals, with each of the font's pixels `size` wide. */
  text(text, left, top, colour, size = 1) {
    banner(text).forEach((row, y) => {
      for (let x = row.indexOf("#"); x >= 0; x = row.indexOf("#", x + 1)) {
        if (size === 1) this.set(left + x, top + y, colour);
        else this.rect(left + x * size, top + y * size, size, size, colour);
      }
    });
  }

  /** Writes midway between the left and right edges. */
  centre(text, top, colour, size = 1) {
    const left = Math.floor((this.width - textWidth(text) * size) / 2);
    this.text(text, left, top, colour, size);
  }

  /** Puts the pixels on a canvas of the same size. */
  // #region show
  show(ctx) {
    const { width, height, pixels } = this;
    const image = ctx.createImageData(width, height);
    const bytes = new Uint8Array(pixels.buffer);
    image.data.set(bytes);
    ctx.putImageData(image, 0, 0);
  }
  // #endregion

  /** The picture as text: a hex digit a pixel, and a dot for colour 0. */
  toText() {
    const marks = Array.from(this.pixels, (ink) => ".123456789abcdef"[this.inks.indexOf(ink)]);
    const row = (_, y) => marks.slice(y * this.width, (y + 1) * this.width).join("");
    return Array.from({ length: this.height }, row).join("\n");
  }
}
