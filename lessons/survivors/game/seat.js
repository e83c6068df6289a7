// Turns one player's buttons into one hero's input. Its menus are local, and no part of the run.

import { A, DOWN, UP } from "../../snake/game/kit.js";
import { isPlaying } from "./hero.js";

/** Ticks for which a new menu ignores the buttons, which may have been meant for the fight. */
const SETTLE = 12;

export class Seat {
  /** "offer", "pause" or null. */
  menu = null;
  cursor = 0;
  paused = false;
  /** Whether the player has chosen to leave. */
  leaving = false;
  #pick;
  #held = A;
  #settling = 0;

  /** `action` is the name of this player's A key, for the menus to show. */
  constructor(slot, { action, canLeave }) {
    this.slot = slot;
    this.action = action;
    this.pauseMenu = canLeave ? ["Resume", "Leave the run"] : ["Resume"];
  }

  /** This tick's input: `{ mask, pick, paused }`. */
  input(world, mask) {
    const hero = world.heroes[this.slot];
    const pressed = mask & ~this.#held;
    this.#held = mask;
    // Lockstep may not sample every tick, so a pick is repeated until its offer closes.
    if (hero.offer.length === 0 || this.#pick?.offer !== world.offerSeq) this.#pick = undefined;
    if (!isPlaying(hero)) this.paused = false;
    const mustPick = hero.offer.length > 0 && !this.#pick;
    this.#open(this.paused ? "pause" : mustPick ? "offer" : null);

    if (this.#settling > 0) this.#settling--;
    else if (pressed & A) this.#confirm(world, hero);
    else if (this.menu) this.#scroll(pressed, this.paused ? this.pauseMenu.length : hero.offer.length);
    return { mask: this.menu ? 0 : mask, pick: this.#pick, paused: this.paused };
  }

  #open(menu) {
    if (menu === this.menu) return;
    this.menu = menu;
    this.cursor = 0;
    this.#settling = menu === "offer" ? SETTLE : 0;
  }

  #scroll(pressed, choices) {
    if (pressed & DOWN) this.cursor = (this.cursor + 1) % choices;
    if (pressed & UP) this.cursor = (this.cursor + choices - 1) % choices;
  }

  #confirm(world, hero) {
    if (this.menu === "offer") this.#pick = { offer: world.offerSeq, index: this.cursor };
    else if (this.menu === "pause") this.leaving = this.cursor === 1;
    this.paused = this.menu === null && isPlaying(hero) && !this.#pick;
    this.#open(null);
  }
}
