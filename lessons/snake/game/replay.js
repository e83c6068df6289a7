// A game as text, one character a tick, and the game that such a text brings back.

import { Snake } from "./snake.js";

/** The most ticks in a replay: twenty minutes. */
export const MAX_TICKS = 36000;

export const encode = (masks) =>
  masks.map((mask) => String.fromCharCode(48 + mask)).join("");

/** The masks of a replay. Any other text is refused. */
// #region decode
export function decode(replay) {
  if (replay.length > MAX_TICKS) throw new Error("too long");
  if (/[^0-O]/.test(replay)) throw new Error("not a replay");
  return [...replay].map((letter) => letter.charCodeAt(0) - 48);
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
    return this.game.over || this.game.tick >= this.masks.length;
  }

  update() {
    if (!this.done) this.game.update(this.masks[this.game.tick]);
  }
}
// #endregion

/** The game as it stands at the end of a replay. */
export function rerun(setup, replay) {
  const playback = new Playback(setup, replay);
  while (!playback.done) playback.update();
  return playback.game;
}
