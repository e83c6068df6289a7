// Shows one step of a recorded run at a time, with the controls that move through it.

import { button, make, say } from "../dom.ts";
import { listing } from "./listing.ts";
import { MemoryView, type Moment, reveal } from "./memory.ts";
import { OutputView } from "./output.ts";
import type { Box, Site, Step } from "./recording.ts";
import type { Session } from "./session.ts";
import { Timeline } from "./timeline.ts";
import { Words } from "./words.ts";

/** How many waiting microtasks are listed. */
const MAX_QUEUED = 20;

interface Move {
  control: HTMLButtonElement;
  /** As `aria-keyshortcuts` writes it. */
  keys: string;
  target(from: number): number | undefined;
}

export class View {
  readonly parts: HTMLElement[];
  readonly next: HTMLButtonElement;
  readonly #timeline: Timeline;
  readonly #words: Words;
  readonly #memory: MemoryView;
  readonly #output: OutputView;
  readonly #moves: Move[] = [];
  readonly #inside: HTMLButtonElement;
  /** For each step that leads into setup or an import: the site where that begins. */
  readonly #doors: Map<number | undefined, number>;
  readonly #listings = new Map<string, HTMLElement[]>();
  readonly #fileName = make("div", { className: "name" });
  readonly #code = make("pre", { className: "code numbered", tabIndex: 0 });
  readonly #queues = make("section", { className: "queues", tabIndex: 0, ariaLabel: say("step_waiting") });
  readonly #story = make("p", { className: "story", role: "status" });
  readonly #count = make("small", { className: "count" });
  readonly #slider = make("input", { type: "range", min: "1", ariaLabel: say("step_slider") });
  #file = "";
  #index = 0;

