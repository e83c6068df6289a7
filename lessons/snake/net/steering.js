// Who steers: the player, or a bot that stands in while they are away.

export class Steering {
  /** Whether the player has pressed anything since they last left this tab. */
  byHand = false;

  constructor() {
    addEventListener("blur", () => this.handBack());
  }

  takeOver() {
    this.byHand = true;
  }

  handBack() {
    this.byHand = false;
  }
}
