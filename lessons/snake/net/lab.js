// A host and its guests side by side, with ways to break things.

import { Guest } from "./guest.js";
import { Host } from "./host.js";
import { Network } from "./network.js";
import { isFinal } from "./session.js";
import { HOST } from "./wire.js";

export class Lab {
  /** The settings are those of `lockstep.play`. Peer 0 is the host, and a peer's number is its address. */
  constructor(rules, { peers = 2, heroIds = [], seed = 0, network, faults = [], inputDelay, tickMs, lobby }) {
    Object.assign(this, { rules, seed, faults, inputDelay, tickMs });
    this.tick = 0;
    this.network = new Network(network, seed);
    this.unplugged = new Set();
    this.peers = Array.from({ length: peers }, (_, address) => {
      const hero = heroIds[address] ?? rules.heroes[address % rules.heroes.length];
      return address === HOST ? new Host(rules, hero) : new Guest(rules, hero, 0);
    });
    if (!lobby) this.skipLobby();
  }

  /** Seats the guests and starts every peer, at time 0 and without the network. */
  skipLobby() {
    const [host, ...guests] = this.peers;
    for (const [i, guest] of guests.entries()) host.receive(0, i + 1, guest.tick(0)[0].text);
    host.start(0, this.seed, this.inputDelay);
    for (const { to, text } of host.outbox()) this.peers[to].receive(0, HOST, text);
  }

  /** The time in milliseconds. */
  now() {
    return this.tickMs ? this.tick * this.tickMs : Math.floor((this.tick * 1000) / this.rules.rate);
  }

  /** Whether every peer has stopped or seen its game end. */
  isOver() {
    return this.peers.every(({ state, session }) => isFinal(state) || (session && this.rules.isOver(session.game)));
  }

  /** Faults, then deliveries, then each peer's tick with its player's input. */
  update(inputs = []) {
    if (this.isOver()) return;
    this.tick++;
    const now = this.now();
    for (const fault of this.faults) if (fault.tick === this.tick) this.cause(fault);
    for (const { from, to, text } of this.network.deliver(now)) {
      if (!this.unplugged.has(to)) this.peers[to].receive(now, from, text);
    }
    const [host] = this.peers;
    if (host.heroIds().length === this.peers.length) host.start(now, this.seed, this.inputDelay);
    for (const [from, peer] of this.peers.entries()) {
      const packets = peer.tick(now, inputs[from]);
      if (this.unplugged.has(from)) continue;
      for (const { to, text } of packets) this.network.send(now, { from, to, text });
    }
  }

  cause({ peer: address, kind }) {
    const peer = this.peers[address];
    if (kind === "goodbye") peer.leave();
    if (kind === "unplug") this.unplugged.add(address);
    if (kind === "plug") this.unplugged.delete(address);
    if (kind === "corrupt" && peer.session) this.rules.corrupt(peer.session.game);
    if (kind === "outdated" && address !== HOST) peer.request.content = ~this.rules.content >>> 0;
  }

  /** How each peer is doing. */
  report() {
    return this.peers.map(({ slot, state, session }) => ({
      slot,
      ...state,
      step: session?.step ?? 0,
      confirmed: session?.confirmed.length ?? 0,
      hash: session ? this.rules.hash(session.game) : null,
    }));
  }
}
