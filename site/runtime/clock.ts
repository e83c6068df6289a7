// The clock behind a program's `Date`, `performance.now` and `console.time`.

import type { Timers } from "./timers.ts";

/** Where a pinned clock starts: 2026-01-01T00:00:00Z. */
const EPOCH = 1767225600000;
/** A pinned clock gains a millisecond for this many readings, so that a loop that waits for it ends. */
const READINGS_PER_MS = 1000;

export interface Clock {
  /** When the program began, in milliseconds since 1970. */
  start: number;
  /** Whole milliseconds since then. */
  elapsed(): number;
}

/** The clock of a program with a seed. It moves with the timers, and so reads the same on every run. */
export function pinnedClock(timers: Timers): Clock {
  let readings = 0;
  return { start: EPOCH, elapsed: () => Math.floor(timers.now + readings++ / READINGS_PER_MS) };
}

/** The real time. Make it before `installDate`, which replaces `Date.now` with a call to this clock. */
export function realClock(): Clock {
  const { now } = Date;
  const start = now();
  return { start, elapsed: () => now() - start };
}
