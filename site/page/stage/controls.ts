// Keys and touches in, one mask a player a tick out.

import { make, say } from "../dom.ts";

const [UP, DOWN, LEFT, RIGHT, A] = [1, 2, 4, 8, 16];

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

  constructor(players: number) {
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
      return make("li", {}, `${name} `, ...[up, left, down, right].map(key), " A ", key(action));
    });
    return make("ul", { className: "keys" }, ...rows, make("li", {}, `${say("pause")} `, key("P")));
  }

  /** Pads for fingers. `onTouch` is told of each new touch. */
  pads(onTouch: () => void): HTMLElement {
    const pads = this.#players.slice(0, MAX_PADS).map((buttons, slot) => {
      const arrows = Object.values(ARROWS).map((arrow, bit) =>
        make("span", { style: `grid-area:${"udlr"[bit]}` }, arrow),
      );
      const cross = touchable(make("div", { className: "cross" }, ...arrows), buttons, onTouch, direction);
      const action = touchable(make("div", { className: "action" }, "A"), buttons, onTouch, () => A);
      return make(
        "div",
        { className: "pad", role: "img", ariaLabel: say("pad", { number: slot + 1 }) },
        cross,
        action,
      );
    });
    return make("div", { className: "pads" }, ...pads);
  }
}

/** Holds the buttons that `read` finds under a finger, given where it is from -1 to 1. It may slide. */
function touchable(
  element: HTMLElement,
  buttons: Buttons,
  onTouch: () => void,
  read: (x: number, y: number) => number,
) {
  const hold = ({ pointerId }: PointerEvent, mask: number) => {
    buttons.hold(`${pointerId}`, mask);
    element.classList.toggle("held", mask === A);
    for (const [bit, arrow] of [...element.children].entries())
      arrow.classList.toggle("held", !!(mask & (1 << bit)));
  };
  const follow = (event: PointerEvent) => {
    const { left, top, width, height } = element.getBoundingClientRect();
    hold(event, read(((event.clientX - left) / width) * 2 - 1, ((event.clientY - top) / height) * 2 - 1));
  };
  element.onpointerdown = (event) => {
    event.preventDefault();
    element.setPointerCapture(event.pointerId);
    onTouch();
    follow(event);
  };
  element.onpointermove = (event) => void (element.hasPointerCapture(event.pointerId) && follow(event));
  element.onlostpointercapture = (event) => hold(event, 0);
  return element;
}

/** Eight ways, with the diagonals narrower, since most games have four. */
function direction(x: number, y: number): number {
  const least = Math.max(0.15, 0.6 * Math.abs(x), 0.6 * Math.abs(y));
  return (y < -least ? UP : y > least ? DOWN : 0) | (x < -least ? LEFT : x > least ? RIGHT : 0);
}
