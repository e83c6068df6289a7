// A guest's side of a room: it answers the host's notices, and plays the rounds that it is invited to.

import { Guest } from "./guest.js";
import { NOTICE } from "./notices.js";
import { Round } from "./round.js";
import { decode, HOST } from "./wire.js";

export class Visitor {
  round = null;
  /** The host's latest. */
  notice = { picks: [], round: 0, players: [], outcome: null, trip: 0, totals: [] };

  constructor(room, rules, hero) {
    Object.assign(this, { room, rules, hero });
  }

  get isBetweenRounds() {
    return !this.round || this.notice.outcome !== null;
  }

  pickHero(_now, hero) {
    this.hero = hero;
    this.#answer(null);
  }

  receive(now, from, text) {
    if (!text.startsWith("{")) return this.round?.receive(now, from, text);
    const notice = from === HOST && decode(NOTICE, text);
    if (!notice) return;
    if (notice.round !== this.notice.round) {
      const isInvited = notice.outcome === null && notice.players.some(({ id }) => id === this.room.id);
      this.round = isInvited ? new Round(this.room, notice.round, new Guest(this.rules, this.hero, now)) : null;
    }
    this.notice = notice;
    this.#answer(notice.sent);
  }

  tick(now, input) {
    if (!this.isBetweenRounds) this.round.tick(now, input);
  }

  #answer(sent) {
    const { hero, round } = this;
    const ending = round?.hasEnded ? { ended: round.number, hash: round.hash } : { ended: 0, hash: null };
    this.room.send(HOST, JSON.stringify({ type: "answer", sent, hero, ...ending }));
  }
}
