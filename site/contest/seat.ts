// Turns a realm into the scope of a Web Worker that holds one bot, and holds the bot to the protocol.
// The same code seats a bot on the command line, in the checker and in the browser.

import { clone } from "../runtime/clone.ts";
import { installDate } from "../runtime/date.ts";
import type { Global, Host } from "../runtime/host.ts";
import { defineHidden } from "../runtime/patch.ts";
import { seededRandom } from "../runtime/random.ts";
import { installTimers } from "../runtime/timer-globals.ts";
import { Timers } from "../runtime/timers.ts";

/** How long a bot may take for a move, in milliseconds. */
export const MOVE_LIMIT = 1000;
export const SLOW_MOVE = "took over 1 s for a move";

/** What `ask` gives when the answer must be had from `poll`. */
const PENDING = -1;
/** What a message adds to a bot's clock, and what a look at the clock adds where time is not real. */
const MESSAGE_MS = 0.1;
const READING_MS = 0.001;
const MAX_DETAIL = 200;
/**
 * The optimiser of Node 20 takes a top-level `let` of evaluated code for a constant if only functions assign to it.
 * A direct `eval` might assign to anything, so one that is never called stops that.
 */
const KEEP_VARIABLE = "\n;() => eval('');";
const QUIET: Host = { write() {}, ask: () => "", doubt() {} };

/** Why a bot is disqualified. `reason` completes "The bot ...". */
export interface Offence {
  reason: string;
  detail: string;
}

/** The number of a direction and the milliseconds that the bot let pass on its clock, or an offence. */
export type Answer = { direction: number; waited: number } | Offence;

/** A seated bot. Between any two calls, the host lets the realm's microtasks run out. */
export interface Seat {
  /** Whether the bot's code can leave microtasks behind. */
  isAsync: boolean;
  /** Sends the bot its next message. Gives the number of a direction, or -1 if `poll` must tell. */
  ask(done: boolean | undefined): number;
  /** Gives the answer, or runs the bot's next timer and gives nothing. */
  poll(): Answer | undefined;
}

type Handler = (event: object) => unknown;
type Listener = Handler | { handleEvent: Handler };

/**
 * Seats the bot in `source`, which first runs with the first message. Its clock counts only its own time, so that
 * it tells nothing of the opponent: what `stopwatch` measures in a race, and otherwise the same on every run.
 */
export function takeSeat(
  global: Global,
  source: string,
  seed: number,
  stopwatch?: () => number,
  onThrow?: (thrown: unknown) => void,
): Seat {
  const timers = new Timers();
  const evaluate = global.eval;
  let listeners: Listener[] = [];
  /** Reads the script's own `onmessage`. A worker makes a strict script's `var` a global, and `eval` does not. */
  let declared: () => unknown;
  let offence: Offence | undefined;
  let id = 0;
  let direction = PENDING;
  let clock = 0;
  let waited = 0;
  let lastReading: number | undefined;

  function offend(reason: string, what?: unknown): void {
    offence ??= {
      reason,
      // Only read on demand, since the checker doubts any program that reads an engine's wording.
      get detail() {
        return what === undefined ? "" : describe(what);
      },
    };
  }
  function fail(thrown: unknown): void {
    if (!offence) onThrow?.(thrown);
    offend("threw an exception", thrown);
  }

  function postMessage(message?: { id?: unknown; direction?: unknown }): void {
    if (direction !== PENDING) offend("answered twice");
    else if (message?.id !== id || id === 0) offend("sent a wrong ID");
    else {
      direction = directionNumber(message.direction);
      if (direction === PENDING) offend("sent an unknown direction", message.direction ?? "none");
    }
    // Ends a flood at its first message too many.
    if (offence) throw offence;
  }

  function now(): number {
    const reading = stopwatch?.();
    if (reading === undefined) pass(READING_MS);
    else clock += reading - (lastReading ?? reading);
    lastReading = reading;
    timers.now = clock;
    return clock;
  }

  function pass(ms: number): void {
    clock += ms;
    waited += ms;
  }

  function fireTimer(): void {
    timers.fire();
    timers.now = clock;
  }

  function notify(listener: Listener, event: object): void {
    const result =
      typeof listener === "function" ? listener.call(global, event) : listener.handleEvent(event);
    if (result instanceof Promise) result.catch(fail);
  }

  furnish(global, source, now);
  installTimers(global, timers, () => {});
  global.Math.random = seededRandom(seed);
  defineHidden(global, "onmessage", null);
  defineHidden(global, "postMessage", postMessage);
  defineHidden(global, "addEventListener", (type: string, listener: Listener) => {
    if (type === "message" && !listeners.includes(listener)) listeners = [...listeners, listener];
  });
  defineHidden(global, "removeEventListener", (type: string, listener: Listener) => {
    if (type === "message") listeners = listeners.filter((other) => other !== listener);
  });

  return {
    isAsync: /async|Promise|queueMicrotask/.test(source),
    ask(done) {
      try {
        waited = 0;
        lastReading = undefined;
        timers.now = clock += MESSAGE_MS;
        if (id === 0) declared = evaluate(`${source}${KEEP_VARIABLE}() => onmessage`);
        while (timers.wait() === 0) fireTimer();
        direction = PENDING;
        id++;
        const event = { type: "message", data: done === undefined ? { id } : { id, done } };
        const handler = global.onmessage ?? (listeners.length === 0 && declared());
        if (typeof handler === "function") notify(handler as Handler, event);
        for (let at = 0, all = listeners; at < all.length; at++) notify(all[at] as Listener, event);
      } catch (thrown) {
        fail(thrown);
      }
      return offence || waited ? PENDING : direction;
    },
    poll() {
      const wait = direction === PENDING ? timers.wait() : 0;
      if (wait === undefined) offend("did not answer");
      else pass(wait);
      if (waited > MOVE_LIMIT) offend(SLOW_MOVE);
      if (offence || direction !== PENDING) return offence ?? { direction, waited };
      try {
        fireTimer();
      } catch (thrown) {
        fail(thrown);
      }
    },
  };
}

/** Gets a bot's next answer, at once if it can. `pause` waits until the microtasks have run out. */
export function consult(seat: Seat, done: boolean | undefined, pause: () => Promise<unknown>) {
  const direction = seat.ask(done);
  const answer = direction === PENDING ? undefined : { direction, waited: 0 };
  return answer && !seat.isAsync ? answer : awaitAnswer(seat, answer, pause);
}

async function awaitAnswer(seat: Seat, answer: Answer | undefined, pause: () => Promise<unknown>) {
  do {
    await pause();
    answer ??= seat.poll();
  } while (!answer);
  return answer;
}

/** Adds what a bot may expect of any worker. */
function furnish(global: Global, source: string, now: () => number): void {
  defineHidden(global, "self", global);
  defineHidden(global, "performance", { now });
  defineHidden(global, "queueMicrotask", (task: () => void) => void Promise.resolve().then(task));
  global.structuredClone ??= <T>(value: T) => clone(global, value, QUIET) as T;
  global.console ??= new Proxy({} as Console, { get: () => QUIET.write });
  if (source.includes("Date")) installDate(global, QUIET, () => Math.floor(now()));
}

function directionNumber(name: unknown): number {
  return name === "up" ? 0 : name === "down" ? 1 : name === "left" ? 2 : name === "right" ? 3 : PENDING;
}

function describe(value: unknown): string {
  try {
    return String(value).slice(0, MAX_DETAIL).toWellFormed();
  } catch {
    return "";
  }
}
