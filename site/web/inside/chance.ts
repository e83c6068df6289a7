// The dice and the clock of a run. They go on across reloads.

import { pinnedClock, SHIFT_MS } from "../../runtime/clock.ts";
import { installDate } from "../../runtime/date.ts";
import type { Global, Host } from "../../runtime/host.ts";
import { intercept } from "../../runtime/patch.ts";
import { seededRandom } from "../../runtime/random.ts";
import type { WebOrder } from "../protocol.ts";
import type { Scheduler } from "./scheduler.ts";

export class Chance {
  isUsed = false;
  readonly #draw: () => number;
  readonly #start: number;
  readonly #read: () => number;

  /** A page without a seed may use chance too. The checker runs it again with a `shift`, and its output must not change. */
  constructor({ job: { chance, shift }, manner }: WebOrder, scheduler: Scheduler) {
    const pinned = pinnedClock(scheduler);
    const dice = seededRandom(typeof chance === "number" ? chance : 1 + shift);
    let [stretch, began, latest, readings] = [-1, 0, 0, 0];
    if (chance === "free") {
      [this.#draw, this.#start] = [Math.random, Date.now()];
      const real = () => {
        if (stretch !== scheduler.stretch) [stretch, began] = [scheduler.stretch, performance.now()];
        latest = Math.max(latest, scheduler.now + performance.now() - began);
        return latest;
      };
      // Actions and tests must see what the checker saw, however slow the device is.
      this.#read = manner === "show" ? real : pinned.elapsed;
    } else if (chance === "forbidden" && shift > 0) {
      // The lowest sixteenth of the dice, and then the highest. Real timers are also a little late.
      [this.#draw, this.#start] = [() => (dice() + (shift - 1) * 15) / 16, pinned.start + shift * SHIFT_MS];
      this.#read = () => pinned.elapsed() * 1.02 + Math.min(readings++, 5);
    } else [this.#draw, this.#start, this.#read] = [dice, pinned.start, pinned.elapsed];
  }

  readonly elapsed = (): number => {
    this.isUsed = true;
    return this.#read();
  };

  readonly now = (): number => Math.floor(this.#start + this.elapsed());

  install(page: Global, host: Host): void {
    const random = () => {
      this.isUsed = true;
      return this.#draw();
    };
    const digit = (place: string) =>
      Math.floor(place === "y" ? 8 + random() * 4 : random() * 16).toString(16);
    Object.assign(page.Math, { random });
    page.performance.now = this.elapsed;
    installDate(page, host, this.now);
    // A frame without an origin is no secure context, and so has no `randomUUID` of its own.
    page.crypto.randomUUID = () => "xxxxxxxx-xxxx-4xxx-yxxx-xxxxxxxxxxxx".replace(/[xy]/g, digit) as never;
    intercept(page.crypto, "getRandomValues", (native, self, args) => {
      const filled = native.apply(self, args) as ArrayBufferView;
      const bytes = new Uint8Array(filled.buffer, filled.byteOffset, filled.byteLength);
      for (const index of bytes.keys()) bytes[index] = random() * 256;
      return filled;
    });
  }
}
