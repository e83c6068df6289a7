// The host's side of a room: it starts each round, compares how it ended, and keeps the totals.

import { delayFor, Trips } from "./delay.js";
import { Host } from "./host.js";
import { isHere } from "./lobby.js";
import { ANSWER } from "./notices.js";
import { Round } from "./round.js";
import { decode, HOST, TIMEOUT } from "./wire.js";

/** Milliseconds between notices, and for which they go on after the last change. */
const REPEAT = 100, QUIET = 3000;
/** Milliseconds that the invited have to take their seats. */
const GATHERING = 5000;
const GOODBYE = JSON.stringify({ type: "goodbye" });

export class Organiser {
  round = null;
  notice = { type: "notice", sent: 0, picks: [], round: 0, players: [], outcome: null, trip: 0, totals: [] };
  /** By member: its latest answer, and its round trips. */
  #guests = new Map();
  #changedAt = 0;

  /** `points(game, slot)` is what a finished game adds to a player's total. */
  constructor(room, rules, hero, points) {
    Object.assign(this, { room, rules, hero, points });
  }

  get isBetweenRounds() {
    return !this.round || this.notice.outcome !== null;
  }

  /** Who would play in a round that started now. */
  get candidates() {
    const present = this.room.members.filter((member) => !member.away);
    return present.slice(0, this.rules.maxPlayers).map(({ id, name }) => ({ id, name }));
  }

  get canStart() {
    return this.isBetweenRounds && this.candidates.length >= this.rules.minPlayers;
  }

  start(now, seed) {
    if (!this.canStart) return;
    this.round = new Round(this.room, this.notice.round + 1, new Host(this.rules, this.hero));
    Object.assign(this, { seed, invitedAt: now, endedAt: null });
    Object.assign(this.notice, { round: this.round.number, players: this.candidates, outcome: null });
  }

  pickHero(now, hero) {
    this.hero = hero;
    this.#changedAt = now;
  }

  /** The room knows at once when a tab closes, so lockstep need not wait for it. */
  membersChanged(now) {
    this.#changedAt = now;
    const gone = [...this.#guests.keys()].filter((id) => !this.room.members.some((member) => member.id === id));
    for (const id of gone) {
      this.#guests.delete(id);
      this.round?.peer.receive(now, id, GOODBYE);
    }
    for (const { id } of this.room.members) {
      if (id !== HOST && !this.#guests.has(id)) this.#guests.set(id, { trips: new Trips(), answer: null });
    }
  }

  receive(now, from, text) {
    if (!text.startsWith("{")) return this.round?.receive(now, from, text);
    const answer = decode(ANSWER, text), guest = this.#guests.get(from);
    if (!answer || !guest || !this.rules.heroes.includes(answer.hero)) return;
    if (answer.hero !== guest.answer?.hero) this.#changedAt = now;
    if (answer.sent !== null && answer.sent <= now) guest.trips.add(now - answer.sent);
    guest.answer = answer;
  }

  tick(now, input) {
    if (!this.isBetweenRounds) {
      this.#changedAt = now;
      if (!this.round.peer.session) this.#gather(now);
      this.round.tick(now, input);
      if (this.round.hasEnded) this.#conclude(now);
    }
    if (now < this.#changedAt + QUIET && now >= this.notice.sent + REPEAT) this.#post(now);
  }

  #post(now) {
    const picks = [...this.#guests].flatMap(([id, { answer }]) => (answer ? [{ id, hero: answer.hero }] : []));
    Object.assign(this.notice, { sent: now, picks: [{ id: HOST, hero: this.hero }, ...picks] });
    for (const id of this.#guests.keys()) this.room.send(id, JSON.stringify(this.notice));
  }

  /** Starts lockstep once all the invited are seated and measured, or have had their time. */
  #gather(now) {
    const { notice, round: { peer } } = this;
    const invited = notice.players.filter(({ id }) => this.#guests.has(id));
    const isReady = ({ id }) => peer.lobby.seatOf(id) && this.#guests.get(id).trips.areEnough;
    if (!invited.every(isReady) && now < this.invitedAt + GATHERING) return;
    // Seats go by the order in the room, so that everyone keeps a colour from round to round.
    peer.lobby.seats.sort((a, b) => a.address - b.address);
    const trips = peer.lobby.seats.map(({ address }) => this.#guests.get(address)?.trips.usual ?? 0);
    notice.trip = Math.round(Math.max(...trips));
    peer.start(now, this.seed, delayFor(notice.trip, this.rules.rate));
    if (!peer.session) notice.outcome = "calledOff";
    const playerAt = ({ address }) => notice.players.find(({ id }) => id === address) ?? { id: address, name: "" };
    notice.players = peer.lobby.seats.map(playerAt);
    this.#post(now);
  }

  /** Lockstep compares hashes only every so often, so the last one is compared here. */
  #conclude(now) {
    const { notice, round } = this;
    this.endedAt ??= now;
    const seats = round.peer.lobby.seats.slice(1).filter(isHere);
    const answers = seats.map(({ address }) => this.#guests.get(address)?.answer);
    const final = answers.filter((answer) => answer?.ended === round.number);
    if (final.length < answers.length && now < this.endedAt + TIMEOUT) return;
    const differs = final.some(({ hash }) => hash !== null && hash !== round.hash);
    if (differs || round.peer.state.status === "desync") notice.outcome = "desync";
    else notice.outcome = round.isOver ? "agreed" : "calledOff";
    if (notice.outcome === "agreed") this.#addPoints(round.peer.session.game);
    // At once, since a host that now stalls for longer than `QUIET` would never post it.
    this.#post(now);
  }

  #addPoints(game) {
    const totals = new Map(this.notice.totals.map((total) => [total.id, total]));
    for (const [slot, player] of this.notice.players.entries()) {
      totals.set(player.id, { ...player, points: (totals.get(player.id)?.points ?? 0) + this.points(game, slot) });
    }
    this.notice.totals = [...totals.values()].sort((a, b) => b.points - a.points);
  }
}
