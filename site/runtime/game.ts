/** How many of the samples that `sound` returns make a second. 30 and 60 ticks divide it evenly. */
export const SAMPLE_RATE = 24_000;

/** The default export of a `play` block. */
export interface Game<State = unknown> {
  width: number;
  height: number;
  /** Ticks a second. */
  rate?: number;
  players?: number;
  create?(seed: number): State;
  /** Changes the state in place. A game without it is a still. */
  update?(state: State, inputs: unknown[]): unknown;
  draw(state: State, ctx: CanvasRenderingContext2D): void;
  /** Supplies a tick's inputs in place of the keyboard's masks, which it is given. */
  input?(state: State, masks: number[]): unknown[];
  /** Samples from -1 to 1 to play after a tick, if any. */
  sound?(state: State): ArrayLike<number> | null | undefined;
}
