// Puts CSS transitions and animations on virtual time. Each is stopped as it is found, and then moved on by hand.

import type { Scheduler } from "./scheduler.ts";

const lengthOf = ({ effect }: Animation, rate: number) => Number(effect?.getComputedTiming().endTime) / rate;

export class Animations {
  /** Each with the speed that it had. */
  readonly #stopped = new Map<Animation, number>();

  constructor(
    readonly scheduler: Scheduler,
    readonly onEnd: () => void,
  ) {}

  /** Takes over the new ones. A run waits for those that end. */
  find(document: Document): void {
    for (const animation of document.getAnimations()) {
      const rate = animation.playbackRate;
      if (this.#stopped.has(animation) || animation.playState !== "running" || rate <= 0) continue;
      this.#stopped.set(animation, rate);
      Object.assign(animation, { playbackRate: 0, currentTime: 0 });
      const length = lengthOf(animation, rate);
      if (length < Infinity) this.scheduler.at(this.scheduler.now + length, () => this.#finish(animation));
    }
  }

  advance(ms: number): void {
    for (const [animation, rate] of this.#stopped)
      if (animation.playState === "running")
        animation.currentTime = Number(animation.currentTime) + ms * rate;
  }

  /** Gives them back to the browser. */
  release(): void {
    for (const [animation, rate] of this.#stopped) animation.playbackRate = rate;
    this.#stopped.clear();
  }

  #finish(animation: Animation): void {
    const rate = this.#stopped.get(animation);
    if (!rate) return;
    this.#stopped.delete(animation);
    const isRunning = animation.playState === "running";
    animation.playbackRate = rate;
    // After `finish()` it would run again, since by the browser's own clock it has only just started.
    if (isRunning)
      animation.startTime = Number(animation.timeline?.currentTime) - lengthOf(animation, rate) - 1;
    this.onEnd();
  }
}
