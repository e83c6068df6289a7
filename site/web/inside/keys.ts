// What a key does: its events, and then what a browser would do unless a listener prevents that.

import type { Global } from "../../runtime/host.ts";
import { intercept } from "../../runtime/patch.ts";

/** The numbers in `keyCode`, which older code and libraries still read. */
const CODES: Record<string, number> = {
  Backspace: 8,
  Tab: 9,
  Enter: 13,
  Shift: 16,
  Control: 17,
  Alt: 18,
  Escape: 27,
  " ": 32,
  PageUp: 33,
  PageDown: 34,
  End: 35,
  Home: 36,
  ArrowLeft: 37,
  ArrowUp: 38,
  ArrowRight: 39,
  ArrowDown: 40,
  Delete: 46,
  Meta: 91,
};
const MODIFIERS = /^(?:(?:Control|Shift|Alt|Meta)\+)*(?=.)/s;
const BUTTONS = "button, summary, [type=button], [type=submit], [type=reset]";
const CHOICES = "[type=checkbox], [type=radio]";
export const FOCUSABLE = "a[href], button, input, select, textarea, summary, [tabindex], [contenteditable]";

export type Field = HTMLInputElement;

export const isField = (element: Element): element is Field =>
  element.matches(`textarea, input:not(${BUTTONS}, ${CHOICES})`) && !element.matches(":disabled, [readonly]");

/** The events of a key such as `a`, `Enter` or `Control+z`. Throws if there is no such key. */
export function keyOf(name: string): KeyboardEventInit & { key: string } {
  const [held = ""] = MODIFIERS.exec(name) ?? [];
  const key = name.slice(held.length).replace(/^Space$/, " ");
  const isNamed = Object.hasOwn(CODES, key) || /^F\d\d?$/.test(key);
  if (!isNamed && [...key].length !== 1)
    throw new Error(
      `There is no key "${name}". Write one character, or a name such as "Enter" or "ArrowUp".`,
    );
  const upper = key.toUpperCase();
  const code =
    key === " "
      ? "Space"
      : isNamed
        ? key
        : /\d/.test(key)
          ? `Digit${key}`
          : /[A-Z]/.test(upper)
            ? `Key${upper}`
            : "";
  const keyCode = CODES[key] ?? (isNamed ? 111 + Number(key.slice(1)) : upper.charCodeAt(0));
  const has = (modifier: string) => held.includes(modifier) || key === modifier;
  const modifiers = { ctrlKey: has("Control"), altKey: has("Alt"), metaKey: has("Meta") };
  return { key, code, keyCode, which: keyCode, shiftKey: has("Shift") || /^[A-Z]$/.test(key), ...modifiers };
}

/** What each page has last asked to focus. A browser may refuse that to a frame which the learner has not clicked. */
const asked = new WeakMap<Document, HTMLElement>();

/** With `isQuiet`, the page cannot take the focus away from the lesson. */
export function watchFocus({ HTMLElement: { prototype }, document }: Global, isQuiet: boolean): void {
  intercept(prototype, "focus", (native, self, args) => {
    if ((self as Element).matches(FOCUSABLE)) asked.set(document, self as HTMLElement);
    if (!isQuiet || document.hasFocus()) native.apply(self, args);
  });
  intercept(prototype, "blur", (native, self) => {
    if (asked.get(document) === self) asked.delete(document);
    native.call(self);
  });
}

/** The keyboard of one page. */
export class Keyboard {
  /** The field that has been typed in, and has not had its `change` event. */
  #changed: Field | undefined;

  constructor(readonly page: Global) {}

  get target(): HTMLElement {
    const { document } = this.page;
    const [{ activeElement, body }, wanted] = [document, asked.get(document)];
    const isRefused = activeElement === body && !document.hasFocus() && wanted?.isConnected;
    return (isRefused ? wanted : (activeElement as HTMLElement)) ?? body;
  }

