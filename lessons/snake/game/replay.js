// A game as text, one character a tick, and the game that such a text brings back.

import { Snake } from "./snake.js";

/** The most ticks in a replay: twenty minutes. */
export const MAX_TICKS = 36000;

export const encode = (masks) =>
  masks.map((mask) => String.fromCharCode(48 + mask)).join("");

/** The masks of a replay. Any other text is refused. */
// #region decode
export function decode(replay) {
  if (replay.length > MAX_TICKS) {
    throw new Error("the replay is too long");
  }
  if (/[^0-O]/.test(replay)) {
    throw new Error("this is not a replay");
  }
  const toMask = (c) => c.charCodeAt(0) - 48;
  return [...replay].map(toMask);
}
// #endregion

/** The game as it stands at the end of a replay. */
export function rerun(setup, replay) {
  const game = new Snake(setup);
  for (const mask of decode(replay)) game.update(mask);
  return game;
}
