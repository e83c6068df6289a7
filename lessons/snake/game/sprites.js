// The pictures, eight pixels a side. A hex digit is a colour of the palette, and a dot is clear.

// #region apple
export const APPLE = [
  "....67..",
  "...6....",
  ".99699a.",
  "9f99999a",
  "9f99999a",
  "999999aa",
  ".9999aa.",
  "..aaaa..",
];
// #endregion

export const STAR = [
  "...cc...",
  "...cc...",
  "ccc5cccb",
  ".cccccb.",
  "..cccb..",
  ".cccccb.",
  ".cb..cb.",
  "........",
];

export const BRICK = [
  "44444443",
  "43333330",
  "43333330",
  "43333330",
  "43333330",
  "43333330",
  "43333330",
  "30000000",
];

/** A cell of the ghost. The floor shows through every other pixel. */
export const MIST = [
  "........",
  ".d.d.d..",
  "..d.d.d.",
  ".d.d.d..",
  "..d.d.d.",
  ".d.d.d..",
  "..d.d.d.",
  "........",
];

/** The head, facing right. */
export const HEAD = [
  "..888...",
  ".885088.",
  "88855888",
  "88888888",
  "88888888",
  "88855888",
  ".885088.",
  "..888...",
];

/** A sprite after a quarter turn clockwise. */
export const turned = (rows) =>
  [...rows[0]].map((_, x) => rows.map((row) => row[x]).reverse().join(""));

const DOWNWARDS = turned(HEAD), LEFTWARDS = turned(DOWNWARDS);

/** The head in each of the kit's `DIRS`. */
export const HEADS = [turned(LEFTWARDS), DOWNWARDS, LEFTWARDS, HEAD];
