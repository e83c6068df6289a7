// One round as this player sees and steers it.

import { write } from "./dom.js";
import { isFinal } from "./session.js";
import { describe } from "./words.js";

/** Milliseconds of waiting that are not worth a banner, and for which one says that a player left. */
const PATIENCE = 300, FAREWELL = 4000;

export class Run {
  #steppedAt = 0;
  #leftAt = -Infinity;

  /** `side` is the room's `Organiser` or `Visitor`, whose round has its game. */
  constructor({ face, display, steering, banner }, side) {
    const { round } = side;
    Object.assign(this, { face, display, steering, banner, side, round, peer: round.peer });
    this.view = face.open({ slot: this.peer.slot, device: display.device });
    display.controls.release();
  }

  /** A player who leaves a menu open is coming back to it, so no bot answers it. */
  get isPiloted() {
    return this.face.pilot && !this.steering.byHand && !this.view.isChoosing?.();
  }

  tick(now) {
    const { round, peer: { session } } = this;
    const { step } = session, leavers = round.leavers.length;
    const isRunning = round.isRunning(now);
    // A press during the countdown takes over from the bot, and is not saved up for the first step.
    if (!isRunning) this.display.controls.read();
    this.side.tick(now, isRunning && session.wantsInput() ? this.#input() : null);
    if (round.leavers.length > leavers) this.#leftAt = now;
    if (session.step > step || !isRunning) this.#steppedAt = now;
    if (session.step > step) this.view.stepped?.(session.game);
  }

  #input() {
    const { session, slot } = this.peer;
    const [mask] = this.display.controls.read();
    if (this.isPiloted) return this.face.pilot(session.game, slot, session.pending());
    return this.view.input(session.game, mask, session.pending());
  }

  /** As the game calls that player, behind the name that they chose. */
  nameOf(slot) {
    const inGame = this.face.playerName(slot, this.peer.heroIds()[slot]);
    const chosen = this.side.notice.players[slot]?.name;
    return chosen ? `${chosen} (${inGame})` : inGame;
  }

  show(now) {
    write(this.banner, this.#headline(now));
    this.banner.classList.toggle("net-count", !this.round.isRunning(now));
    if (!document.hidden) this.view.draw(this.peer.session.game, this.display.canvas.getContext("2d"));
  }

  #headline(now) {
    const { round, peer: { state } } = this;
    if (!round.isRunning(now)) return `${Math.ceil(((round.startsAt ?? now) - now) / 1000) || ""}`;
    if (now < this.#leftAt + FAREWELL) return `${this.nameOf(round.leavers.at(-1))} left the game`;
    if (round.isOver) return "";
    // The room outlives its rounds, so a host that lockstep has given up on is only out of reach.
    if (state.status === "hostLeft") return "The connection was lost for too long";
    if (state.status === "waiting" && round.room.isAway) return "Reconnecting…";
    const stalled = state.status === "waiting" && now > this.#steppedAt + PATIENCE;
    return stalled || isFinal(state) ? describe(state, (slot) => this.nameOf(slot)) : "";
  }

  /** Who this player is, who has left, and how to play or how it ended. */
  sentences() {
    const { face, round, peer, side: { notice } } = this;
    const facts = [`You are ${this.nameOf(peer.slot)}.`, ...round.leavers.map((slot) => `${this.nameOf(slot)} left the game.`)];
    if (notice.outcome === "desync") return [...facts, "The games differ, so this round does not count."];
    if (round.isOver && notice.outcome === "agreed") {
      return [...facts, `The game is over, with the same hash for everyone: ${round.hash.toString(16).padStart(8, "0")}.`];
    }
    if (round.hasEnded || notice.outcome) return [...facts, round.isOver ? "Comparing the hashes…" : "The game has stopped."];
    return [...facts, face.help(this.display.device), this.isPiloted ? "A bot stands in until you do." : ""];
  }
}
