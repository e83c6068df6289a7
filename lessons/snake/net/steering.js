// One player's keys and touch pad, with a bot that stands in while they are away.

import { make } from "./dom.js";

export class Steering {
  /** Whether the player has pressed anything since they last left this tab. */
  byHand = false;

  /** `controls` is the page's, for one player. The keys work while `screen` has the focus. */
  constructor(controls, label, ...pictures) {
    this.controls = controls;
    const role = { className: "net-screen", tabIndex: 0, role: "application", ariaLabel: label };
    this.screen = make("div", role, ...pictures);
    this.pads = controls.pads(() => this.takeOver());
    this.screen.onkeydown = (event) => {
      if (event.ctrlKey || event.metaKey || event.altKey || !controls.key(event)) return;
      event.preventDefault();
      this.takeOver();
    };
    this.screen.onkeyup = (event) => void controls.key(event);
    this.screen.onblur = () => controls.release();
    addEventListener("blur", () => this.handBack());
  }

  takeOver() {
    this.byHand = true;
  }

  handBack() {
    this.byHand = false;
  }

  /** The buttons held. Reading them uses up a tap. */
  mask() {
    return this.controls.read()[0];
  }
}
