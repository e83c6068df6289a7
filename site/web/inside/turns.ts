// After a real click or key, a browser runs the microtasks of each listener before the next listener. The events of
// actions come from a script, so those all wait until the end. This notices when that changes the order of the output.

import type { Global } from "../../runtime/host.ts";
import { intercept } from "../../runtime/patch.ts";

const INPUT = /^(click|mouse|pointer|key|(before)?input|change|submit|focus|blur)/;

export class Turns {
  #isActing = false;
  /** How many borders between listeners there have been, and how many of them the microtasks have passed. */
  #borders = 0;
  #passed = 0;
  /** The last border before a listener printed. */
  #printedAfter = 0;

  /** Puts a listener of ours on each side of each of the page's. */
  install(page: Global): void {
    intercept(page.EventTarget.prototype, "addEventListener", (native, self, args) => {
      const mark = () =>
        INPUT.test(`${args[0]}`) && native.call(self, args[0], () => this.#border(), args[2]);
      mark();
      native.apply(self, args);
      mark();
    });
  }

  /** Sends the events of one click or key. */
  act(send: () => void): void {
    this.#isActing = true;
    try {
      send();
    } finally {
      this.#isActing = false;
    }
  }

  /** Told of each print. True if real input would have brought it sooner. */
  isLate(): boolean {
    if (this.#isActing) this.#printedAfter = this.#borders;
    return !this.#isActing && this.#passed < this.#printedAfter;
  }

  #border(): void {
    if (!this.#isActing) return;
    this.#borders++;
    queueMicrotask(() => this.#passed++);
  }
}
