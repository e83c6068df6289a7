// Draws the calls of a step, its objects as boxes, and an arrow for each reference.

import { all, make, say } from "../dom.ts";
import type { Box, Call, Step, Value } from "./recording.ts";

const SVG = "http://www.w3.org/2000/svg";

/** A step with its boxes, by id. */
export interface Moment {
  step: Step;
  boxes: Map<number, Box>;
}

/** The phrase that labels a step's value. */
const VALUE_LABELS: Partial<Record<Step["kind"], string>> = {
  return: "step_returns",
  throw: "step_throws",
  await: "step_awaits",
  yield: "step_yields",
  resume: "step_gets",
};

export class MemoryView {
  readonly #calls = make("div", { className: "calls" });
  readonly #boxes = make("div", { className: "boxes" });
  readonly #arrows = document.createElementNS(SVG, "svg");
  readonly #sheet = make("div", { className: "sheet" }, this.#calls, this.#boxes, this.#arrows);
  readonly element = make(
    "section",
    { className: "memory", tabIndex: 0, ariaLabel: say("step_memory") },
    this.#sheet,
  );

  /** `titleOf` gives the name of a call, and the place that it is at. */
  constructor(readonly titleOf: (call: Call) => [string, string]) {
    this.#arrows.ariaHidden = "true";
    new ResizeObserver(() => this.#drawArrows()).observe(this.element);
    // Where arrows cross, pointing at either end picks out those of one box.
    this.#sheet.onpointerover = ({ target }) => {
      const { to, box } = (target as Element).closest<HTMLElement>("[data-to], [data-box]")?.dataset ?? {};
      for (const part of all("[data-arrow], [data-box]", this.#sheet))
        part.classList.toggle("picked", (part.dataset.arrow ?? part.dataset.box) === (to ?? box));
    };
  }

  /** What differs from `before` is marked. */
  show(now: Moment, before: Moment | undefined): void {
    const { step } = now;
    const roots: Value[] = [];
    const calls = step.calls.map((call, index) => {
      const isCurrent = index === step.calls.length - 1 && step.depth > 0;
      roots.push(...call.variables.map(([, value]) => value));
      const was = before?.step.calls.find(({ id }) => id === call.id);
      const isNew = isCurrent && step.kind === "call";
      return this.#call(
        call,
        now,
        was?.variables ?? call.variables.filter(([, , role]) => !isNew || role === "borrowed"),
        isCurrent,
      );
    });
    const label = VALUE_LABELS[step.kind];
    if (label && step.value !== undefined) {
      calls.at(-1)?.append(entry(say(label), cell(step.value, now), "outcome"));
      roots.push(step.value);
    }
    if (step.callsLeftOut > 0)
      calls.splice(1, 0, make("small", {}, say("step_more_calls", { count: step.callsLeftOut })));
    this.#calls.replaceChildren(make("h3", {}, say("step_calls")), ...calls);

    const placed = new Set<Value>();
    // A box stands to the right of the first one that leads to it.
    const tree = (value: Value): HTMLElement[] => {
      const box = typeof value === "number" && !placed.has(value) && now.boxes.get(value);
      if (!box) return [];
      placed.add(value);
      const branches = make("div", { className: "branches" }, ...box.entries.flat().flatMap(tree));
      return [make("div", { className: "tree" }, drawBox(box, now, before?.boxes.get(box.id)), branches)];
    };
    const trees = roots.flatMap(tree);
    this.#boxes.replaceChildren(...(trees.length > 0 ? [make("h3", {}, say("step_objects")), ...trees] : []));
  }

  /** Draws what needs the layout, once all else has changed. */
  settle(): void {
    const current = this.#calls.querySelector<HTMLElement>(".current");
    if (current) reveal(this.element, current);
    this.#drawArrows();
  }

  #call(call: Call, now: Moment, before: Call["variables"], isCurrent: boolean): HTMLElement {
    const [name, place] = this.titleOf(call);
    const rows = (...roles: string[]) =>
      call.variables
        .filter(([, , role]) => roles.includes(role))
        .map(([name, value, role]) => {
          const isSame = before.some((old) => old[0] === name && old[1] === value && old[2] === role);
          return entry(name, cell(value === `ƒ ${name}` ? "ƒ" : value, now), isSame ? "" : "fresh");
        });
    const group = (phrase: string, members: HTMLElement[]) =>
      members.length > 0 ? [make("small", {}, say(phrase)), ...members] : [];
    return make(
      "div",
      { className: `call ${isCurrent ? "current" : ""}`, role: "group", ariaLabel: name },
      make("div", { className: "title" }, make("b", {}, name), " ", make("small", {}, place)),
      ...rows("local", "hidden"),
      ...group("step_block", rows("block")),
      ...group("step_outside", rows("borrowed")),
    );
  }

