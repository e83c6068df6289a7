// What a web program adds to its card: tabs for its parts, and the preview.

import type { Job, Part, TestResult } from "../../generated.ts";
import { WebFrame } from "../../web/frame.ts";
import type { WebOrder, WebReport } from "../../web/protocol.ts";
import { find, make, say } from "../dom.ts";
import type { Program } from "../program/program.ts";
import type { Ending, Order, Runner } from "../sandbox/protocol.ts";
import { wireTabs } from "./tabs.ts";

import "./web.css";

/** How long typing in the HTML or the CSS must rest before the preview follows. */
const REST_MS = 400;
/** The preview grows with its page, up to the height that the checker has. */
const MAX_HEIGHT = 600;

type Wish = Pick<WebOrder, "manner" | "isQuiet" | "keepsStorage">;
const RUN: Wish = { manner: "show" };

let grader: WebFrame | undefined;

export class Preview {
  readonly #frame: WebFrame;
  readonly #screen: HTMLElement;
  readonly #notice: HTMLElement;
  /** How the next run is to go. */
  #wish = RUN;
  /** The HTML and CSS of the last run. */
  #shown = "";
  #resting = 0;

  constructor(readonly program: Program) {
    const { card, drafts } = program;
    [this.#screen, this.#notice] = [find(".screen", card), find(".notice", card)];
    this.#frame = new WebFrame(say("web_preview", { name: card.ariaLabel ?? "" }));
    wireTabs(card);
    const on = (name: string, act: () => void) => card.querySelector(`[data-do=${name}]`)?.addEventListener("click", act);
    on("reset", () => this.refresh(false));
    on("actions", () => this.#press({ manner: "play" }));
    on("reload", () => (this.#screen.matches(".open") ? this.#frame.send("reload") : this.refresh(true)));
    on("close", () => {
      find("[data-do=stop]", card).click();
      this.#close();
    });
    this.#shown = this.#look();
    addEventListener("program-changed", () => {
      clearTimeout(this.#resting);
      if (this.#look() !== this.#shown) this.#resting = window.setTimeout(() => this.refresh(true), REST_MS);
    });
    // A draft might hang, so it waits for Run.
    const sight = new IntersectionObserver(([seen]) => {
      if (!seen?.isIntersecting) return;
      sight.disconnect();
      if (!drafts.active && !this.#frame.element.isConnected) this.refresh(false);
    });
    sight.observe(card);
  }

  /** Shows the code as it is now, and says nothing of it unless it fails. */
  refresh(keepsStorage: boolean): void {
    this.#press({ manner: "show", isQuiet: true, keepsStorage });
  }

  readonly run: Runner = async (order, print, signal, later) => {
    const wish = this.#wish;
    this.#wish = RUN;
    this.#shown = this.#look();
    clearTimeout(this.#resting);
    if (!order.tests || wish !== RUN) return this.#show(order, wish, print, signal, later);

    const graded = await grade(order, print, signal);
    if (graded.halt) return graded;
    // What the page prints as it loads is in the console already.
    let isLoaded = false;
    this.#show(order, { manner: "show", isQuiet: true }, (text) => isLoaded && print(text), signal, later).then(() => {
      isLoaded = true;
    });
    return graded;
  };

  #look(): string {
    const { html, css } = this.program.code.own.files;
    return JSON.stringify([html, css]);
  }

  #press(wish: Wish): void {
    this.#wish = wish;
    this.program.run().finally(() => {
      this.#wish = RUN;
    });
  }

  async #show(...[order, wish, print, signal, later]: [Order, Wish, ...Tail<Parameters<Runner>>]): Promise<Ending> {
    if (!this.#frame.element.isConnected) this.#screen.append(this.#frame.element);
    this.#screen.classList.add("open");
    this.#notice.textContent = "";
    const hear = ({ notice, height, halt }: WebReport) => {
      if (notice) this.#notice.textContent = say(...notice);
      if (halt) this.#screen.classList.remove("open");
      if (height && height > this.#screen.clientHeight) this.#screen.style.height = `${Math.min(height, MAX_HEIGHT)}px`;
    };
    const ending = await runIn(this.#frame, { ...order, tests: undefined }, wish, print, signal, later, hear);
    // A run that another has replaced must leave the screen to that one.
    if (ending.halt === "stopped" && this.#wish === RUN && !this.program.card.matches(".running")) this.#close();
    const isUnplayed = !!order.artifact.page?.actions && wish.manner === "show";
    if (isUnplayed && !wish.isQuiet) this.#notice.textContent ||= say("web_yours");
    return { ...ending, isPartial: isUnplayed || !!wish.isQuiet || !!order.tests, isQuiet: !!wish.isQuiet };
  }

  #close(): void {
    this.#frame.send("stop");
    this.#screen.classList.remove("open");
  }
}

type Tail<List> = List extends [unknown, ...infer Rest] ? Rest : never;

/** Tests run out of sight, in a frame of the checker's size. */
async function grade(order: Order, print: (text: string) => void, signal: AbortSignal): Promise<Ending> {
  if (!grader) {
    grader = new WebFrame(say("web_grader"));
    grader.element.tabIndex = -1;
    document.body.append(make("div", { className: "grader", ariaHidden: "true" }, grader.element));
  }
  const focused = document.activeElement as HTMLElement | null;
  const ending = await runIn(grader, order, { manner: "grade" }, print, signal);
  if (document.activeElement === grader.element) focused?.focus({ preventScroll: true });
  return ending;
}

function runIn(
  frame: WebFrame,
  order: Order,
  wish: Wish,
  print: (text: string) => void,
  signal: AbortSignal,
  later?: (ending: Ending) => void,
  hear?: (report: WebReport) => void,
): Promise<Ending> {
  return new Promise((resolve) => {
    let end = (ending: Ending) => {
      signal.removeEventListener("abort", stop);
      end = (ending) => later?.({ ...ending, isPartial: true, isQuiet: true });
      resolve(ending);
    };
    const stop = () => {
      frame.send("stop");
      end({ halt: "stopped" });
    };
    if (signal.aborted) return end({ halt: "stopped" });
    signal.addEventListener("abort", stop);
    frame.run({ job: jobOf(order), units: order.units, ...wish }, (report) => {
      const { printed, parts, failure, halt, frames } = report;
      hear?.(report);
      if (printed) print(printed);
      if (parts) end(endingOf(parts));
      else if (failure) end({ failure });
      else if (halt) end({ halt, frames });
    });
  });
}

function endingOf([program, tests]: Part[]): Ending {
  return {
    failure: (tests ?? program)?.failure ?? undefined,
    tests: (tests?.result ?? undefined) as TestResult[] | undefined,
    printed: program?.output ?? "",
    trace: program?.trace,
  };
}

function jobOf({ artifact, version, input, tests, maxOutput }: Order): Job {
  const module = { path: "tests", code: tests?.code ?? "", lines: [], is_module: false, imports: [] };
  return {
    artifact,
    probes: tests ? [{ kind: "tests", module, input: null }] : [],
    chance: version.seed ?? "free",
    throws: version.throws,
    varies: true,
    input,
    earlier: [],
    shift: 0,
    budget: { seconds: version.seconds, memory_mb: 0, output_mb: maxOutput / 2 ** 20 },
  };
}
