const TICK = 1000 / 30; // milliseconds

// Turns the time between frames into whole ticks.
export class Clock {
  jar = 0;

  advance(ms) {
    this.jar += Math.min(ms, 250);
    const ticks = Math.floor(this.jar / TICK);
    this.jar -= ticks * TICK;
    return ticks;
  }
}
