// A slider over the recorded ticks, and the state at the one that is shown.

import { make, say } from "../dom.ts";
import { steppersFor } from "../stage/steppers.ts";
import type { Row } from "./protocol.ts";

export class Timeline {
  readonly toggle = make("button", { className: "opens-timeline", ariaExpanded: "false" }, say("timeline"));
  readonly element = make("div", { className: "row timeline", hidden: true });
  readonly state = make("ul", {
    className: "game-state",
    ariaLabel: say("state"),
    hidden: true,
    tabIndex: 0,
  });
  readonly #slider = make("input", {
    type: "range",
    min: "0",
    max: "0",
    value: "0",
    ariaLabel: say("timeline"),
  });
  readonly #label = make("span", { className: "tick" });
  readonly #mark = make("i", { hidden: true });
  readonly #opened = new Set<string>();
  #rows = new Map<string, HTMLElement>();
  #marked: number | undefined;

  /** `refresh` asks for the state again. */
  constructor(
    seek: (tick: number) => void,
    readonly refresh: () => void,
  ) {
    const slider = this.#slider;
    const track = make("span", { className: "ticks" }, slider, this.#mark);
    this.element.append(...steppersFor(slider, seek), track, this.#label);
    this.toggle.onclick = () => this.open(!!this.element.hidden);
  }

  /** The paths of the open rows, if the state is in sight. */
  get opened(): string[] | undefined {
    return this.element.hidden ? undefined : [...this.#opened];
  }

  open(isOpen = true): void {
    if (isOpen === !this.element.hidden) return;
    this.element.hidden = this.state.hidden = !isOpen;
    this.toggle.ariaExpanded = `${isOpen}`;
    if (isOpen) this.refresh();
  }

  place(tick: number, length: number): void {
    this.lengthen(length);
    this.#slider.valueAsNumber = tick;
    this.#slider.ariaValueText = this.#label.textContent = `${say("tick")} ${tick}`;
    this.#mark.hidden = this.#marked === undefined;
    this.#mark.style.setProperty("--at", `${(this.#marked ?? 0) / (length || 1)}`);
  }

  lengthen(length: number): void {
    this.#slider.max = `${length}`;
  }

  /** Marks a tick on the slider, or none. */
  mark(tick?: number): void {
    this.#marked = tick;
    this.place(this.#slider.valueAsNumber, Number(this.#slider.max));
  }

  /** Rows keep their elements, so that one can be pressed or have the focus while the values change. */
  show(rows: Row[]): void {
    const kept = new Map(rows.map((row) => [row.path, this.#fill(row)]));
    for (const [path, element] of this.#rows) if (kept.get(path) !== element) element.remove();
    let next = this.state.firstElementChild;
    for (const element of kept.values()) {
      if (element === next) next = element.nextElementSibling;
      else this.state.insertBefore(element, next);
    }
    this.#rows = kept;
  }

  #fill({ path, depth, name, text, hasParts }: Row): HTMLElement {
    const known = this.#rows.get(path);
    const fits = known && !!known.querySelector("button") === hasParts;
    const label = () => (hasParts ? this.#opener(path, name) : make("b", {}, name));
    const element = fits ? known : make("li", { style: `--depth:${Number(depth)}` }, label(), make("span"));
    const value = element.lastElementChild as HTMLElement;
    element.classList.toggle("moved", !!fits && value.textContent !== text);
    if (value.textContent !== text) value.textContent = text;
    return element;
  }

  #opener(path: string, name: string): HTMLElement {
    const opener = make("button", { ariaExpanded: `${this.#opened.has(path)}` }, name);
    opener.onclick = () => {
      if (!this.#opened.delete(path)) this.#opened.add(path);
      opener.ariaExpanded = `${this.#opened.has(path)}`;
      this.refresh();
    };
    return opener;
  }
}
