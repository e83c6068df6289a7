/** How many of the samples that `sound` returns make a second. 30 and 60 ticks divide it evenly. */
export const SAMPLE_RATE = 24_000;

/** Only five have keys, but a game's `input` may steer more. */
const MAX_PLAYERS = 64;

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

/** The mouse, pen or first finger in one tick, in whole pixels of the canvas. */
export interface Pointer {
  x: number;
  y: number;
  down: boolean;
  /** Whether it went down since the last tick. */
  pressed: boolean;
}

/** What the players did in one tick. Only a game that asks for the pointer gets it. */
export interface Input {
  masks: number[];
  pointer?: Pointer | undefined;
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
  /** Whether `update` gets the pointer. */
  pointer?: boolean;
  create?(seed: number, device: Device): State;
  /** Changes the state in place. A game without it is a still. */
  update?(state: State, inputs: unknown[], pointer?: Pointer): unknown;
  draw(state: State, ctx: CanvasRenderingContext2D): void;
  /** How many of the touch pads are in use now. */
  pads?(state: State): number;
  /** Supplies a tick's inputs in place of the keyboard's masks, which it is given. */
  input?(state: State, masks: number[]): unknown[];
  /** Samples from -1 to 1 to play after a tick, if any. */
  sound?(state: State): ArrayLike<number> | null | undefined;
}

/** Plays one tick. */
export function step(game: Game, state: unknown, { masks, pointer }: Input): void {
  const inputs = game.input?.(state, masks) ?? masks;
  if (pointer) game.update?.(state, inputs, pointer);
  else game.update?.(state, inputs);
}

/** Says what a default export lacks to be a game, if anything. */
export function lackOf(game: Game | undefined): "size" | "draw" | "create" | "rate" | undefined {
  const positive = (value: unknown) => typeof value === "number" && value > 0;
  if (!positive(game?.width) || !positive(game?.height)) return "size";
  if (typeof game?.draw !== "function") return "draw";
  if (game.update && !game.create) return "create";
  if (game.update && !positive(game.rate)) return "rate";
  return undefined;
}

/** How many characters of keys and texts a site's games may keep. They share the browser's storage with drafts. */
const MAX_SAVED = 100_000;

type Entry = [key: string, text: string];

/** Saved data that starts with these entries, and refuses to outgrow its room. `onSave` is told of each new one. */
export function deviceMemory(
  entries: Entry[],
  onSave: (entry: Entry) => void,
): Pick<Device, "recall" | "remember"> {
  const texts = new Map(entries);
  return {
    recall: (key) => texts.get(String(key)),
    remember(key, text) {
      const entry: Entry = [String(key), String(text)];
      if (texts.get(entry[0]) === entry[1]) return;
      let size = entry.join("").length;
      for (const [key, text] of texts) if (key !== entry[0]) size += key.length + text.length;
      if (size > MAX_SAVED) throw new RangeError(`Games can remember ${MAX_SAVED} characters in all`);
      texts.set(...entry);
      onSave(entry);
    },
  };
}

/** What a player must know of a game, as plain data. */
export function traitsOf(game: Game) {
  const { width, height, rate = 1, players = 1, diagonals } = game;
  return {
    width: Number(width),
    height: Number(height),
    rate: Number(rate),
    players: Math.min(Math.max(Math.trunc(players) || 0, 0), MAX_PLAYERS),
    diagonals: diagonals !== false,
    takesArrows: !!game.takesArrows,
    pointer: !!game.pointer,
    moves: !!game.update,
    sounds: !!game.sound,
  };
}

export type Traits = ReturnType<typeof traitsOf>;
