// What every game here shares: buttons, cells, luck and hashes.

// #region buttons
export const UP = 1, DOWN = 2, LEFT = 4, RIGHT = 8, A = 16;
// #endregion

/** One step each way, in the order of the buttons' bits. */
// #region dirs
export const DIRS = [
  { x: 0, y: -1 }, // up
  { x: 0, y: 1 }, // down
  { x: -1, y: 0 }, // left
  { x: 1, y: 0 }, // right
];
// #endregion

/** Whether two cells, or two directions, are equal. */
export const same = (a, b) => a.x === b.x && a.y === b.y;

/** A direction's place in `DIRS`, which is how a hash records it. */
export const dirNumber = (dir) => DIRS.findIndex((d) => same(d, dir));

/** The steps between two cells, across plus down. */
export const distance = (a, b) =>
  Math.abs(a.x - b.x) + Math.abs(a.y - b.y);

/** The cell that many steps away. Negative steps go backwards. */
export const moved = (cell, dir, steps = 1) => ({
  x: cell.x + dir.x * steps,
  y: cell.y + dir.y * steps,
});

/** The mulberry32 generator. Its whole state is one 32-bit number. */
export class Rng {
  constructor(seed) {
    this.state = seed >>> 0;
  }

  /** The next number, from 0 to 2³² − 1. */
  // #region draw
  draw() {
    this.state = (this.state + 0x6d2b79f5) >>> 0;
    let n = this.state;
    n = Math.imul(n ^ (n >>> 15), n | 1);
    n ^= n + Math.imul(n ^ (n >>> 7), n | 61);
    return (n ^ (n >>> 14)) >>> 0;
  }
  // #endregion

  /** A whole number from 0 to `length` − 1. */
  // #region below
  below(length) {
    return Math.floor((this.draw() / 0x100000000) * length);
  }
  // #endregion

  /** One of the items. An empty list gives null and costs no draw. */
  pick(items) {
    return items.length ? items[this.below(items.length)] : null;
  }

  /** As `pick`, but the item leaves the list. */
  take(items) {
    if (!items.length) return null;
    return items.splice(this.below(items.length), 1)[0];
  }
}

// #region fnv
const FNV_START = 0x811c9dc5;
const mix = (hash, byte) => Math.imul(hash ^ byte, 0x01000193);
// #endregion

/** The 32-bit FNV-1a hash of a text's UTF-8 bytes. */
export function hashText(text) {
  // Escaping spells each byte past ASCII as %XX.
  const bytes = encodeURIComponent(text).match(/%..|./g) ?? [];
  return bytes
    .map((b) => (b.length > 1 ? parseInt(b.slice(1), 16) : b.charCodeAt(0)))
    .reduce(mix, FNV_START) >>> 0;
}

/** The FNV-1a hash of whole numbers or booleans: four bytes each, lowest first. */
export function hashNumbers(numbers) {
  let hash = FNV_START;
  for (const n of numbers) {
    hash = mix(mix(hash, n & 255), (n >>> 8) & 255);
    hash = mix(mix(hash, (n >>> 16) & 255), n >>> 24);
  }
  return hash >>> 0;
}
