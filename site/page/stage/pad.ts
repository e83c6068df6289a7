// A cross and an A button for one player's fingers.

import { make, say } from "../dom.ts";

const [UP, DOWN, LEFT, RIGHT, A] = [1, 2, 4, 8, 16];

/** Is told which buttons a finger holds, each time that it lands, slides or lifts. */
type Hold = (finger: string, mask: number) => void;

export function pad(slot: number, hasDiagonals: boolean, hold: Hold, onTouch: () => void): HTMLElement {
  const arrows = [..."↑↓←→"].map((arrow, bit) => make("span", { style: `grid-area:${"udlr"[bit]}` }, arrow));
  const cross = make("div", { className: "cross" }, ...arrows);
  const action = make("div", { className: "action" }, "A");
  follow(cross, hold, onTouch, hasDiagonals ? eightWays : fourWays);
  follow(action, hold, onTouch, () => A);
  const ariaLabel = say("pad", { number: slot + 1 });
  return make("div", { className: "pad", role: "img", ariaLabel }, cross, action);
}

/** Holds the buttons that `read` finds under a finger, given where it is from -1 to 1. */
function follow(
  element: HTMLElement,
  hold: Hold,
  onTouch: () => void,
  read: (x: number, y: number) => number,
) {
  // Taken as the finger lands, since that may scroll the game into view.
  let box = new DOMRect();
  const show = ({ pointerId }: PointerEvent, mask: number) => {
    hold(`${pointerId}`, mask);
    element.classList.toggle("held", mask === A);
    for (const [bit, arrow] of [...element.children].entries())
      arrow.classList.toggle("held", !!(mask & (1 << bit)));
  };
  const slide = (event: PointerEvent) => {
    const [x, y] = [(event.clientX - box.left) / box.width, (event.clientY - box.top) / box.height];
    show(event, read(x * 2 - 1, y * 2 - 1));
  };
  element.onpointerdown = (event) => {
    event.preventDefault();
    element.setPointerCapture(event.pointerId);
    box = element.getBoundingClientRect();
    onTouch();
    slide(event);
  };
  element.onpointermove = (event) => void (element.hasPointerCapture(event.pointerId) && slide(event));
  element.onlostpointercapture = (event) => show(event, 0);
}

/** A finger this near the middle holds nothing. */
const DEAD_ZONE = 0.15;

/** The diagonals are narrower than the rest. */
function eightWays(x: number, y: number): number {
  const least = Math.max(DEAD_ZONE, 0.6 * Math.abs(x), 0.6 * Math.abs(y));
  return (y < -least ? UP : y > least ? DOWN : 0) | (x < -least ? LEFT : x > least ? RIGHT : 0);
}

function fourWays(x: number, y: number): number {
  return Math.abs(x) > Math.abs(y) ? eightWays(x, 0) : eightWays(0, y);
}