  /** Moves the focus to an element, or to none. */
  focus(element: HTMLElement | null): void {
    if (element !== this.#changed) this.#commit();
    if (element) element.focus({ preventScroll: true });
    else this.target.blur();
  }

  down(init: ReturnType<typeof keyOf>): void {
    const { key, ctrlKey, metaKey } = init;
    if (!this.#send("keydown", init) || ctrlKey || metaKey) return;
    const isText = [...key].length === 1;
    const charCode = isText ? key.codePointAt(0) : CODES.Enter;
    if (
      (isText || key === "Enter") &&
      !this.#send("keypress", { ...init, charCode, keyCode: charCode, which: charCode })
    )
      return;
    const { target } = this;
    if (key === "Tab") this.#tab(init.shiftKey ? -1 : 1);
    else if (key === "Escape") this.page.document.querySelector<HTMLDialogElement>("dialog:modal")?.close();
    else if (key.startsWith("Arrow") && target.matches("[type=range]"))
      this.slide(target as Field, (moved) => moved.stepUp(/Up|Right/.test(key) ? 1 : -1));
    else if (key === "Backspace") this.write(null);
    else if (key === "Enter" && target.localName === "input" && !target.matches(BUTTONS))
      this.#submit(target as Field);
    else if (key === "Enter" && target.matches(`${BUTTONS}, a[href]`)) target.click();
    else if (key === " " && target.matches(`${BUTTONS}, ${CHOICES}`)) target.click();
    else if (isText || key === "Enter") this.write(isText ? key : "\n");
  }

  up(init: KeyboardEventInit): void {
    this.#send("keyup", init);
  }

  /** Adds text at the end of the field that has the focus. With null, takes its last character away. */
  write(data: string | null, isWhole = false): void {
    const { target, page } = this;
    const field = isField(target) ? target : undefined;
    if (!field && !target.isContentEditable) return;
    const before = isWhole ? "" : field ? field.value : target.textContent;
    const after = data === null ? [...before].slice(0, -1).join("") : before + data;
    if (field && field.maxLength >= 0 && after.length > field.maxLength) return;
    const init = { data, inputType: data === null ? "deleteContentBackward" : "insertText", bubbles: true };
    if (!target.dispatchEvent(new page.InputEvent("beforeinput", { ...init, cancelable: true }))) return;
    // Frameworks put a `value` of their own on a field, to tell their changes from the user's.
    if (field) Reflect.set(Object.getPrototypeOf(field), "value", after, field);
    else target.textContent = after;
    this.#changed = field;
    target.dispatchEvent(new page.InputEvent("input", init));
    if (isWhole) this.#commit();
  }

  /** Gives the slider that has the focus the value that `move` gives a copy of it. */
  slide(slider: Field, move: (copy: Field) => void): void {
    const moved = slider.cloneNode() as Field;
    move(moved);
    if (moved.value !== slider.value) this.write(moved.value, true);
  }

  #send(type: string, init: KeyboardEventInit): boolean {
    const event = new this.page.KeyboardEvent(type, {
      ...init,
      bubbles: true,
      cancelable: true,
      composed: true,
    });
    // Not every browser takes these from `init`.
    for (const name of ["keyCode", "which"] as const)
      Object.defineProperty(event, name, { value: init[name] });
    return this.target.dispatchEvent(event);
  }

  #commit(): void {
    const field = this.#changed;
    this.#changed = undefined;
    field?.dispatchEvent(new this.page.Event("change", { bubbles: true }));
  }

  #submit({ form }: Field): void {
    this.#commit();
    const controls = [...(form?.elements ?? [])] as Field[];
    const button = controls.find(({ type }) => type === "submit");
    if (button) button.click();
    else if (controls.filter((control) => control.localName === "input" && isField(control)).length === 1)
      form?.requestSubmit();
  }

  #tab(step: number): void {
    const stops = [...this.page.document.querySelectorAll<HTMLElement>(FOCUSABLE)].filter(
      (element) =>
        element.tabIndex >= 0 && !element.matches(":disabled") && element.getClientRects().length > 0,
    );
    const at = stops.indexOf(this.target);
    this.focus(stops[at < 0 && step < 0 ? stops.length - 1 : at + step] ?? null);
  }
}
