import type { Global } from "./host.ts";

type Callback = (...args: unknown[]) => void;

interface Timer {
  id: number;
  due: number;
  /** The period of an interval, 0 for a timer that fires once. */
  period: number;
  /** An unreferenced timer does not keep the program alive. */
  referenced: boolean;
  run: () => void;
}

/** What `setTimeout` returns, as in Node. */
class Timeout {
  readonly #timer: Timer;
  readonly #shown: () => void;
  constructor(timer: Timer, shown: () => void) {
    this.#timer = timer;
    this.#shown = shown;
  }
  ref() {
    this.#timer.referenced = true;
    return this;
  }
  unref() {
    this.#timer.referenced = false;
    return this;
  }
  hasRef() {
    return this.#timer.referenced;
  }
  [Symbol.for("nodejs.util.inspect.custom")]() {
    return `Timeout { id: ${this} }`;
  }
  [Symbol.toPrimitive](hint: string) {
    if (hint !== "number") this.#shown();
    return this.#timer.id;
  }
}

/** Timers on virtual time, so that they fire in one order everywhere and cost the checker no waiting. */
export class Timers {
  /** Milliseconds since the program began. */
  now = 0;
  /** Ordered by when they are due, then by when they were set. */
  #queue: Timer[] = [];
  #firing: Timer | undefined;
  #count = 0;

  /** `shown` is called when a timer's handle becomes text, which no two platforms word alike. */
  install(global: Global, shown: () => void): void {
    const set = (callback: Callback, delay: number, repeats: boolean, args: unknown[]) => {
      if (typeof callback !== "function") throw new global.TypeError("The callback must be a function");
      const period = repeats ? delay : 0;
      const run = () => callback.apply(handle, args);
      const timer: Timer = { id: ++this.#count, due: this.now + delay, period, referenced: true, run };
      const handle = new Timeout(timer, shown);
      this.#schedule(timer);
      return handle;
    };
    const clear = (handle: unknown) => this.#clear(Number(handle));
    Object.assign(global, {
      setTimeout: (callback: Callback, ms: unknown, ...args: unknown[]) =>
        set(callback, delay(ms), false, args),
      setInterval: (callback: Callback, ms: unknown, ...args: unknown[]) =>
        set(callback, delay(ms), true, args),
      // Node runs an immediate after the timers that are due at start-up, and before any that a timer sets.
      setImmediate: (callback: Callback, ...args: unknown[]) =>
        set(callback, this.now ? 0 : 1.5, false, args),
      clearTimeout: clear,
      clearInterval: clear,
      clearImmediate: clear,
    });
  }

  /** How long until the next timer is due. Undefined when none keeps the program alive. */
  wait(): number | undefined {
    const next = this.#queue[0];
    return next && this.#queue.some((timer) => timer.referenced) ? next.due - this.now : undefined;
  }

  /** Jumps to the next timer and runs it. */
  fire(): void {
    const timer = this.#queue.shift();
    if (!timer) return;
    this.now = timer.due;
    this.#firing = timer;
    timer.run();
    if (timer.period === 0) return;
    timer.due = this.now + timer.period;
    this.#schedule(timer);
  }

  cancelAll(): void {
    this.#queue = [];
  }

  #schedule(timer: Timer): void {
    let low = 0;
    for (let high = this.#queue.length; low < high; ) {
      const middle = (low + high) >> 1;
      if ((this.#queue[middle] as Timer).due <= timer.due) low = middle + 1;
      else high = middle;
    }
    this.#queue.splice(low, 0, timer);
  }

  #clear(id: number): void {
    if (this.#firing?.id === id) this.#firing.period = 0;
    const index = this.#queue.findIndex((timer) => timer.id === id);
    if (index >= 0) this.#queue.splice(index, 1);
  }
}

/** Node counts whole milliseconds, and takes 1 for anything out of range. */
function delay(ms: unknown): number {
  const whole = Math.trunc(Number(ms));
  return whole >= 1 && whole < 2 ** 31 ? whole : 1;
}
