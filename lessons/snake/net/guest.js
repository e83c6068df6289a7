// A player who joins a host's room, sends inputs and runs what the host confirms.

import { isFinal, isPlayable, Session } from "./session.js";
import { acknowledge, batch, decode, fresh, HOST, packet, TIMEOUT, TO_GUEST } from "./wire.js";

/** Milliseconds of silence after which a guest blames the host for a wait, whatever it last said. */
const STALE = 500;

export class Guest {
  /** It asks for a seat from its first tick on. */
  constructor(rules, hero, now) {
    this.rules = rules;
    this.request = { type: "join", content: rules.content, hero, picks: 0 };
    this.slot = null;
    this.room = [];
    this.session = null;
    /** A `status`, with its `waitingFor`, `desyncStep` or `reason`. */
    this.state = { status: "lobby" };
    /** When the host was last heard. */
    this.heard = now;
    /** Whether there is nothing more to say to the host. */
    this.done = false;
    /** How many of its inputs and hashes the host is known to have. */
    this.acked = { inputs: 0, hashes: 0 };
    /** The slots that the host last said were late. */
    this.late = [];
  }

  heroIds() {
    return this.room;
  }

  pickHero(hero) {
    if (!this.rules.heroes.includes(hero)) return;
    this.request.hero = hero;
    this.request.picks++;
  }

  leave() {
    if (!isFinal(this.state)) this.state = { status: "left" };
  }

  receive(now, from, text) {
    const message = from === HOST && decode(TO_GUEST, text);
    if (!message || !this.isPlausible(message)) return;
    this.heard = now;
    if (message.type === "stop") this.stop(message.state);
    else if (!isFinal(this.state)) this.handle(message);
  }

  /** Runs at most one step, and gives the packets to send. */
  tick(now, input) {
    if (now >= this.heard + TIMEOUT) this.stop({ status: "hostLeft" });
    if (this.session && !isFinal(this.state)) this.play(now, input);
    return this.done ? [] : [packet(HOST, this.news())];
  }

  /** Ends in that state, unless it has ended already. */
  stop(state) {
    if (!isFinal(this.state)) this.state = state;
    this.done = true;
  }

  /** Whether an honest host could have sent it. */
  isPlausible({ type, state, slot, setup, steps }) {
    if (type === "stop") return isFinal(state);
    if (type === "start") return slot < setup.heroIds.length && isPlayable(this.rules, setup);
    if (type === "room" || !this.session) return true;
    return fresh(steps, this.session.confirmed.length).every(
      ({ players, leaving }) =>
        players.length === this.room.length &&
        players.every((input) => this.rules.isInput(input)) &&
        leaving.every((leaver) => leaver < players.length),
    );
  }

  handle(message) {
    const { session, acked } = this;
    if (message.type === "room" && !session) {
      this.slot = message.slot;
      this.room = message.heroIds;
    } else if (message.type === "start" && !session) {
      this.slot = message.slot;
      this.room = message.setup.heroIds;
      this.session = new Session(this.rules, message.setup);
      this.state = { status: "running" };
    } else if (message.type === "play" && session) {
      session.confirmed.push(...fresh(message.steps, session.confirmed.length));
      acked.inputs = acknowledge(acked.inputs, message.inputs, session.inputs);
      acked.hashes = acknowledge(acked.hashes, message.hashes, session.hashes);
      this.late = message.late;
    }
  }

  /** One tick of the run. With nobody else known to be late, a wait is for the host. */
  play(now, input) {
    this.session.sample(input);
    this.late = this.late.filter((slot) => slot !== 0 && slot !== this.slot && now < this.heard + STALE);
    const waitingFor = this.late.length ? this.late : [0];
    this.state = this.session.advance() ? { status: "running" } : { status: "waiting", waitingFor };
  }

  /** All that the host has not acknowledged yet. */
  news() {
    const { session, acked } = this;
    if (this.state.status === "left") return { type: "goodbye" };
    if (!session) return this.request;
    return {
      type: "play",
      inputs: batch(session.inputs, acked.inputs),
      hashes: batch(session.hashes, acked.hashes),
      steps: session.confirmed.length,
    };
  }
}
