// A browser's timers and animation frames, on virtual time.

import { type Heap, withItem, withoutRoot } from "../../runtime/queues.ts";

const FRAME_MS = 1000 / 60;
/** From this depth on, browsers make a timer that a timer set wait for at least so long. */
const NESTED = { depth: 5, ms: 4 };
/** A timeout that has set the next one this often, with nothing printed, counts as an interval. */
const ENDLESS_DEPTH = 2000;
/** An open page that lags by more than this does not make up for the beats that it missed. */
const MAX_LAG_MS = 250;
/** Puts a task after all others that are due with it. */
const LAST = 2 ** 40;

interface Task {
  id: number;
  run(): unknown;
  /** An interval's delay. */
  every: number | undefined;
  /** How many timers led to it. */
  depth: number;
}

const hops = new MessageChannel();
const hopping: (() => void)[] = [];
hops.port1.onmessage = () => hopping.shift()?.();

/** Lets the microtasks run out. */
export function hop(): Promise<void> {
  hops.port2.postMessage(0);
  return new Promise((resolve) => hopping.push(resolve));
}

export const realDelay = (ms: number) => new Promise((resolve) => setTimeout(resolve, ms));

export class Scheduler {
  /** Milliseconds since the run began. A clock moves it on while the program is busy. */
  now = 0;
  /** Changes with each task, so that a clock can tell one stretch of work from the next. */
  stretch = 0;
  isClosed = false;
  /** Told before the time moves on. */
  onAdvance = (_ms: number) => {};
  /** Called whenever the program rests. */
  onIdle = async () => {};
  #agenda: Heap<Task> | undefined;
  readonly #tasks = new Map<number, Task>();
  /** The ids of the tasks that a run waits for. */
  readonly #awaited = new Set<number>();
  readonly #frames = new Map<number, (time: number) => void>();
  #frameTask: number | undefined;
  /** Each says whether some work of the browser's own, such as loading an image, is still going on. */
  readonly #loads = new Set<() => boolean>();
  #ids = 0;
  /** The runtime's own tasks count down, so that the program's ids are 1, 2, 3. */
  #ownIds = 0;
  #order = 0;
  #depth = 0;
  #isLive = false;

  constructor(
    /** Whether a wait takes real time. */
    readonly isPaced: boolean,
    /** Takes what a callback throws. */
    readonly fail: (thrown: unknown) => void,
  ) {}

  /** Whether a timeout is still to fire. */
  get isPending(): boolean {
    return this.#awaited.size > 0;
  }

