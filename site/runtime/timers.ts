// Node's event loop on virtual time, so that timers fire in one order everywhere and cost the checker no waiting.
// A turn of the loop sleeps if it may, runs the immediates that were set before it, and then the timers that are due.

import { Chain, type Heap, type Link, withItem, withoutRoot } from "./queues.ts";

/** When the immediates of the top level run. In Node they race with a timer of 1 ms, and here they lose. */
const FIRST_IMMEDIATES = 1.5;
/** This many turns without sleep take a millisecond, so that immediates which wait for a timer end. */
const TURNS_PER_MS = 1000;

export class Timer {
  due = 0;
  /** Of two timers that are due together, the one that was started first fires first. */
  order = 0;
  /** An unreferenced timer does not keep the program alive. */
  referenced = true;
  cleared = false;
  /** Undefined unless it is waiting. */
  link: Link<Timer> | undefined;

  /** An immediate has a `delay` of 0. */
  constructor(
    readonly delay: number,
    readonly repeats: boolean,
    readonly run: () => void,
  ) {}
}

/** The timers of one delay. When the loop is late, all of them that are due fire before those of the next delay. */
class Lane extends Chain<Timer> {
  constructor(readonly delay: number) {
    super();
  }
}

export class Timers {
  /** Milliseconds since the program began. A clock moves it on while the program is busy. */
  now = 0;
  /** Changes with each sleep and each timer, so that a clock can tell one stretch of work from the next. */
  stretch = 0;
  /** Told when the top level ends with an immediate and a timer of 1 ms, which Node runs in either order. */
  onRace = () => {};
  onStart = (_: Timer) => {};
  #immediates = new Lane(0);
  #lanes: Record<number, Lane> = Object.create(null);
  /** The lanes by when their first timer was due as they were queued. Clearing that timer does not move a lane. */
  #agenda: Heap<Lane> | undefined;
  #started = 0;
  /** How many referenced timers and immediates are waiting, and how many of them are immediates. */
  #alive = 0;
  #urgent = 0;
  /** The `order` of the last immediate that belongs to this turn. */
  #batch = 0;
  /** Timers that fall due after this wait for the next turn. Undefined while this turn is at its immediates. */
  #horizon: number | undefined = 0;
  /** Node picks a lane's next timer before the microtasks run, so they cannot put it off with `refresh`. */
  #picked: Timer | undefined;
  #begun = false;
  #sleepless = 0;

  /** How long until there is more to do. Undefined when nothing keeps the program alive. */
  wait(): number | undefined {
    if (!this.#agenda && !this.#immediates.first) return undefined;
    if (this.#urgent > 0 || this.#dueImmediate() || this.#dueLane()) return 0;
    if (!this.#agenda || this.#alive === 0) return undefined;
    return this.#agenda.due > this.now ? this.#agenda.due - this.now : 0;
  }

  /** Jumps over that wait, and runs at most one callback. Let the microtasks run out before the next call. */
  fire(): void {
    if (!this.#dueImmediate() && !this.#dueLane()) this.#beginTurn();
    const immediate = this.#dueImmediate();
    if (immediate) {
      this.reach(immediate.due);
      this.clear(immediate);
      immediate.run();
      return;
    }
    this.#horizon ??= this.now;
    const lane = this.#dueLane();
    if (lane) this.#serve(lane, this.#horizon);
  }

  /** Moves the time on, but never back. */
  reach(time: number): void {
    if (time > this.now) this.now = time;
  }

  /** Makes a timer wait for its whole delay, whether it is new, waiting or has fired. */
  start(timer: Timer, from = this.now): void {
    if (timer.cleared) return;
    this.#unlink(timer);
    const { delay } = timer;
    timer.due = from + delay || FIRST_IMMEDIATES;
    timer.order = ++this.#started;
    if (delay > 0 && !this.#lanes[delay]) {
      const lane = new Lane(delay);
      this.#lanes[delay] = lane;
      this.#agenda = withItem(this.#agenda, lane, timer.due, timer.order);
    }
    timer.link = this.#laneOf(timer).add(timer);
    this.#count(timer, 1);
    this.onStart(timer);
  }

  clear(timer: Timer): void {
    timer.cleared = true;
    if (!timer.link) return;
    this.#unlink(timer);
    // Node leaves the lane of an unreferenced timer in its place, even if it is empty.
    if (timer.delay > 0 && timer.referenced && !this.#laneOf(timer).first) this.#close(timer.delay);
  }

  reference(timer: Timer, referenced: boolean): void {
    this.#count(timer, -1);
    timer.referenced = referenced;
    this.#count(timer, 1);
  }

  cancelAll(): void {
    while (this.#immediates.first) this.clear(this.#immediates.first.item);
    while (this.#agenda) {
      const { first, delay } = this.#agenda.item;
      if (first) this.clear(first.item);
      else this.#close(delay);
    }
  }

  #beginTurn(): void {
    const isFirst = !this.#begun;
    this.#begun = true;
    if (isFirst && this.#immediates.first) {
      if (this.now < 1 && this.#lanes[1]?.first) this.onRace();
      // The loop starts with the timers that fell due during the top level.
      this.now ||= 1;
      this.#horizon = this.now;
      return;
    }
    if (this.#urgent === 0 && this.#agenda) {
      this.reach(this.#agenda.due);
      this.stretch++;
      this.#sleepless = 0;
    } else if (++this.#sleepless % TURNS_PER_MS === 0) this.now++;
    this.#batch = this.#started;
    this.#horizon = undefined;
  }

  #dueImmediate(): Timer | undefined {
    const first = this.#immediates.first?.item;
    return first && first.order <= this.#batch ? first : undefined;
  }

  #dueLane(): Lane | undefined {
    const next = this.#agenda;
    return next && next.due <= (this.#horizon ?? this.now) ? next.item : undefined;
  }

  /** Fires a lane's first timer if it is due. The lane keeps its place for as long as the next one is due too. */
  #serve(lane: Lane, horizon: number): void {
    const first = lane.first?.item;
    const timer = this.#picked?.link ? this.#picked : first && first.due <= horizon && first;
    this.#picked = undefined;
    if (timer) {
      this.#unlink(timer);
      this.stretch++;
      // An interval counts from when its callback began, and never makes up for the beats that it missed.
      const began = this.now;
      timer.run();
      if (timer.repeats) this.start(timer, began);
    }
    if (this.#agenda?.item !== lane) return;
    const next = lane.first?.item;
    if (!next) this.#close(lane.delay);
    else if (next.due <= horizon) this.#picked = next;
    else {
      this.#agenda = withItem(withoutRoot(this.#agenda), lane, next.due, next.order);
      this.#dropClosed();
    }
  }

  #close(delay: number): void {
    delete this.#lanes[delay];
    this.#dropClosed();
  }

  /** A closed lane stays in the agenda until it comes to the root. */
  #dropClosed(): void {
    while (this.#agenda && this.#lanes[this.#agenda.item.delay] !== this.#agenda.item)
      this.#agenda = withoutRoot(this.#agenda);
  }

  #laneOf({ delay }: Timer): Lane {
    return delay > 0 ? (this.#lanes[delay] as Lane) : this.#immediates;
  }

  #unlink(timer: Timer): void {
    if (!timer.link) return;
    this.#count(timer, -1);
    this.#laneOf(timer).remove(timer.link);
    timer.link = undefined;
  }

  #count(timer: Timer, change: number): void {
    if (!timer.link || !timer.referenced) return;
    this.#alive += change;
    if (timer.delay === 0) this.#urgent += change;
  }
}
