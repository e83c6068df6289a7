// One run of one web program: it loads the page, plays the actions, waits for the timers and runs the probes.

import type { Failure, Frame, Module, Part, Probe, WebPage } from "../../generated.ts";
import { createConsole, inspect } from "../../runtime/console/index.ts";
import { isError } from "../../runtime/errors.ts";
import type { Global, Host } from "../../runtime/host.ts";
import { createLedger, withoutReports } from "../../runtime/ledger.ts";
import { tests } from "../../runtime/probes.ts";
import { value } from "../../runtime/value.ts";
import { codeOf } from "../code.ts";
import type { Notice, WebOrder, WebReport } from "../protocol.ts";
import { createActions } from "./actions.ts";
import { Animations } from "./animations.ts";
import { Chance } from "./chance.ts";
import { createDialogs } from "./dialogs.ts";
import { createTick, guarded } from "./guard.ts";
import { hop, realDelay, Scheduler } from "./scheduler.ts";
import { compileProbe } from "./scope.ts";
import type { Stores } from "./storage.ts";
import { Tab } from "./tab.ts";
import { Turns } from "./turns.ts";

/** Code that has one of these words may wait for something that a browser does only when it draws. */
const NEEDS_DRAWING =
  /Observer|scroll|transition|animat(?!ionFrame)|resize|toggle['"`]|ontoggle|dialog|hash|postMessage/i;
/** How long the checker watches a page's intervals and frames for errors, once its output is complete. */
const AFTERWARDS_MS = { least: 1000, most: 10_000 };
const MAX_RELOADS = 100;

export class Session {
  readonly scheduler: Scheduler;
  readonly chance: Chance;
  readonly host: Host;
  readonly console: ReturnType<typeof createConsole>;
  readonly ledger: ReturnType<typeof createLedger>;
  readonly dialogs: ReturnType<typeof createDialogs>;
  readonly tick: () => void;
  readonly turns = new Turns();
  readonly #parts: Part[] = [];
  readonly #animations: Animations;
  readonly #actions: ReturnType<typeof createActions>;
  /** The window of whichever page is loaded. */
  readonly #global = new Proxy({} as Global, {
    get: (_, key) => Reflect.get(this.#tab.page, key),
    set: (_, key, value) => Reflect.set(this.#tab.page, key, value),
  });
  readonly #needsDrawing: boolean;
  #tab!: Tab;
  #part: Part;
  #phase: "program" | "afterwards" | "open" = "program";
  #isTesting = false;
  #isDrawn = true;
  #reloads = 0;
  #unsent = "";
  #room: number;
  #lastError = "";

  constructor(
    readonly order: WebOrder,
    readonly stores: Stores,
    readonly send: (report: WebReport) => void,
  ) {
    const { job, manner } = order;
    const isShown = manner === "show" || manner === "play";
    this.#part = this.#addPart();
    this.#room = job.budget.output_mb * 2 ** 20;
    this.scheduler = new Scheduler(isShown, (thrown) => this.fail(thrown));
    this.chance = new Chance(order, this.scheduler);
    const ask = () => JSON.stringify({ error: "A web program has no reference." });
    this.host = { write: (text) => this.#write(text), ask, doubt() {} };
    this.console = createConsole(globalThis, this.host, this.chance.elapsed);
    this.ledger = createLedger(this.#global, this.host);
    this.dialogs = createDialogs(job.input, {
      print: this.console.log,
      notify: (notice) => this.notify(notice),
      runOut: (problem) => {
        if (manner === "check" && this.#phase === "program") this.#stop("input", problem, this.#tab.here());
      },
    });
    // The checker counts processor time from outside, since no verdict may rest on a clock.
    this.tick = createTick(
      manner === "check" ? Infinity : job.budget.seconds * 1000,
      () => this.#halt("too_long"),
      () => this.scheduler.isClosed,
    );
    this.#animations = new Animations(this.scheduler, () => {
      this.#isDrawn = false;
    });
    const session = this;
    this.#actions = createActions({
      get page() {
        return session.#tab.page;
      },
      isShown,
      sleep: (ms) => this.scheduler.sleep(ms),
      settle: () => this.#settle(),
      hold: (work) => this.scheduler.hold(work),
      reload: () => this.#load(),
      unreal: (problem) => this.#unreal(problem),
      act: (send) => this.turns.act(send),
      breathe: () => this.scheduler.hold(hop()),
    });
    this.#needsDrawing = NEEDS_DRAWING.test(codeOf(job));
    this.scheduler.onAdvance = (ms) => this.#animations.advance(ms);
    this.scheduler.onIdle = () => this.#draw();
  }

  async run(): Promise<void> {
    const { job, manner } = this.order;
    const { actions } = job.artifact.page as WebPage;
    await this.#await(this.#load().then(() => this.#settle()));
    if (actions && /\bisTrusted\b/.test(codeOf(job)))
      this.#unreal("`isTrusted` would be true for a real click or key");
    if (actions && manner !== "show") await this.#await(this.#compile(actions, "")({}));
    // With actions that are not played there is no output to compare, and so none to wait for.
    if (!actions || manner !== "show")
      await this.scheduler.runUntil(() => this.#isOver || !this.scheduler.isPending);
    if (this.#phase === "program") this.#finishProgram();
    if (this.scheduler.isPaced) return this.#leaveOpen();
    const { failure } = this.#part;
    for (const probe of failure && !(job.throws && failure.kind === "uncaught") ? [] : job.probes)
      await this.#probe(probe);
    if (manner === "check" && !failure && !job.probes.some(({ kind }) => kind === "tests"))
      await this.#watchAfterwards();
    this.#report({ parts: this.#parts });
    this.close();
  }

  /** Loads the page again, once the code that asked for that has returned. */
  reload(): void {
    if (this.#phase !== "open" && ++this.#reloads > MAX_RELOADS)
      this.#stop("misuse", "the page reloads itself without end");
    else this.scheduler.at(this.scheduler.now, () => this.#load());
  }

  /** The page has tried to go to another address, and is lost. */
  left(address: string): void {
    this.refuse(address);
    this.scheduler.unload();
    this.#tab.close();
  }

  /** Takes something that nobody caught. */
  fail(thrown: unknown, reported: Frame[] = []): void {
    if (this.scheduler.isClosed) return;
    const detail = `Uncaught ${this.#describe(thrown)}`;
    // What the page throws during a test fails that test alone.
    if (this.#isTesting)
      this.#actions.blame(thrown) || this.console.assert(false, "%s", this.#describe(thrown));
    else
      this.#stop(
        "uncaught",
        detail,
        this.#tab.scripts.locate(thrown, reported),
        this.#tab.shorten(thrown, detail),
      );
  }

  missing(address: string, frames: Frame[]): void {
    this.#stop("uncaught", `Failed to load ${address}`, frames);
  }

  refuse(address: string): void {
    const problem = `a web program has no network, and so cannot reach ${address}`;
    if (this.order.manner === "check") this.#stop("unavailable", problem, this.#tab.here());
    else this.notify(["web_stays", { address }]);
  }

  notify(notice: Notice): void {
    this.#report({ notice });
  }

  close(): void {
    this.scheduler.isClosed = true;
    this.#tab.close();
  }

  get #isOver(): boolean {
    return !!this.#part.failure;
  }

  #load(): Promise<void> {
    if (this.scheduler.isClosed) return Promise.resolve();
    this.#tab?.close();
    this.scheduler.unload();
    this.#tab = new Tab(this);
    return this.scheduler.hold(this.#tab.loaded);
  }

  #compile(module: Module, tools: string) {
    const body = compileProbe(
      { ...module, code: guarded(module.code) },
      tools,
      this.#actions.tools,
      () => this.#tab,
    );
    return (given: object) => body(given).finally(this.#actions.finish);
  }

  /** Lets time pass until `work` is done. `rescue` gives what to do if nothing is left that could end it. */
  async #await(work: Promise<unknown>, rescue = (): (() => void) | undefined => undefined): Promise<void> {
    let isDone = false;
    work
      .catch((thrown) => this.fail(thrown))
      .finally(() => {
        isDone = true;
      });
    // An action that is not awaited fails here, and not in the page.
    self.onunhandledrejection = ({ reason }) => this.fail(reason);
    while (!(await this.scheduler.runUntil(() => isDone || this.#isOver))) {
      const help = rescue();
      if (help) help();
      else this.#stop("stuck", "an `await` here waits for a promise that nothing will settle");
    }
  }

  #finishProgram(): void {
    Object.assign(this.#part, { trace: this.ledger.take(undefined), used_chance: this.chance.isUsed });
  }

  async #probe({ kind, module, input }: Probe): Promise<void> {
    const [runner, part] = [kind === "tests" ? tests : value, this.#addPart()];
    let rescue: (() => void) | undefined;
    this.#part = part;
    const running = runner.run(this.#compile(module, runner.tools), {
      global: this.#global,
      host: this.host,
      input: input ?? "null",
      questions: [],
      misuse: (message) => this.#stop("misuse", message),
      whenStuck: (help) => {
        rescue = help;
      },
      locate: (thrown) => this.#tab.scripts.locate(thrown),
      describe: (thrown) => this.#describe(thrown),
    });
    const takeRescue = () => {
      const help = rescue;
      rescue = undefined;
      return help;
    };
    this.#isTesting = kind === "tests";
    const finished = running.finally(() => {
      this.#isTesting = false;
    });
    await this.#await(
      finished.then((result) => Object.assign(part, { result })),
      takeRescue,
    );
    part.used_chance = this.chance.isUsed;
  }

  /** A loop that draws has not run yet, and would throw in front of the learner. */
  async #watchAfterwards(): Promise<void> {
    if (this.order.job.throws || this.#parts.some(({ failure }) => failure)) return;
    [this.#phase, this.#part] = ["afterwards", this.#parts[0] as Part];
    const { least, most } = AFTERWARDS_MS;
    await this.#await(this.scheduler.sleep(Math.min(Math.max(this.scheduler.longestBeat, least), most)));
  }

  #leaveOpen(): void {
    this.#endShown();
    this.#animations.release();
    this.scheduler.goLive();
  }

  #endShown(): void {
    if (this.#phase === "open") return;
    this.#phase = "open";
    this.#report({ parts: this.#parts });
  }

  #settle(): Promise<void> {
    this.#isDrawn = false;
    return this.scheduler.sleep(0);
  }

  /** Lets the browser draw, which is when it starts transitions and tells observers. */
  async #draw(): Promise<void> {
    if (!this.#needsDrawing || !this.#tab.isOpen) return;
    this.#animations.find(this.#tab.page.document);
    if (this.#isDrawn) return;
    this.#isDrawn = true;
    const drawn = new Promise(requestAnimationFrame).then(() => realDelay(0));
    // A preview that is out of sight is not drawn.
    await (this.scheduler.isPaced ? Promise.race([drawn, realDelay(100)]) : drawn);
  }

  #describe(thrown: unknown): string {
    return isError(thrown) ? Error.prototype.toString.call(thrown) : inspect(thrown, this.host);
  }

  #stop(kind: Failure["kind"], detail: string, frames: Frame[] = [], text = detail): void {
    if (this.scheduler.isClosed || detail === this.#lastError) return;
    const failure = { kind, text, detail, frames };
    if (this.#phase === "open") this.#report({ failure });
    else this.#part.failure ??= failure;
    if (!this.scheduler.isPaced) return;
    // An open page goes on after an error, as in a tab, and may meet the same one in every frame.
    this.#lastError = detail;
    if (this.#phase === "program") this.#finishProgram();
    this.#endShown();
  }

  #write(written: string): void {
    if (
      this.scheduler.isClosed ||
      this.#phase === "afterwards" ||
      (this.#phase === "program" && this.#isOver)
    )
      return;
    const text = withoutReports(this.#tab.files.asWritten(written)).toWellFormed();
    this.#room -= text.length;
    if (this.#room < 0) {
      this.#halt("too_much");
      return;
    }
    this.scheduler.notePrint();
    if (this.#phase === "program") {
      if (this.turns.isLate())
        this.#unreal("a real click or key would print this sooner, between two listeners");
      this.ledger.wrote(text);
      this.#part.output += text;
    }
    if (this.order.manner === "check") return;
    if (!this.#unsent) queueMicrotask(() => this.#report({}));
    this.#unsent += text;
  }

  #unreal(problem: string): void {
    // An exercise's job `varies` too, but its tests must still be true.
    if (this.order.manner !== "check" || (this.order.job.varies && !this.#isTesting)) return;
    const advice = this.#isTesting ? "test it in another way" : "write the output yourself, and add `varies`";
    this.#stop(
      "misuse",
      `${problem}. Actions send their events from a script, so ${advice}`,
      this.#tab.here(),
    );
  }

  #halt(halt: NonNullable<WebReport["halt"]>): void {
    this.#report({ halt, frames: this.#tab.here() });
    this.close();
  }

  #report(report: WebReport): void {
    if (!this.scheduler.isClosed) this.send({ ...report, printed: this.#unsent });
    this.#unsent = "";
  }

  #addPart(): Part {
    const part = { output: "", failure: null, result: null, questions: [], used_chance: false, trace: null };
    this.#parts.push(part);
    return part;
  }
}
