// The `seed.cjs` of a download. It gives Node the time zone, chance and clock that the program has in the page.

import { type Clock, pinnedClock, realClock } from "../../runtime/clock.ts";
import { installDate } from "../../runtime/date.ts";
import { seededRandom } from "../../runtime/random.ts";
import { installTimers } from "../../runtime/timer-globals.ts";
import { Timers } from "../../runtime/timers.ts";

/** `download.ts` declares this above the bundle. Without a seed, only the time zone is set. */
declare const SEED: number | undefined;

process.env.TZ = "UTC";
const clock = SEED === undefined ? realClock() : pin(SEED);
installDate(globalThis, { write() {}, ask: () => "", doubt() {} }, () => clock.start + clock.elapsed());

function pin(seed: number): Clock {
  const draw = seededRandom(seed);
  Object.assign(Math, { random: () => draw() });
  const pinned = pinnedClock(startTimers());
  performance.now = pinned.elapsed;
  // Node's `console.time` reads this.
  const hrtime = ([seconds, nanoseconds]: [number, number] = [0, 0]): [number, number] => {
    const ms = pinned.elapsed() - seconds * 1e3 - nanoseconds / 1e6;
    return [Math.floor(ms / 1e3), (ms % 1e3) * 1e6];
  };
  process.hrtime = Object.assign(hrtime, { bigint: process.hrtime.bigint });
  return pinned;
}

/** Puts the runtime's timers in the place of Node's. The next one is waited for whenever Node has nothing to do. */
function startTimers(): Timers {
  const { setImmediate, setTimeout } = globalThis;
  const timers = new Timers();
  installTimers(globalThis, timers, () => {});
  const fire = () => timers.fire();
  const waitForNext = () => {
    const wait = timers.wait();
    if (wait === 0) setImmediate(fire);
    else if (wait) setTimeout(fire, wait);
    return wait !== undefined;
  };
  // The next part of a program that grows waits for this event, so it must not come before the last timer.
  const emit = process.emit.bind(process) as (name: string, ...args: unknown[]) => boolean;
  const hold = (name: string, ...args: unknown[]) =>
    name === "beforeExit" ? waitForNext() || (emit(name, ...args) && waitForNext()) : emit(name, ...args);
  Object.assign(process, { emit: hold });
  return timers;
}