  /** `stepIn` replaces this view by one that has the code after a stop. */
  constructor(
    readonly session: Session,
    stepIn: (stop: number) => void,
  ) {
    const timeline = new Timeline(session.steps);
    const { stops } = timeline;
    this.#timeline = timeline;
    this.#words = new Words(session);
    this.#memory = new MemoryView((call) => this.#words.call(call));
    this.#output = new OutputView(session.prints, (print) => this.#go(timeline.printing(print)));
    this.#slider.max = `${stops.length}`;
    this.#slider.oninput = () => this.#go(stops[this.#slider.valueAsNumber - 1] as number);
    this.#queues.hidden =
      !session.steps.some(({ cause, timers }) => cause || timers.length > 0) &&
      session.microtasks.length === 0;

    const move = (phrase: string, keys: string, target: Move["target"], className = "") => {
      const control = button(say(phrase), () => this.#move(target), className);
      control.ariaKeyShortcuts = keys;
      control.title = `${say(`${phrase}_hint`)} (${keys.replace("ArrowLeft", "←").replace("ArrowRight", "→")})`;
      this.#moves.push({ control, keys, target });
      return control;
    };
    this.next = move("step_next", "ArrowRight", (from) => timeline.line(from, 1), "primary");
    this.#doors = new Map(session.doors.map(([stop, site]) => [stops[stop], site]));
    this.#inside = button(
      "",
      () => this.#doors.has(this.#index) && stepIn(timeline.stopAt(this.#index)),
      "into",
    );
    this.#inside.ariaKeyShortcuts = "I";
    this.#inside.title = `${say("step_into_hint")} (I)`;
    const controls = [
      move("step_back_out", "Shift+O", (from) => timeline.out(from, -1)),
      move("step_back_over", "Shift+ArrowLeft", (from) => timeline.over(from, -1)),
      move("step_previous", "ArrowLeft", (from) => timeline.line(from, -1)),
      this.next,
      move("step_over", "Shift+ArrowRight", (from) => timeline.over(from, 1)),
      move("step_out", "O", (from) => timeline.out(from, 1)),
    ];
    const { limit } = this.#words;
    this.parts = [
      make(
        "section",
        { className: "source" },
        make("div", { className: "file" }, this.#fileName, this.#inside),
        this.#code,
      ),
      make("div", { className: "state" }, this.#memory.element, this.#queues),
      this.#output.element,
      make(
        "div",
        { className: "controls" },
        ...(limit ? [make("p", { className: "limit" }, limit)] : []),
        this.#story,
        make("div", { className: "track-row" }, this.#slider, this.#count),
        make("div", { className: "moves" }, ...controls),
      ),
    ];
  }

  /** Call it once the parts are in the page, since arrows need their places. */
  start(inside: number | undefined): void {
    this.#go(inside === undefined ? 0 : (this.#timeline.inside(inside) ?? 0));
  }

  /** Says whether the key is one of the stepper's. */
  press({ key, shiftKey }: KeyboardEvent): boolean {
    const keys = (shiftKey ? "Shift+" : "") + (key.length === 1 ? key.toUpperCase() : key);
    if (keys === "I") this.#inside.click();
    const end = { Home: 0, End: -1 }[keys];
    const target =
      end === undefined
        ? this.#moves.find((move) => move.keys === keys)?.target
        : () => this.#timeline.stops.at(end);
    if (target) this.#move(target, end === undefined);
    return !!target;
  }

  /** After a leap forwards, all that it changed is marked. */
  #move(target: Move["target"], isLeap = true): void {
    const to = target(this.#index);
    if (to !== undefined) this.#go(to, isLeap && to > this.#index ? this.#index : undefined);
  }

  #go(index: number, since = this.#timeline.line(index, -1)): void {
    const { steps, sites } = this.session;
    const step = steps[index] as Step;
    this.#index = index;
    const stop = this.#timeline.stopAt(index) + 1;
    this.#slider.value = `${stop}`;
    this.#count.textContent = say("step_count", { number: stop, count: this.#timeline.stops.length });
    this.#story.textContent = this.#slider.ariaValueText = this.#words.step(step);
    const hasFailed = step.kind === "end" ? !!this.#words.error : step.test?.[1] !== undefined;
    this.#story.classList.toggle("bad", hasFailed);
    // A disabled button would drop the focus.
    for (const { control, target } of this.#moves) control.ariaDisabled = `${target(index) === undefined}`;
    const inside = this.#doors.get(index);
    if (inside === undefined && this.#inside === document.activeElement) this.next.focus();
    this.#inside.hidden = inside === undefined;
    if (inside !== undefined)
      this.#inside.textContent = say("step_into", { file: this.#words.fileName(inside) });
    if (!this.#queues.hidden) this.#showQueues(step);
    const line = this.#showCode(step, sites[steps[since ?? -1]?.site ?? -1], hasFailed);
    this.#memory.show(this.#moment(index), since === undefined ? undefined : this.#moment(since));
    this.#output.show(step.printed, step.kind === "end" ? this.#words.error : "");
    // Measuring comes last, so that the page is laid out once.
    if (line) reveal(this.#code, line);
    this.#memory.settle();
  }

  #moment(index: number): Moment {
    const step = this.session.steps[index] as Step;
    const boxes = step.boxes.map((place) => this.session.boxes[place] as Box);
    return { step, boxes: new Map(boxes.map((box) => [box.id, box])) };
  }

  /** Marks the current line, and gives it. A failure has no line of its own, and takes the one that ran last. */
  #showCode({ site }: Step, previous: Site | undefined, hasFailed: boolean): HTMLElement | undefined {
    const current = hasFailed ? previous : this.session.sites[site ?? -1];
    const file = current?.file ?? previous?.file ?? "main";
    const { name = file, text = "" } = this.session.files.get(file) ?? {};
    const rows = this.#listings.get(file) ?? listing(text);
    this.#listings.set(file, rows);
    if (file !== this.#file) this.#code.replaceChildren(make("code", {}, ...rows));
    this.#file = file;
    this.#fileName.textContent = name;
    for (const row of this.#code.querySelectorAll(".now, .before")) row.className = "l";
    if (previous?.file === file) rows[previous.line - 1]?.classList.add("before");
    const row = current && rows[current.line - 1];
    if (row) row.className = hasFailed ? "l now failed" : "l now";
    return row;
  }

  #showQueues({ timers }: Step): void {
    const index = this.#index;
    const queue = (phrase: string, items: [string, string][], rest: string) =>
      make(
        "div",
        { role: "group", ariaLabel: say(phrase) },
        make("h3", {}, say(phrase)),
        make("ol", {}, ...items.map(([what, code]) => make("li", {}, what, " ", make("code", {}, code)))),
        make("small", {}, rest || (items.length > 0 ? "" : say("step_empty"))),
      );
    const waiting = this.session.microtasks.filter(({ after, start }) => after < index && index < start);
    const more = waiting.length > MAX_QUEUED ? say("step_more", { count: waiting.length - MAX_QUEUED }) : "";
    const isKnown = index <= this.session.known || !this.#words.limit;
    this.#queues.replaceChildren(
      queue(
        "step_microtasks",
        waiting.slice(0, MAX_QUEUED).map((it) => this.#words.microtask(it)),
        isKnown ? more : say("step_unknown"),
      ),
      queue(
        "step_timers",
        timers.map((it) => this.#words.timer(it)),
        "",
      ),
    );
  }
}
