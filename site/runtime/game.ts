/** How many of the samples that `sound` returns make a second. 30 and 60 ticks divide it evenly. */
export const SAMPLE_RATE = 24_000;

/** What a game is played on. */
export interface Device {
  /** Whether the player has the pads, and so cannot be told to press a key. */
  isTouch: boolean;
  /** How many CSS pixels wide one of the canvas's pixels is shown. */
  readonly scale: number;
  /** Texts that outlast a reload. All the games of a site share the keys. */
  recall(key: string): string | undefined;
  remember(key: string, text: string): void;
}

/** The default export of a `play` block. */
export interface Game<State = unknown> {
  width: number;
  height: number;
  /** Ticks a second. */
  rate?: number;
  players?: number;
  /** False gives the touch pads four ways, not eight. */
  diagonals?: boolean;
  /** Whether an arrow key starts the game while it is in view, and does not change the step. */
  takesArrows?: boolean;
  create?(seed: number, device: Device): State;
  /** Changes the state in place. A game without it is a still. */
  update?(state: State, inputs: unknown[]): unknown;
  draw(state: State, ctx: CanvasRenderingContext2D): void;
  /** How many of the touch pads are in use now. */
  pads?(state: State): number;
  /** Supplies a tick's inputs in place of the keyboard's masks, which it is given. */
  input?(state: State, masks: number[]): unknown[];
  /** Samples from -1 to 1 to play after a tick, if any. */
  sound?(state: State): ArrayLike<number> | null | undefined;
}
