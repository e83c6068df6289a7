// What a recorded run printed. What comes after the current step is faint, and each print leads to its moment.

import { make, say } from "../dom.ts";
import { reveal } from "./memory.ts";

/** How many prints are drawn on either side of the latest, and how much of each. More would slow dragging. */
const REACH = 60;
const MAX_LENGTH = 20_000;

export class OutputView {
  readonly #list = make("div", { className: "prints" });
  readonly #error = make("div", { className: "uncaught" });
  readonly element = make(
    "section",
    { className: "terminal", ariaLabel: say("step_output") },
    make("div", { className: "command" }, say("step_output")),
    this.#list,
  );
  #first = -1;
  #rows: HTMLElement[] = [];

  constructor(
    readonly prints: string[],
    readonly goTo: (print: number) => void,
  ) {
    // The prints are one stop of the Tab key, and the arrows move between them.
    this.#list.onkeydown = (event) => {
      const offset = { ArrowUp: -1, ArrowDown: 1 }[event.key];
      if (!offset) return;
      event.preventDefault();
      const next = this.#first + this.#rows.indexOf(event.target as HTMLElement) + offset;
      if (next >= 0 && next < prints.length) goTo(next);
    };
  }

  show(printed: number, error: string): void {
    const hasFocus = this.#list.contains(document.activeElement);
    const first = Math.max(0, Math.floor(printed / REACH) - 1) * REACH;
    if (first !== this.#first) this.#draw(first);
    const latest = this.#rows[Math.max(0, printed - 1 - first)];
    for (const [index, row] of this.#rows.entries()) {
      row.classList.toggle("later", first + index >= printed);
      row.tabIndex = row === latest ? 0 : -1;
    }
    this.#error.textContent = error;
    if (hasFocus) latest?.focus({ preventScroll: true });
    if (error || latest) reveal(this.#list, error ? this.#error : (latest as HTMLElement));
  }

  #draw(first: number): void {
    this.#first = first;
    this.#rows = this.prints.slice(first, first + 3 * REACH).map((text, index) => {
      const shown = text.length > MAX_LENGTH ? `${text.slice(0, MAX_LENGTH)}…` : text.replace(/\n$/, "");
      const properties = { title: say("step_to_print"), onclick: () => this.goTo(first + index) };
      return make("button", properties, shown.replace(/\r\n?/g, "\n"));
    });
    this.#list.replaceChildren(first > 0 ? make("i", {}, say("output_cut")) : "", ...this.#rows, this.#error);
  }
}
