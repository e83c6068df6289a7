// Puts CSS transitions and animations on virtual time. Each is stopped as it is found, and then moved on by hand.

import type { Scheduler } from "./scheduler.ts";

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
      const length = Number(animation.effect?.getComputedTiming().endTime) / rate;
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
    if (isRunning) animation.finish();
    this.onEnd();
  }
}
