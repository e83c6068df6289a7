// What the page and a game's worker say to each other. Each request gets one reply.

import type { Artifact, Frame } from "../../generated.ts";
import type { Input, lackOf, Traits } from "../../runtime/game.ts";

/** How many printed lines are kept. */
export const MAX_LINES = 200;

/** All that a game depends on besides its code and its inputs. */
export interface Opening {
  seed: number;
  /** The seed of `Math.random`. */
  chance: number;
  date: number;
  isTouch: boolean;
  saved: [key: string, text: string][];
}

export interface Request {
  /** Only in the first. */
  load?: { artifact: Artifact; units: Record<string, string>; opening: Opening } | undefined;
  inputs: Input[];
  /** New ticks are `live`. Others are replayed without `draw` and `sound`, unless that has proved to matter. */
  mode: "live" | "quick" | "thorough";
  scale: number;
  /** The paths of the rows of the state that are open. Undefined if nobody looks at it. */
  opened: string[] | undefined;
}

export interface Reply {
  /** How many ticks it has played, with any that threw. A replay may stop short of its inputs, to report progress. */
  tick: number;
  /** Only in the first. */
  traits?: Traits;
  /** RGBA. Unlike an `ImageBitmap`, this leaves a sandbox in every browser. */
  picture?: { width: number; height: number; data: Uint8ClampedArray<ArrayBuffer> };
  pads?: number | undefined;
  /** One for each live tick. */
  sounds: (Float32Array | undefined)[];
  digests: [tick: number, digest: number][];
  saved: [key: string, text: string][];
  printed: [tick: number, line: string][];
  rows?: Row[] | undefined;
  /** Whether a quick replay found that it must be a thorough one. */
  needsEveryCall?: boolean;
  /** Whether the game has looked at its scale. */
  readsScale?: boolean;
  error?: { detail: string; frames: Frame[] } | undefined;
  lack?: ReturnType<typeof lackOf>;
}

/** One value in the state. */
export interface Row {
  path: string;
  depth: number;
  name: string;
  text: string;
  hasParts: boolean;
}
