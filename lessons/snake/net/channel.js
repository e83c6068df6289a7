// Carries lockstep's packets between the tabs of one browser.

import { Guest } from "./guest.js";
import { Host } from "./host.js";
import { HOST, packet } from "./wire.js";

/** Milliseconds for which a room counts as open after its host last said so. */
const FRESH = 1000;

const randomId = () => crypto.getRandomValues(new Uint32Array(1))[0];

/** Every tab hears every letter, and keeps those for its room and address. */
export class Channel {
  /** This tab's host or guest, while it is in a room. */
  peer = null;
  /** The open room that was heard of last. */
  offer = null;

  constructor(name, rules) {
    this.rules = rules;
    this.tabs = new BroadcastChannel(`tickbook-lockstep:${name}`);
    this.tabs.onmessage = ({ data: { open, room, from, to, text } }) => {
      const now = performance.now();
      if (open) this.offer = { room, until: now + FRESH };
      else if (room === this.room && to === this.address) this.peer?.receive(now, from, text);
    };
  }

  /** Whether another tab has a room to join. */
  hasOffer() {
    return this.offer !== null && performance.now() < this.offer.until;
  }

  host(hero) {
    this.room = randomId();
    this.address = HOST;
    this.peer = new Host(this.rules, hero);
  }

  join(hero) {
    this.room = this.offer.room;
    this.address = HOST + 1 + randomId();
    this.peer = new Guest(this.rules, hero, performance.now());
  }

  start() {
    this.peer.start(performance.now(), randomId());
  }

  tick(input) {
    this.send(this.peer.tick(performance.now(), input));
    const open = this.address === HOST && this.peer.state.status === "lobby";
    if (open) this.tabs.postMessage({ open, room: this.room });
  }

  /** Says goodbye at once, since the tab may be closing. A channel loses nothing, so once is enough. */
  leave() {
    const { peer } = this;
    if (!peer) return;
    peer.leave();
    this.tick(null);
    const stop = (seat) => packet(seat.address, { type: "stop", state: { status: "hostLeft" } });
    if (this.address === HOST) this.send(peer.lobby.seats.slice(1).map(stop));
    this.peer = null;
  }

  send(packets) {
    for (const { to, text } of packets) this.tabs.postMessage({ room: this.room, from: this.address, to, text });
  }
}
