// What a click does: the pointer's way to an element, and its events there.

import type { Global } from "../../runtime/host.ts";
import { type Field, FOCUSABLE, type Keyboard } from "./keys.ts";

/** The element that each page's pointer is on. */
const hovered = new WeakMap<Document, Element>();

const withAncestors = (element: Element | null | undefined): Element[] =>
  element ? [element, ...withAncestors(element.parentElement)] : [];

/** What would take a click in this element's place, all over it. One that is out of sight cannot be tried. */
export function coverOf(element: HTMLElement): Element | undefined {
  const root = element.getRootNode() as Document | ShadowRoot;
  const own = [element, ...((element as HTMLInputElement).labels ?? [])];
  const hits = [...element.getClientRects()].flatMap(({ x, y, width, height }) =>
    [0.5, 0.1, 0.9].flatMap((across) =>
      [0.5, 0.1, 0.9].map((down) => root.elementFromPoint(x + width * across, y + height * down)),
    ),
  );
  return hits.every((hit) => hit && !own.some((part) => part.contains(hit)))
    ? (hits[0] ?? undefined)
    : undefined;
}

/** Firefox and WebKit would move a slider themselves, each in its own way. The page can still cancel the event. */
function cancelUnseen(event: Event): void {
  event.preventDefault();
  const seen = (value: boolean) =>
    void Object.defineProperty(event, "defaultPrevented", { value, configurable: true });
  seen(false);
  event.preventDefault = () => seen(true);
}

export function clickOn(element: HTMLElement, page: Global, keyboard: Keyboard): void {
  const { x, y, width, height } = element.getBoundingClientRect();
  const place = { clientX: Math.round(x + width / 2), clientY: Math.round(y + height / 2) };
  const isSlider = element.matches("[type=range]");
  const send = (type: string, target: Element = element, relatedTarget?: Element) => {
    const spreads = !/enter|leave/.test(type);
    const init = {
      bubbles: spreads,
      cancelable: spreads,
      composed: spreads,
      view: page as unknown as Window,
    };
    const state = { buttons: Number(type.endsWith("down")), detail: 1, relatedTarget: relatedTarget ?? null };
    const pointer = { pointerType: "mouse", isPrimary: true, pointerId: 1 };
    const Kind = type.startsWith("pointer") ? page.PointerEvent : page.MouseEvent;
    const event = new Kind(type, { ...place, ...init, ...state, ...pointer });
    if (isSlider && /^mouse(down|up)/.test(type)) cancelUnseen(event);
    target.dispatchEvent(event);
    return !event.defaultPrevented;
  };
  const last = hovered.get(page.document);
  const [from, to] = [withAncestors(last?.isConnected ? last : null), withAncestors(element)];
  hovered.set(page.document, element);
  for (const device of last === element ? [] : ["pointer", "mouse"]) {
    if (from[0]) send(`${device}out`, from[0], element);
    for (const left of from.filter((part) => !to.includes(part))) send(`${device}leave`, left, element);
    send(`${device}over`, element, from[0]);
    for (const entered of to.filter((part) => !from.includes(part)).reverse())
      send(`${device}enter`, entered, from[0]);
  }
  if (last !== element) for (const type of ["pointermove", "mousemove"]) send(type);
  if (element.matches(":disabled")) return;
  send("pointerdown");
  if (send("mousedown")) {
    keyboard.focus(element.closest(FOCUSABLE));
    // A slider goes to the pointer. Without a value, it stands in the middle.
    if (isSlider) keyboard.slide(element as Field, (moved) => Object.assign(moved, { value: "" }));
  }
  for (const type of ["pointerup", "mouseup", "click"]) send(type);
}
