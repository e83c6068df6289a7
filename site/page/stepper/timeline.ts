// The ways to move through a recording. Each gives the index of a step, or nothing if there is nowhere to go.

import type { Step } from "./recording.ts";

export type Direction = 1 | -1;

export class Timeline {
  /** The steps of the learner's own code. */
  readonly stops: number[];

  constructor(readonly steps: Step[]) {
    this.stops = steps.flatMap(({ isStop }, index) => (isStop ? [index] : []));
  }

  /** Which of the stops a step is, or comes after. */
  stopAt(index: number): number {
    return Math.max(
      0,
      this.stops.findLastIndex((stop) => stop <= index),
    );
  }

  /** The next line. Code that the learner did not write is passed, unless they have stepped into it. */
  line(from: number, direction: Direction): number | undefined {
    return this.#find(from, direction, () => true);
  }

  /** The next line that is in no call made from here. */
  over(from: number, direction: Direction): number | undefined {
    const { depth } = this.steps[from] as Step;
    return this.#find(from, direction, (step) => step.depth <= Math.max(depth, 1));
  }

  /** The next line after this call, or the last one before it. */
  out(from: number, direction: Direction): number | undefined {
    const { depth, calls } = this.steps[from] as Step;
    const id = calls.at(-1)?.id;
    if (depth === 0 || (depth === 1 && calls.length === 1)) return undefined;
    return this.#find(
      from,
      direction,
      (step) => step.depth <= depth && !step.calls.some((call) => call.id === id),
    );
  }

  /** The first step after a stop that is in setup or an import. */
  inside(stop: number): number | undefined {
    return this.#find(this.stops[stop] ?? -1, 1, () => true, true);
  }

  /** The moment that made the print with this index. */
  printing(print: number): number {
    const index = this.steps.findIndex(({ printed }) => printed > print);
    return index < 0 ? this.steps.length - 1 : index;
  }

  #find(
    from: number,
    direction: Direction,
    fits: (step: Step) => boolean,
    isInside = this.#isInside(from),
  ): number | undefined {
    for (let index = from + direction; this.steps[index]; index += direction) {
      const step = this.steps[index] as Step;
      if ((step.isStop || (isInside && step.kind !== "print")) && fits(step)) return index;
    }
    return undefined;
  }

  #isInside(index: number): boolean {
    const step = this.steps[index] as Step;
    return step.kind === "print" && !step.isStop ? this.#isInside(index - 1) : !step.isStop;
  }
}
