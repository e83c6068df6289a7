// Geometry in whole numbers. A point is anything with an `x` and a `y`.

/** Division that drops the fraction. */
export const div = (a, b) => (a / b) | 0;

/** The way from one point to another. */
export const between = (from, to) => ({ x: to.x - from.x, y: to.y - from.y });

/** Moves a point, in place. */
export function move(point, by) {
  point.x += by.x;
  point.y += by.y;
}

export function distance2(a, b) {
  const dx = b.x - a.x, dy = b.y - a.y;
  return dx * dx + dy * dy;
}

export const isWithin = (reach, a, b) =>
  distance2(a, b) <= reach * reach;

/** The same direction at about that length. An octagon stands in for the circle. */
// #region scaled
export function scaled({ x, y }, length) {
  const big = Math.max(Math.abs(x), Math.abs(y));
  const small = Math.min(Math.abs(x), Math.abs(y));
  const now = Math.max(1, big + div(small * 3, 8));
  return {
    x: div(x * length, now),
    y: div(y * length, now),
  };
}
// #endregion

/** One of 256 directions, clockwise from the upper right: a point on the edge of a square. */
export function around(turn) {
  const along = (turn % 64) - 32;
  const sides = [[32, along], [-along, 32], [-32, -along], [along, -32]];
  const [x, y] = sides[div(turn, 64)];
  return { x, y };
}
