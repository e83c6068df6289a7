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

/** A game that takes its masks from a replay, and stands still once they run out. */
// #region playback
export class Playback {
  constructor(setup, replay) {
    this.game = new Snake(setup);
    this.masks = decode(replay);
  }

  get done() {
    const { over, tick } = this.game;
    return over || tick >= this.masks.length;
  }

  update() {
    if (this.done) return;
    this.game.update(this.masks[this.game.tick]);
  }
}
// #endregion

/** The game as it stands at the end of a replay. */
export function rerun(setup, replay) {
  const playback = new Playback(setup, replay);
  while (!playback.done) playback.update();
  return playback.game;
}
