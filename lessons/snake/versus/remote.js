// Snake VS over a pretend network. A bot plays on the host, and the player sees the guest's screen.

import { A } from "../game/kit.js";
import { Lab } from "../net/lab.js";
import { botAhead } from "./bot.js";
import { face } from "./face.js";
import { snakeVs } from "./rules.js";

/** The bot thinks only for the ticks on which its snake will step. */
function botMask(session) {
  const { game } = session, pending = session.pending();
  const matters = session.wantsInput() && game.stepsAt(game.tick + 1 + pending.length);
  return matters ? botAhead(game, 0, pending) : 0;
}

class Match {
  constructor(settings, seed) {
    this.settings = settings;
    this.start(seed);
  }

  start(seed) {
    this.seed = seed;
    this.lab = new Lab(snakeVs, { ...this.settings, seed });
    this.player = face.open({ slot: 1 });
    /** The buttons since the guest last took a mask. A press counts also while the game waits. */
    this.pressed = 0;
  }

  update(buttons) {
    const [host, guest] = this.lab.peers.map((peer) => peer.session);
    this.pressed |= buttons;
    if (guest.game.over && buttons & A) return this.start(this.seed + 1);
    if (this.lab.tick === 0 && !(buttons & ~A)) return;
    let mask = 0;
    if (guest.wantsInput()) {
      mask = this.player.input(guest.game, this.pressed, guest.pending());
      this.pressed = 0;
    }
    this.lab.update([botMask(host), mask]);
  }
}

/** The game, as a `play` block would export it. The settings are a `Lab`'s. */
export const remoteGame = (settings) => ({
  width: face.width,
  height: face.height,
  rate: snakeVs.rate,
  diagonals: false,
  create: (seed) => new Match(settings, seed),
  update: (match, [buttons]) => match.update(buttons),
  draw: ({ lab, player }, ctx) => player.draw(lab.peers[1].session.game, ctx),
});
