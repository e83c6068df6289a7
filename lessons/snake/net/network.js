// A network in memory, as bad as you like. Its luck comes from a seed.

import { Rng } from "../game/kit.js";

export class Network {
  /** Latency and jitter are milliseconds. Loss and duplication are percentages. */
  constructor(conditions, seed) {
    this.conditions = { latency: 0, jitter: 0, loss: 0, duplication: 0, ...conditions };
    this.rng = new Rng(seed);
    /** By the time that they are due, then in the order sent. */
    this.flying = [];
  }

  send(now, packet) {
    const { latency, jitter, loss, duplication } = this.conditions;
    if (this.rng.below(100) < loss) return;
    const copies = this.rng.below(100) < duplication ? 2 : 1;
    for (let copy = 0; copy < copies; copy++) {
      const due = now + latency + this.rng.below(jitter + 1);
      const place = this.flying.findLastIndex((other) => other.due <= due) + 1;
      this.flying.splice(place, 0, { due, packet });
    }
  }

  /** Takes the packets that are due. */
  deliver(now) {
    const count = this.flying.findLastIndex(({ due }) => due <= now) + 1;
    return this.flying.splice(0, count).map(({ packet }) => packet);
  }
}
