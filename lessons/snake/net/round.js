// One game in a room: a lockstep host or guest, with a countdown before its first step.

import { isFinal } from "./session.js";
import { HOST, packet } from "./wire.js";

/** In milliseconds. */
const COUNTDOWN = 3000;

export class Round {
  /** When the countdown ends. It begins once the peer has its game. */
  startsAt = null;
  /** The slots that left before the game was over. */
  leavers = [];

  /** Packets go to `room` behind the round's number, so that a late one cannot reach the next round. */
  constructor(room, number, peer) {
    Object.assign(this, { room, number, peer, label: `${number} ` });
  }

  get isOver() {
    const { rules, session } = this.peer;
    return session !== null && rules.isOver(session.game);
  }

  /** Whether this peer has nothing left to play. */
  get hasEnded() {
    return this.isOver || isFinal(this.peer.state);
  }

  /** The hash of the game, once it is over. */
  get hash() {
    return this.isOver ? this.peer.rules.hash(this.peer.session.game) : null;
  }

  isRunning(now) {
    return this.startsAt !== null && now >= this.startsAt;
  }

  receive(now, from, text) {
    if (text.startsWith(this.label)) this.peer.receive(now, from, text.slice(this.label.length));
  }

  tick(now, input) {
    const { peer } = this;
    if (peer.session) this.startsAt ??= now + COUNTDOWN;
    const packets = !peer.session ? peer.tick(now, null) : this.isRunning(now) ? this.#play(now, input) : this.#wait();
    for (const { to, text } of packets) this.room.send(to, this.label + text);
  }

  #play(now, input) {
    const { session } = this.peer;
    const { step } = session, wasOver = this.isOver;
    const packets = this.peer.tick(now, input);
    if (session.step > step && !wasOver) this.leavers.push(...session.confirmed[step].leaving);
    return packets;
  }

  /** During the countdown the peers talk, and run no step. */
  #wait() {
    return this.room.id === HOST ? this.peer.outbox() : [packet(HOST, this.peer.news())];
  }
}
