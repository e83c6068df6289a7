// The player in slot 0, who opens the room and decides what each step is.
// Like a guest, it reads no clock and sends nothing itself: the time and
// messages go in, and packets come out.

import { confirmed as complete } from "./confirm.js";
import { isHere, Lobby } from "./lobby.js";
import { CHECK_EVERY, INPUT_DELAY, isFinal, isPlayable, Session } from "./session.js";
import { acknowledge, batch, decode, fresh, HOST, packet, TIMEOUT, TO_HOST } from "./wire.js";

export class Host {
  constructor(rules, hero) {
    this.rules = rules;
    this.lobby = new Lobby(rules, hero);
    this.slot = 0;
    this.session = null;
    /** A `status`, with its `waitingFor`, `desyncStep` or `reason`. */
    this.state = { status: "lobby" };
    /** When the latest step was confirmed. */
    this.progress = 0;
    /** The answers due to those who are not in the run, by address. */
    this.stops = new Map();
  }

  heroIds() {
    return this.lobby.seats.map((seat) => seat.hero);
  }

  pickHero(hero) {
    if (!this.session && this.rules.heroes.includes(hero)) this.lobby.seats[0].hero = hero;
  }

  /** Starts the run with those who are in the room, if it can. */
  start(now, seed, inputDelay = INPUT_DELAY) {
    if (this.state.status !== "lobby") return;
    this.lobby.tidy(now);
    const setup = { heroIds: this.heroIds(), seed, inputDelay };
    if (!isPlayable(this.rules, setup)) return;
    this.session = new Session(this.rules, setup);
    for (const seat of this.lobby.seats) seat.inputs = Array(inputDelay).fill(null);
    this.state = { status: "running" };
    this.progress = now;
  }

  leave() {
    if (!isFinal(this.state)) this.state = { status: "left" };
  }

  receive(now, from, text) {
    const message = from !== HOST && decode(TO_HOST, text);
    const ending = message && this.handle(now, from, message);
    if (ending) this.stops.set(from, ending);
  }

  /** Runs at most one step, and gives the packets to send. */
  tick(now, input) {
    if (this.state.status === "lobby") this.lobby.tidy(now);
    else if (!isFinal(this.state)) this.play(now, input);
    return this.outbox();
  }

  /** Acts on a message, or gives the state that its sender must end in. */
  handle(now, from, message) {
    if (this.state.status === "left") return { status: "hostLeft" };
    if (this.state.status === "desync") return this.state;
    if (this.lobby.hasDeparted(from)) return { status: "removed" };
    const seat = this.lobby.seatOf(from);
    if (message.type === "join") {
      const reason = this.session ? !seat && "started" : this.lobby.join(now, from, message);
      return reason ? { status: "refused", reason } : null;
    }
    // A goodbye can overtake the request that it takes back.
    if (!seat && !this.session && message.type === "goodbye") this.lobby.departed.add(from);
    if (!seat) return { status: "removed" };
    if (message.type === "goodbye") seat.presence = "leaving";
    else if (this.session) this.accept(seat, message);
    return null;
  }

  /** Files a guest's news. Claims that no honest guest could make yet are cut off. */
  accept(seat, { inputs, hashes, steps }) {
    const { confirmed } = this.session;
    seat.started = true;
    seat.acked = acknowledge(seat.acked, steps, confirmed);
    const room = Math.floor(confirmed.length / CHECK_EVERY) - seat.hashes.length;
    seat.hashes.push(...fresh(hashes, seat.hashes.length).slice(0, room));
    this.takeInputs(seat, inputs);
  }

  /** Files a player's new inputs. One that the game cannot read removes the player. */
  takeInputs(seat, inputs) {
    const { confirmed, setup } = this.session;
    const room = confirmed.length + setup.inputDelay + 1 - seat.inputs.length;
    const items = fresh(inputs, seat.inputs.length).slice(0, room);
    if (items.every((input) => input === null || this.rules.isInput(input))) seat.inputs.push(...items);
    else seat.presence = "leaving";
  }

  /** One tick of the run: sample, confirm, step, compare. */
  play(now, input) {
    const { session } = this;
    const { seats } = this.lobby;
    session.sample(input);
    this.takeInputs(seats[0], batch(session.inputs, seats[0].inputs.length));
    if (!isHere(seats[0])) return this.leave();
    if (now >= this.progress + TIMEOUT) {
      for (const slot of this.late()) if (slot !== 0) seats[slot].presence = "leaving";
    }
    this.confirm(now);
    this.state = session.advance() ? { status: "running" } : { status: "waiting", waitingFor: this.late() };
    this.compareHashes();
  }

  /** The slots whose input for the next unconfirmed step is missing. */
  late() {
    const step = this.session.confirmed.length;
    return this.slots((seat) => isHere(seat) && seat.inputs.length <= step);
  }

  /** Puts together each step that has the inputs of all who are here. The others are neutral. */
  confirm(now) {
    const { lobby: { seats }, session: { confirmed }, rules: { neutral } } = this;
    const here = this.slots(isHere);
    const waiting = here.map((slot) => seats[slot].inputs.slice(confirmed.length).map((input) => input ?? neutral));
    for (const inputs of complete(waiting)) {
      const leaving = this.slots((seat) => seat.presence === "leaving");
      for (const slot of leaving) seats[slot].presence = "gone";
      confirmed.push({ players: seats.map((_, slot) => inputs[here.indexOf(slot)] ?? neutral), leaving });
      this.progress = now;
    }
  }

  compareHashes() {
    const check = this.session.hashes.findIndex((own, i) =>
      this.lobby.seats.some(({ hashes }) => i < hashes.length && hashes[i] !== own),
    );
    if (check >= 0) this.state = { status: "desync", desyncStep: (check + 1) * CHECK_EVERY };
  }

  slots(fits) {
    const { seats } = this.lobby;
    return seats.map((_, slot) => slot).filter((slot) => fits(seats[slot]));
  }

  /** The news for each guest in slot order, then the stops in address order. */
  outbox() {
    const guests = isFinal(this.state) ? [] : this.slots(isHere).filter((slot) => slot !== 0);
    const news = guests.map((slot) => packet(this.lobby.seats[slot].address, this.news(slot)));
    const stops = [...this.stops].sort(([a], [b]) => a - b);
    this.stops.clear();
    return [...news, ...stops.map(([to, state]) => packet(to, { type: "stop", state }))];
  }

  /** All that a guest has not acknowledged yet. */
  news(slot) {
    const { session } = this;
    const seat = this.lobby.seats[slot];
    if (!session) return { type: "room", slot, heroIds: this.heroIds() };
    if (!seat.started) return { type: "start", slot, setup: session.setup };
    return {
      type: "play",
      steps: batch(session.confirmed, seat.acked),
      inputs: seat.inputs.length,
      hashes: seat.hashes.length,
      late: this.late(),
    };
  }
}
