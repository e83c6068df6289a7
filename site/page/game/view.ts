// What the learner sees of a sandboxed game: its cabinet, timeline, console and the progress of a replay.

import type { Traits } from "../../runtime/game.ts";
import { find, make } from "../dom.ts";
import type { Cabinet } from "../stage/cabinet.ts";
import type { Reply } from "./protocol.ts";
import type { Run } from "./session.ts";
import type { Timeline } from "./timeline.ts";

/** A replay that is over sooner than this, in milliseconds, shows only its end. */
const PROGRESS_AFTER_MS = 400;

export class View {
  cabinet: Cabinet | undefined;
  /** What the page has to say of the game. */
  readonly news = make("div", { className: "news", role: "status" });
  readonly #stage: HTMLElement;
  /** A theme's template may lack these. */
  readonly #progress: HTMLElement | null;
  readonly #terminal: HTMLElement | null;
  #printed = "";
  #waiting = 0;

  constructor(
    card: HTMLElement,
    readonly timeline: Timeline,
    readonly makeCabinet: (traits: Traits) => Cabinet,
  ) {
    this.#stage = find(".stage", card);
    this.#progress = card.querySelector(".replaying");
    this.#terminal = card.querySelector(".terminal");
    this.#stage.append(timeline.element, ...(this.#progress ? [this.#progress] : []), this.news);
    (card.querySelector(".watch") ?? this.#stage).prepend(timeline.state);
  }

  get showsProgress(): boolean {
    return this.#progress?.hidden === false;
  }

  /** Says that a replay is under way, with the share of it that is done, or that none is. */
  setProgress(share: number | undefined): void {
    const progress = this.#progress;
    const isBusy = share !== undefined;
    if (!isBusy && !this.#waiting) return;
    this.#stage.ariaBusy = isBusy ? "true" : null;
    progress?.querySelector("progress")?.setAttribute("value", `${share ?? 0}`);
    if (isBusy) {
      this.#waiting ||= window.setTimeout(() => progress?.removeAttribute("hidden"), PROGRESS_AFTER_MS);
      return;
    }
    clearTimeout(this.#waiting);
    this.#waiting = 0;
    if (progress?.contains(document.activeElement)) this.cabinet?.display.screen.focus();
    progress?.setAttribute("hidden", "");
  }

  paint({ traits, printed }: Run, { picture, pads, rows }: Reply): void {
    this.#print(printed);
    if (!traits || !picture) return;
    const cabinet = this.#cabinetFor(traits);
    const [{ canvas }, { width, height, data }] = [cabinet.display, picture];
    // A game may resize its own canvas.
    if (canvas.width !== width || canvas.height !== height) {
      Object.assign(canvas, { width, height });
      cabinet.display.fit();
    }
    canvas.getContext("2d")?.putImageData(new ImageData(data, width, height), 0, 0);
    cabinet.showPads(pads);
    if (rows) this.timeline.show(rows);
  }

  /** An edit may change the game's size, rate or controls. */
  #cabinetFor(traits: Traits): Cabinet {
    const old = this.cabinet;
    if (old && JSON.stringify(old.traits) === JSON.stringify(traits)) return old;
    const hadFocus = old?.display.element.contains(document.activeElement);
    old?.pause();
    old?.display.element.remove();
    this.cabinet = this.makeCabinet(traits);
    const { display } = this.cabinet;
    display.bar.querySelector(".keys")?.before(this.timeline.toggle);
    this.#stage.prepend(display.element);
    display.fit();
    if (hadFocus) display.screen.focus({ preventScroll: true });
    return this.cabinet;
  }

  #print(lines: Run["printed"]): void {
    const [terminal, key] = [this.#terminal, `${lines}`];
    if (!terminal || key === this.#printed) return;
    this.#printed = key;
    const output = find(".output", terminal);
    terminal.hidden = output.hidden = lines.length === 0;
    output.replaceChildren(...lines.flatMap(([tick, line]) => [make("i", {}, `${tick} `), `${line}\n`]));
    output.scrollTop = output.scrollHeight;
  }
}
