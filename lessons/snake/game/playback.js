import { decode } from "./replay.js";
import { Snake } from "./snake.js";

// A game that takes its masks from a replay, one a tick.
export class Playback {
  constructor(setup, replay) {
    this.game = new Snake(setup);
    this.masks = decode(replay);
  }

  get done() {
    return this.game.over || this.game.tick >= this.masks.length;
  }

  update() {
    if (this.done) return;
    this.game.update(this.masks[this.game.tick]);
  }
}
