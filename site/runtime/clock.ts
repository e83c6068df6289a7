// The clock behind a program's `Date`, `performance.now` and `console.time`. The time that a program spends watching
// it passes for the timers too.

import type { Timers } from "./timers.ts";

/** Where a pinned clock starts: 2026-01-01T00:00:00Z. */
const EPOCH = 1767225600000;
/** By how much each `shift` of a job moves the clock: no whole number of any unit. */
export const SHIFT_MS = 123_456_789_012;
/** A reading of a pinned clock takes a microsecond. This many in one stretch of work are a busy wait. */
const BUSY_READINGS = 1000;
/** In a busy wait a reading takes a microsecond for each 10 ms waited, up to a limit, so that a long wait is cheap. */
const RAMP_MS = 10;
const LONGEST_READING = 100;

// The program may replace these.
const { floor, min } = Math;

export interface Clock {
  /** When the program began, in milliseconds since 1970. */
  start: number;
  /** Whole milliseconds since then. */
  elapsed(): number;
}

/** The clock of a program with a seed. It moves with the timers, and so reads the same on every run. */
export function pinnedClock(timers: Pick<Timers, "now" | "stretch">): Clock {
  /** Microseconds of reading that the timers have not been given. A few glances must not change their order. */
  let ahead = 0;
  let stretch = -1;
  /** Of this stretch: its readings, the whole milliseconds of `ahead` before it, and those that it has waited. */
  let [readings, before, waited] = [0, 0, 0];
  function elapsed(): number {
    if (stretch !== timers.stretch) {
      stretch = timers.stretch;
      before = floor(ahead / 1000);
      readings = 0;
      waited = 0;
    }
    if (++readings > BUSY_READINGS && ahead >= (before + 1) * 1000) {
      ahead -= 1000;
      timers.now++;
      waited++;
    }
    const reading = floor(timers.now + ahead / 1000);
    ahead += min(1 + floor(waited / RAMP_MS), LONGEST_READING);
    return reading;
  }
  return { start: EPOCH, elapsed };
}

/** The real time. Make it before `installDate`, which replaces `Date.now` with a call to this clock. */
export function realClock(timers?: Timers): Clock {
  const { now } = Date;
  const start = now();
  let stretch = -1;
  /** The first reading of this stretch, and the timers' time then. */
  let [first, began] = [0, 0];
  function elapsed(): number {
    const reading = now() - start;
    if (timers && stretch !== timers.stretch) {
      stretch = timers.stretch;
      first = reading;
      began = timers.now;
    }
    // Two readings can differ by one however close they are.
    if (reading - first > 1) timers?.reach(began + reading - first);
    return reading;
  }
  return { start, elapsed };
}
