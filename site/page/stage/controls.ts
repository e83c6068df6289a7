// Keys and touches in, one mask a player a tick out.

import { make, say } from "../dom.ts";
import { pad } from "./pad.ts";

/** For each player, the keys for up, down, left, right and A. They go by position, whatever the keyboard's layout. */
const KEYS = [
  ["ArrowUp", "ArrowDown", "ArrowLeft", "ArrowRight", "Space"],
  ["KeyW", "KeyS", "KeyA", "KeyD", "KeyQ"],
  ["KeyI", "KeyK", "KeyJ", "KeyL", "KeyU"],
  ["KeyT", "KeyG", "KeyF", "KeyH", "KeyR"],
  ["Digit8", "Digit5", "Digit4", "Digit6", "Digit0"],
];
const ARROWS: Record<string, string> = { ArrowUp: "↑", ArrowDown: "↓", ArrowLeft: "←", ArrowRight: "→" };
/** More taps than this between ticks would be played too late to be what the player meant. */
const MAX_TAPS = 3;
/** A phone has room for this many pads. */
const MAX_PADS = 2;
/** Where an arrow key has a meaning of its own. */
const FIELDS = "input, textarea, select, video, audio, dialog, [contenteditable]";

export interface Handlers {
  /** Called when a key of the game goes down, or a finger lands on a pad. */
  onPress(): void;
  /** Whether the arrow keys are the game's while it is in view, even if it has not got the focus. */
  wantsKeys?(): boolean;
}

/** One player's buttons. A press that is over before the next tick still counts, and presses keep their order. */
class Buttons {
  /** By the key or the finger that holds them. */
  readonly #held = new Map<string, number>();
  #taps: number[] = [];
  #last = 0;

  hold(source: string, mask: number): void {
    const pressed = mask & ~this.#mask();
    if (pressed && this.#taps.length < MAX_TAPS) this.#taps.push(pressed);
    this.#held.set(source, mask);
  }

  read(): number {
    // A second press of one button waits a tick, or it would look like holding.
    const tap = (this.#taps[0] ?? 0) & this.#last ? 0 : (this.#taps.shift() ?? 0);
    this.#last = (this.#mask() & ~union(this.#taps)) | tap;
    return this.#last;
  }

  release(): void {
    this.#held.clear();
    this.#taps = [];
  }

  #mask(): number {
    return union([...this.#held.values()]);
  }
}

function union(masks: number[]): number {
  return masks.reduce((all, mask) => all | mask, 0);
}

export class Controls {
  readonly #players: Buttons[];
  readonly #hasDiagonals: boolean;
  #pads: { box: HTMLElement; all: HTMLElement[] } | undefined;

  constructor(players: number, { diagonals = true } = {}) {
    this.#hasDiagonals = diagonals;
    this.#players = Array.from({ length: players }, () => new Buttons());
  }

  read(): number[] {
    return this.#players.map((buttons) => buttons.read());
  }

  release(): void {
    for (const buttons of this.#players) buttons.release();
  }

  /** Takes a key going down or up, and says whether it is one of the game's. */
  key({ code, type }: KeyboardEvent): boolean {
    const name = code === "Enter" ? "Space" : code.replace("Numpad", "Digit");
    const slot = KEYS.findIndex((keys) => keys.includes(name));
    // A lone player may also use the second player's keys.
    const buttons = this.#players[this.#players.length === 1 && slot === 1 ? 0 : slot];
    buttons?.hold(code, type === "keydown" ? 1 << (KEYS[slot]?.indexOf(name) ?? 0) : 0);
    return buttons !== undefined;
  }

  /** Which keys are whose. */
  legend(): HTMLElement {
    const key = (code = "") =>
      make("kbd", {}, code === "Space" ? say("space") : (ARROWS[code] ?? code.slice(-1)));
    const rows = KEYS.slice(0, this.#players.length).map(([up, down, left, right, action], slot) => {
      const name = this.#players.length > 1 ? say("player", { number: slot + 1 }) : say("move");
      return make(
        "li",
        {},
        `${name} `,
        ...[up, left, down, right].map(key),
        ` ${say("action")} `,
        key(action),
      );
    });
    return make("ul", { className: "keys" }, ...rows, make("li", {}, `${say("pause")} `, key("P")));
  }

  /** Pads for fingers. `onTouch` is told of each new touch. */
  pads(onTouch: () => void): HTMLElement {
    const padOf = (buttons: Buttons, slot: number) =>
      pad(slot, this.#hasDiagonals, (finger, mask) => buttons.hold(finger, mask), onTouch);
    const all = this.#players.slice(0, MAX_PADS).map(padOf);
    this.#pads = { box: make("div", { className: "pads" }, ...all), all };
    return this.#pads.box;
  }

  /** Shows only that many pads. A single one spreads out to both thumbs. */
  showPads(count: number): void {
    for (const [slot, pad] of this.#pads?.all.entries() ?? []) {
      if (slot >= count) pad.remove();
      else if (!pad.parentNode) this.#pads?.box.append(pad);
    }
  }

  /** Has `screen` take the keys, and gives it with the pads: under it, or beside it on a phone that lies on its side. */
  deck(screen: HTMLElement, { onPress, wantsKeys }: Handlers): HTMLElement {
    const press = (event: KeyboardEvent) => {
      if (event.ctrlKey || event.metaKey || event.altKey || !this.key(event)) return;
      event.preventDefault();
      if (!event.repeat) onPress();
    };
    Object.assign(screen, { tabIndex: 0, role: "application" });
    screen.addEventListener("keydown", press);
    screen.addEventListener("keyup", (event) => void this.key(event));
    screen.addEventListener("blur", () => this.release());
    document.addEventListener("keydown", (event) => {
      if (event.defaultPrevented || !wantsKeys?.() || !isStrayArrow(event, screen)) return;
      screen.focus({ preventScroll: true });
      press(event);
    });
    return make("div", { className: "deck" }, screen, this.pads(onPress));
  }
}

/** Whether a key is an arrow that no field or other block has a use for, pressed with the screen in view. */
function isStrayArrow(event: KeyboardEvent, screen: HTMLElement): boolean {
  const target = event.target as Element;
  const isClaimed = target.closest(FIELDS) || target.closest(".card")?.contains(screen) === false;
  const { top, bottom, height } = screen.getBoundingClientRect();
  const isInView = height > 0 && top + height / 3 < innerHeight && bottom - height / 3 > 0;
  return event.code in ARROWS && !event.shiftKey && !event.altKey && !isClaimed && isInView;
}
