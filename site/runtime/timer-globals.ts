// `setTimeout` and its relatives, as a program sees them.

import type { Global } from "./host.ts";
import { Timer, type Timers } from "./timers.ts";

// The program may replace this.
const { apply } = Reflect;

/** What the handles of one realm share. */
interface Registry {
  timers: Timers;
  shown: () => void;
  count: number;
  /** The timers whose id the program has asked for. */
  byId: Record<number | string, Timer>;
}

/** What `setTimeout` returns, as in Node. */
class Timeout {
  readonly #timer: Timer;
  readonly #registry: Registry;
  readonly #id: number;
  constructor(timer: Timer, registry: Registry) {
    this.#timer = timer;
    this.#registry = registry;
    this.#id = ++registry.count;
  }
  static isOne(value: object) {
    return #timer in value;
  }
  static timerOf(handle: Timeout) {
    return handle.#timer;
  }
  ref() {
    this.#registry.timers.reference(this.#timer, true);
    return this;
  }
  unref() {
    this.#registry.timers.reference(this.#timer, false);
    return this;
  }
  hasRef() {
    const { referenced, delay, cleared } = this.#timer;
    return referenced && (delay > 0 || !cleared);
  }
  refresh() {
    this.#registry.timers.start(this.#timer);
    return this;
  }
  close() {
    this.#registry.timers.clear(this.#timer);
    return this;
  }
  [Symbol.for("nodejs.util.inspect.custom")]() {
    return `Timeout { id: ${this} }`;
  }
  [Symbol.toPrimitive](hint: string) {
    if (hint !== "number") this.#registry.shown();
    this.#registry.byId[this.#id] = this.#timer;
    return this.#id;
  }
}

/** No proxy can tell that it is asked. */
export function isTimerHandle(value: unknown): boolean {
  return typeof value === "object" && value !== null && Timeout.isOne(value);
}

/** `shown` is called when a timer's handle becomes text, which no two platforms word alike. */
export function installTimers(global: Global, timers: Timers, shown: () => void): void {
  const { TypeError: Refusal } = global;
  const registry: Registry = { timers, shown, count: 0, byId: Object.create(null) };
  function set(callback: unknown, delay: number, repeats: boolean, args: unknown[]): Timeout {
    if (typeof callback !== "function") throw new Refusal("The callback must be a function");
    const timer = new Timer(delay, repeats, () => apply(callback, handle, args));
    const handle: Timeout = new Timeout(timer, registry);
    timers.start(timer);
    return handle;
  }
  function clear(handle: unknown, isImmediate: boolean): void {
    const byId = typeof handle === "number" || typeof handle === "string" ? registry.byId[handle] : undefined;
    const timer = handle instanceof Timeout ? Timeout.timerOf(handle) : byId;
    if (timer && isImmediate === (timer.delay === 0)) timers.clear(timer);
  }
  Object.assign(global, {
    setTimeout: (callback: unknown, ms: unknown, ...args: unknown[]) =>
      set(callback, delayOf(ms), false, args),
    setInterval: (callback: unknown, ms: unknown, ...args: unknown[]) =>
      set(callback, delayOf(ms), true, args),
    setImmediate: (callback: unknown, ...args: unknown[]) => set(callback, 0, false, args),
    clearTimeout: (handle: unknown) => clear(handle, false),
    clearInterval: (handle: unknown) => clear(handle, false),
    clearImmediate: (handle: unknown) => clear(handle, true),
  });
}

/** Node counts whole milliseconds, and takes 1 for anything out of range. */
function delayOf(ms: unknown): number {
  const number = +(ms as number);
  return number >= 1 && number <= 0x7fffffff ? number | 0 : 1;
}