  /** The delay of the slowest interval. */
  get longestBeat(): number {
    return [...this.#tasks.values()].reduce((longest, { every = 0 }) => Math.max(longest, every), 0);
  }

  set(run: () => unknown, ms: number, repeats: boolean): number {
    const delay = Math.max(ms | 0, this.#depth > NESTED.depth ? NESTED.ms : 0);
    const every = repeats ? Math.max(ms | 0, NESTED.ms) : undefined;
    const task = { id: ++this.#ids, run, every, depth: this.#depth + 1 };
    this.#add(task, this.now + delay, !repeats && task.depth < ENDLESS_DEPTH);
    return task.id;
  }

  clear(id: number): void {
    this.#tasks.delete(id);
    this.#awaited.delete(id);
  }

  requestFrame(draw: (time: number) => void): number {
    this.#frames.set(++this.#ids, draw);
    const due = (Math.floor(this.now / FRAME_MS + 1e-6) + 1) * FRAME_MS;
    if (!this.#isLive) this.#frameTask ??= this.at(due, () => this.#draw(), false);
    return this.#ids;
  }

  cancelFrame(id: number): void {
    this.#frames.delete(id);
  }

  /** A task of the runtime's own. It outlasts a reload. */
  at(due: number, run: () => unknown, isAwaited = true): number {
    this.#add({ id: --this.#ownIds, run, every: undefined, depth: 0 }, due, isAwaited);
    return this.#ownIds;
  }

  /** Ends after all else that is due by then. */
  sleep(ms: number): Promise<void> {
    return new Promise((run) =>
      this.#add({ id: --this.#ownIds, run, every: undefined, depth: 0 }, this.now + ms, true, LAST),
    );
  }

  /** Time stands still for as long as `isBusy`. */
  holdWhile(isBusy: () => boolean): void {
    this.#loads.add(isBusy);
  }

  hold<T>(promise: Promise<T>): Promise<T> {
    let isBusy = true;
    const done = () => {
      isBusy = false;
    };
    promise.then(done, done);
    this.holdWhile(() => isBusy);
    // A promise of the caller's own, so that a rejection which it ignores is still reported.
    return promise.then();
  }

  /** The program has printed, so the chain of timeouts that led here is not an idle one. */
  notePrint(): void {
    this.#depth = Math.min(this.#depth, NESTED.depth + 1);
  }

  /** Drops all that the last document was waiting for. */
  unload(): void {
    for (const id of this.#tasks.keys()) if (id > 0) this.clear(id);
    this.#frames.clear();
    this.#loads.clear();
  }

  /** Fires tasks until `isDone`. False if they run out first. */
  async runUntil(isDone: () => boolean): Promise<boolean> {
    let began = performance.now() - this.now;
    for (await this.#idle(); !this.isClosed && !isDone(); await this.#idle()) {
      const next = this.#next();
      if (!next) return false;
      const early = began + next.due - performance.now();
      if (early < -FRAME_MS) began -= early;
      if (!this.isPaced || early <= 0) this.#fire(next);
      else {
        // The learner may click meanwhile, and the program then reads the clock or sets an earlier timer.
        await realDelay(Math.min(early, FRAME_MS));
        this.#reach(Math.min(performance.now() - began, (this.#next() ?? next).due));
      }
    }
    return true;
  }

  /** From now on time is real, and frames are the screen's. So a page that is out of sight rests. */
  async goLive(): Promise<void> {
    this.#isLive = true;
    this.clear(this.#frameTask ?? 0);
    const began = performance.now() - this.now;
    while (!this.isClosed) {
      const now = (await new Promise(requestAnimationFrame)) - began;
      if (now - this.now > MAX_LAG_MS) this.#reach(now);
      for (let next = this.#next(); next && next.due <= now; next = this.#next()) {
        this.#fire(next);
        await hop();
        if (performance.now() - began - now > MAX_LAG_MS) break;
      }
      this.#reach(now);
      this.#draw();
    }
  }

  #add(task: Task, due: number, isAwaited: boolean, rank = 0): void {
    this.#tasks.set(task.id, task);
    if (isAwaited) this.#awaited.add(task.id);
    this.#agenda = withItem(this.#agenda, task, due, rank + ++this.#order);
  }

  #next(): Heap<Task> | undefined {
    while (this.#agenda && !this.#tasks.has(this.#agenda.item.id)) this.#agenda = withoutRoot(this.#agenda);
    return this.isClosed ? undefined : this.#agenda;
  }

  #fire(next: Heap<Task>): void {
    const task = next.item;
    this.#agenda = withoutRoot(next);
    this.#reach(next.due);
    if (task.every === undefined) this.clear(task.id);
    else this.#add(task, this.now + task.every, false);
    this.#depth = task.depth;
    this.#guard(task.run);
  }

  #reach(time: number): void {
    this.stretch++;
    this.#depth = 0;
    if (time <= this.now) return;
    this.onAdvance(time - this.now);
    this.now = time;
  }

  #draw(): void {
    this.#frameTask = undefined;
    for (const [id, draw] of [...this.#frames])
      if (!this.isClosed && this.#frames.delete(id)) this.#guard(() => draw(this.now));
  }

  #guard(run: () => unknown): void {
    try {
      run();
    } catch (thrown) {
      this.fail(thrown);
    }
  }

  /** Waits until the browser has finished its own work, and has reported any rejection that nobody handled. */
  async #idle(): Promise<void> {
    for (let wasBusy = true; wasBusy && !this.isClosed; ) {
      await hop();
      await hop();
      wasBusy = this.#loads.size > 0;
      for (const isBusy of this.#loads) if (!isBusy()) this.#loads.delete(isBusy);
      if (this.#loads.size > 0) await realDelay(1);
      if (!wasBusy) await this.onIdle();
    }
  }
}