  #drawArrows(): void {
    const origin = this.#sheet.getBoundingClientRect();
    const boxes = new Map(
      all("[data-box]", this.#sheet).map((box) => [box.dataset.box, box.getBoundingClientRect()]),
    );
    const ends = all("[data-to]", this.#sheet).map(
      (dot) => [dot.dataset.to, dot.getBoundingClientRect()] as const,
    );
    const arrows = ends.map(([id = "", dot]) => {
      const box = boxes.get(id) as DOMRect;
      const [x, y] = [dot.left + dot.width / 2 - origin.left, dot.top + dot.height / 2 - origin.top];
      // An arrow that leads back comes in from the right, so that it does not run through its own box.
      const side = box.left > dot.right ? -1 : 1;
      const [tipX, tipY] = [(side < 0 ? box.left : box.right) - origin.left, box.top + 12 - origin.top];
      const neck = tipX + side * 7;
      const turn = side < 0 ? (x + neck) / 2 + 4 : Math.max(x + 10, neck) + 22;
      const arrow = document.createElementNS(SVG, "path");
      arrow.dataset.arrow = id;
      arrow.setAttribute(
        "d",
        `M${x} ${y}C${turn} ${y} ${turn} ${tipY} ${neck} ${tipY}H${tipX}m${side * 6} -4L${tipX} ${tipY}l${side * 6} 4`,
      );
      return arrow;
    });
    this.#arrows.replaceChildren(...arrows);
  }
}

/** Scrolls a pane, and nothing around it, until a part of it is in sight. */
export function reveal(pane: HTMLElement, part: Element): void {
  const [outer, inner] = [pane.getBoundingClientRect(), part.getBoundingClientRect()];
  const margin = Math.min(44, outer.height / 5);
  const [above, below] = [inner.top - outer.top - margin, inner.bottom - outer.bottom + margin];
  if (above < 0) pane.scrollTop += above;
  else if (below > 0) pane.scrollTop += Math.min(above, below);
}

function entry(key: Node | string, value: Node, className: string): HTMLElement {
  const note =
    className === "fresh" ? [make("span", { className: "unseen" }, ` (${say("step_changed")})`)] : [];
  return make(
    "div",
    { className: `entry ${className}` },
    make("span", { className: "key" }, key),
    " ",
    value,
    ...note,
  );
}

function cell(value: Value, { boxes }: Moment): HTMLElement {
  if (typeof value === "string") {
    const colour = value.startsWith('"')
      ? "s"
      : value.startsWith("ƒ")
        ? "f"
        : value.startsWith("(")
          ? "c"
          : "n";
    return make("span", { className: `value ${colour}` }, value);
  }
  const box = boxes.get(value);
  if (!box) return make("span", { className: "value c", title: say("step_not_drawn") }, `#${value} …`);
  const dot = make("span", { className: "dot", role: "img", ariaLabel: `→ ${box.title} #${value}` });
  dot.dataset.to = `${value}`;
  return make("span", { className: "value" }, dot);
}

function drawBox(box: Box, now: Moment, before: Box | undefined): HTMLElement {
  const entries = box.entries.map(([key, value]) => {
    const isSame = !before || before.entries.some((old) => old[0] === key && old[1] === value);
    return entry(typeof key === "number" ? cell(key, now) : key, cell(value, now), isSame ? "" : "fresh");
  });
  // Cells stand side by side only if no arrow has to leave from between them.
  const isRow = box.shape !== "fields" && box.entries.every(([, value]) => typeof value === "string");
  const hasShrunk = !!before && before.entries.length + before.more > entries.length + box.more;
  const element = make(
    "div",
    { className: "box", role: "group", ariaLabel: `${box.title} #${box.id}` },
    make(
      "div",
      { className: `title ${hasShrunk ? "fresh" : ""}` },
      box.title,
      " ",
      make("small", {}, `#${box.id}`),
    ),
    make("div", { className: isRow ? "cells" : "fields" }, ...entries),
  );
  if (entries.length === 0 && box.shape !== "fields") element.append(make("small", {}, say("step_empty")));
  if (box.more > 0) element.append(make("small", {}, say("step_more", { count: box.more })));
  element.dataset.box = `${box.id}`;
  return element;
}
