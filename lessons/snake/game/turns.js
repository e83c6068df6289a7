// Turns that come quicker than the snake steps. A mask can hold one turn, so the rest wait here.
// This comes before the mask is recorded or sent, so the rules and the replays know nothing of it.

import { DIRS, dirNumber, moved, same } from "./kit.js";

/** More waiting turns than this would be taken too late to be what the player meant. */
const MAX_WAITING = 3;

const isAcross = (a, b) => !same(a, b) && !same(moved(a, b), { x: 0, y: 0 });

export class Turns {
  #held = 0;
  #waiting = [];

  /** This tick's mask, given the buttons that are held and the way that the snake last stepped. */
  mask(buttons, dir) {
    const waiting = this.#waiting;
    const pressed = buttons & ~this.#held;
    this.#held = buttons;
    if (waiting.length > 0 && same(waiting[0], dir)) waiting.shift();
    const wanted = DIRS.find((d, bit) => pressed & (1 << bit) && isAcross(d, waiting.at(-1) ?? dir));
    if (wanted && waiting.length < MAX_WAITING) waiting.push(wanted);
    return waiting.length > 0 ? 1 << dirNumber(waiting[0]) : 0;
  }
}
