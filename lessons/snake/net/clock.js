// A fixed tick rate that holds in a hidden tab too.

/** After a longer stall than this, in milliseconds, the game slows down instead of leaping ahead. */
const MAX_CATCH_UP = 250;

// A hidden tab gets no animation frames and one timer a second, but a worker's timers run on.
const PULSE = "data:text/javascript,onmessage = () => setTimeout(postMessage, 4, 0)";

/** Calls `tick` that many times a second, and `draw` after each burst. Gives a function that stops it. */
export function startClock(rate, tick, draw) {
  const worker = new Worker(PULSE);
  let due = performance.now();
  let running = true;
  worker.onmessage = () => {
    const now = performance.now();
    if (due <= now) {
      for (due = Math.max(due, now - MAX_CATCH_UP); running && due <= now; due += 1000 / rate) tick();
      if (running) draw();
    }
    worker.postMessage(0);
  };
  worker.postMessage(0);
  return () => {
    running = false;
    worker.terminate();
  };
}
