// What a web program adds to its card: tabs for its parts, and the preview.

import { WebFrame } from "../../web/frame.ts";
import { scriptsOf } from "../../web/markup.ts";
import type { WebReport } from "../../web/protocol.ts";
import { find, say } from "../dom.ts";
import type { Program } from "../program/program.ts";
import type { Ending, Runner } from "../sandbox/protocol.ts";
import { type Call, grade, runIn, type Wish } from "./run.ts";
import { wireTabs } from "./tabs.ts";

import "./preview.css";

/** How long typing in the HTML or the CSS must rest before the preview follows. */
const REST_MS = 400;
/** The preview grows with its page, up to the height that the checker has. */
const MAX_HEIGHT = 600;

export class Preview {
  readonly #frame: WebFrame;
  readonly #viewport: HTMLElement;
  readonly #notice: HTMLElement;
  /** The code of the last run. */
  #shown = { look: "", scripts: "" };
  #resting = 0;

  constructor(readonly program: Program) {
    const { card, drafts } = program;
    [this.#viewport, this.#notice] = [find(".viewport", card), find(".told", card)];
    this.#frame = new WebFrame(say("web_preview", { name: card.ariaLabel ?? "" }));
    wireTabs(card);
    const on = (name: string, act: () => void) =>
      card.querySelector(`[data-do=${name}]`)?.addEventListener("click", act);
    on("reset", () => this.refresh(false));
    on("actions", () => this.#press({ manner: "play" }));
    on("reload", () => (this.#viewport.matches(".open") ? this.#frame.send("reload") : this.refresh(true)));
    on("close", () => {
      find("[data-do=stop]", card).click();
      this.#close();
    });
    this.#shown = this.#code();
    addEventListener("program-changed", () => {
      clearTimeout(this.#resting);
      // A run that begins meanwhile shows the edit, and its result must stay.
      const { lastRun } = program;
      const { look, scripts } = this.#code();
      // A script that is half written may well hang, so it waits for Run.
      if (look !== this.#shown.look && scripts === this.#shown.scripts)
        this.#resting = window.setTimeout(() => program.lastRun === lastRun && this.refresh(true), REST_MS);
    });
    // A draft might hang, so it waits for Run.
    const sight = new IntersectionObserver(([seen]) => {
      if (!seen?.isIntersecting) return;
      sight.disconnect();
      if (!drafts.active && !this.#frame.element.isConnected && !card.matches(".running"))
        this.refresh(false);
    });
    sight.observe(card);
  }

  /** Shows the code as it is now, and says nothing of it unless it fails. */
  refresh(keepsStorage: boolean): void {
    this.#press({ manner: "show", isQuiet: true, keepsStorage });
  }

  /** The card has other code, and the learner has not typed it. A preview that is closed stays so. */
  follow(): void {
    if (this.#viewport.matches(".open")) this.refresh(true);
  }

  readonly run: Runner = async (order, print, signal, { later } = {}) => {
    const call = { order, print, signal, later };
    if (!order.tests) return this.#show(call, { manner: "show" });

    const graded = await grade(call);
    if (graded.halt) return graded;
    // What the page prints as it loads is in the console already.
    let isLoaded = false;
    const printLater = (text: string) => isLoaded && print(text);
    this.#show({ ...call, print: printLater }, { manner: "show", isQuiet: true }).then(() => {
      isLoaded = true;
    });
    return graded;
  };

  #code() {
    const { html = "", css, ...others } = this.program.code.own.files;
    return { look: JSON.stringify([html, css]), scripts: JSON.stringify([scriptsOf(html), others]) };
  }

  #press(wish: Wish): void {
    this.program.run((order, print, signal, { later } = {}) =>
      this.#show({ order, print, signal, later }, wish),
    );
  }

  async #show(call: Call, wish: Wish): Promise<Ending> {
    const { order } = call;
    this.#shown = this.#code();
    if (!this.#frame.element.isConnected) this.#viewport.append(this.#frame.element);
    this.#viewport.classList.add("open");
    this.#notice.textContent = "";
    const hear = ({ notice, height, halt }: WebReport) => {
      if (notice) this.#notice.textContent = say(...notice);
      if (halt) this.#viewport.classList.remove("open");
      if (height && height > this.#viewport.clientHeight)
        this.#viewport.style.height = `${Math.min(height, MAX_HEIGHT)}px`;
    };
    const ending = await runIn(this.#frame, { ...call, order: { ...order, tests: undefined } }, wish, hear);
    const isUnplayed = !!order.artifact.page?.actions && wish.manner === "show";
    if (isUnplayed && !wish.isQuiet) this.#notice.textContent ||= say("web_yours");
    return {
      ...ending,
      isPartial: isUnplayed || !!wish.isQuiet || this.program.data.kind === "exercise",
      isQuiet: !!wish.isQuiet,
    };
  }

  #close(): void {
    this.#frame.send("stop");
    this.#viewport.classList.remove("open");
  }
}
