// The host's room: who sits in which slot.

import { HOST, TIMEOUT } from "./wire.js";

/** What the host knows of one player, itself included. */
const newSeat = (address, asked, hero, picks) => ({
  address,
  hero,
  picks, // changes of hero, so that a late message cannot undo one
  asked, // when it last asked for its seat
  started: false,
  presence: "here", // then "leaving", then "gone"
  inputs: [],
  hashes: [],
  acked: 0, // confirmed steps that it is known to have
});

export const isHere = (seat) => seat.presence === "here";

export class Lobby {
  constructor(rules, hero) {
    this.rules = rules;
    /** In joining order. */
    this.seats = [newSeat(HOST, 0, hero, 0)];
    /** Who left before the start, so that a late request does not seat them again. */
    this.departed = new Set();
  }

  seatOf(address) {
    return this.seats.find((seat) => seat.address === address);
  }

  /** Whether the player at an address was here and is no longer. */
  hasDeparted(address) {
    const seat = this.seatOf(address);
    return seat ? !isHere(seat) : this.departed.has(address);
  }

  /** Seats a newcomer or changes a guest's hero. Gives the reason if it refuses. */
  join(now, address, { content, hero, picks }) {
    if (content !== this.rules.content) return "content";
    if (!this.rules.heroes.includes(hero)) return "hero";
    const seat = this.seatOf(address);
    if (!seat && this.seats.length === this.rules.maxPlayers) return "full";
    if (!seat) this.seats.push(newSeat(address, now, hero, picks));
    else if (picks >= seat.picks) Object.assign(seat, { hero, picks, asked: now });
    return null;
  }

  /** Frees the seats of guests who said goodbye or fell silent. Those behind them move up. */
  tidy(now) {
    for (const seat of this.seats.slice(1)) {
      if (!isHere(seat) || now >= seat.asked + TIMEOUT) this.departed.add(seat.address);
    }
    this.seats = this.seats.filter((seat) => !this.departed.has(seat.address));
  }
}
