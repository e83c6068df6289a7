// Chooses the input delay. An input goes to the host and comes back in a step, which takes one round trip.

/** How many round trips are remembered, and how many are enough to go by. */
const KEPT = 12, ENOUGH = 4;
/** Spare time for a trip that is slower than usual. */
const MARGIN = 1.25;
/** A message also waits for a tick at each end. */
const TICKS_WAITED = 2;

/** The latest round trips to one guest, in milliseconds. */
export class Trips {
  #all = [];

  add(time) {
    this.#all = [...this.#all, time].slice(-KEPT);
  }

  get areEnough() {
    return this.#all.length >= ENOUGH;
  }

  /** Three trips in four are no slower, so one hiccup does not count. */
  get usual() {
    const sorted = [...this.#all].sort((a, b) => a - b);
    return sorted[Math.ceil(sorted.length * 0.75) - 1] ?? 0;
  }
}

/** The steps that cover a round trip, but no more than a second's. */
export const delayFor = (trip, rate) =>
  Math.min(Math.ceil((trip * MARGIN * rate) / 1000) + TICKS_WAITED, rate);
