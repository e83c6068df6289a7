import { pinnedClock, realClock } from "./clock.ts";
import { clone } from "./clone.ts";
import type { Body, Role, Roles } from "./companions.ts";
import { createConsole, inspect, watchIterators } from "./console/index.ts";
import { installDate } from "./date.ts";
import { isError, watchAuthorship } from "./errors.ts";
import type { Global, Host } from "./host.ts";
import type { Ending, Failure, Frame, Job } from "./job.ts";
import { defineHidden } from "./patch.ts";
import { watchProxies } from "./proxies.ts";
import { seededRandom } from "./random.ts";
import { Timers } from "./timers.ts";
import { BRIDGE, wrap } from "./wrap.ts";

/** A call whose result may be a Map or Set iterator. */
const MAKES_ITERATOR = /\.(?:keys|values|entries)\(\)|iterator\]\(\)/;

/**
 * One run of one program in a realm. The engine evaluates `script()`, then calls `advance()` each time that its
 * microtasks have run out, until there is nothing left to do. It passes on what nobody caught to `fail()`.
 */
export class Run {
  /** The program as the engine is to evaluate it: as a module if the job is one. */
  readonly wrapped: string;
  /** All the code in the job. Parts of the runtime are installed only when it names what they serve. */
  readonly source: string;
  /** The host as the program may use it: silent while nothing that it prints counts. */
  readonly host: Host;
  readonly timers = new Timers();
  /** What wrapped code can call. */
  readonly bridge: Record<string, unknown>;
  /** Where something was thrown. Engines that can tell replace this. */
  locate: (thrown: unknown) => Frame[] = () => [];

  #role: Role | undefined;
  #body: Body | undefined;
  #stage: "program" | "companion" = "program";
  /** Set by an uncaught error. Node would exit there, so nothing that is still queued counts. */
  #stopped = false;
  /** Whether a module or a companion is still waiting on a promise. */
  #awaiting = false;
  #ending: Ending = {};
  #isEngineWorded: ((error: Error) => boolean) | undefined;

  constructor(
    readonly global: Global,
    host: Host,
    readonly job: Job,
    roles: Roles,
  ) {
    this.#role = job.companion ? roles[job.companion.role] : undefined;
    this.wrapped = wrap(job, this.#role);
    this.source = this.wrapped + Object.values(job.files).join("\n");
    this.host = {
      ...host,
      write: (text) => {
        const counts = !this.#role || this.#role.echoes || this.#stage === "companion";
        if (counts && !this.#stopped) host.write(text);
      },
      doubt: (reason) => {
        if (!this.#stopped) host.doubt(reason);
      },
    };
    this.bridge = {
      hold: (body: Body) => {
        this.#body = body;
      },
      settle: (promise: Promise<unknown>) => this.#settle(promise),
    };
    defineHidden(global, BRIDGE, this.bridge);
    if (job.throws) this.watchAuthorship();
  }

  /** Gives the realm the console, timers, clock and dice that are the same in every engine. */
  install(): void {
    const { global, host, job, source } = this;
    if (source.includes("Proxy")) host.proxyTarget = watchProxies(global);
    if ((source.includes("Map") || source.includes("Set")) && MAKES_ITERATOR.test(source))
      watchIterators(global);
    const clock = job.chance === "free" ? realClock() : pinnedClock(this.timers);
    const now = () => (job.chance === "forbidden" ? this.#forbid("the clock") : clock.elapsed());
    defineHidden(global, "console", createConsole(global, host, now));
    this.timers.install(global, () => this.unsteady("a timer's id"));
    const settled = global.Promise.resolve();
    global.queueMicrotask = (task) => void settled.then(() => this.#guard(task));
    global.structuredClone = <T>(value: T) => clone(global, value, host) as T;
    Object.assign(global, { global }, this.#role?.globals);
    if (source.includes("performance")) defineHidden(global, "performance", { now });
    if (source.includes("Date")) installDate(global, host, () => clock.start + now());
    if (job.chance === "free") return;
    const draw =
      job.chance === "forbidden" ? () => this.#forbid("`Math.random()`") : seededRandom(job.chance);
    // Written as a property, it has the name that the console prints.
    Object.assign(global.Math, { random: () => draw() });
  }

  /** The script that starts the program. A module is imported from `moduleUrl`, which serves `wrapped`. */
  script(moduleUrl: string): string {
    return this.job.module ? `${BRIDGE}.settle(import(${JSON.stringify(moduleUrl)}))` : this.wrapped;
  }

  /** Fires the next timer or, after the last, starts the companion. False when the run is over. */
  advance(): boolean {
    if (this.#stopped) this.timers.cancelAll();
    if (this.timers.wait() !== undefined) {
      this.#guard(() => this.timers.fire());
      return true;
    }
    if (this.#awaiting) this.#stop("misuse", "an `await` here waits for a promise that nothing will settle");
    return this.#stage === "program" && this.#startCompanion();
  }

  /** Ends the run with something that nobody caught. */
  fail(thrown: unknown): void {
    if (this.#stopped) return;
    const detail = `Uncaught ${this.#describe(thrown)}`;
    this.#stopped = true;
    const text = isError(thrown) && this.#isEngineWorded?.(thrown) ? `Uncaught ${thrown.name}` : detail;
    this.#ending.failure = { kind: "uncaught", text, detail, frames: this.locate(thrown) };
  }

  /** Ends a run whose output must be steady: the program has just used something that is not. */
  unsteady(what: string): void {
    if (this.job.chance !== "free" && !this.job.varies) this.#forbid(what, "unsteady");
  }

  ending(): Ending {
    return this.#ending;
  }

  /** Gives a test of whether the engine worded an error. It holds for errors made from now on. */
  watchAuthorship(): (error: Error) => boolean {
    this.#isEngineWorded ??= watchAuthorship(this.global, this.source);
    return this.#isEngineWorded;
  }

  #startCompanion(): boolean {
    const { failure } = this.#ending;
    const expected = !failure || (this.job.throws && failure.kind === "uncaught");
    if (!this.#role || !this.#body || !expected) return false;
    this.#stage = "companion";
    this.#stopped = false;
    this.#awaiting = false;
    this.#ending = {};
    const running = this.#role.run(this.#body, {
      global: this.global,
      host: this.host,
      input: this.job.companion?.input ?? "null",
      misuse: (message) => this.#stop("misuse", message),
      locate: (thrown) => this.locate(thrown),
      describe: (thrown) => this.#describe(thrown),
    });
    this.#settle(
      running.then((result) => {
        this.#ending.result = result;
      }),
    );
    return true;
  }

  /** An error as its name and message, anything else as the console prints it. */
  #describe(thrown: unknown): string {
    if (!isError(thrown)) return inspect(thrown, this.host);
    // The witness notices a program that reads an engine's wording, and this is not the program.
    const stopped = this.#stopped;
    this.#stopped = true;
    const text = Error.prototype.toString.call(thrown);
    this.#stopped = stopped;
    return text;
  }

  #settle(promise: Promise<unknown>): void {
    this.#awaiting = true;
    const done = () => {
      this.#awaiting = false;
    };
    promise.then(done, (thrown) => this.fail(thrown));
  }

  #guard(task: () => void): void {
    try {
      task();
    } catch (thrown) {
      this.fail(thrown);
    }
  }

  #forbid(what: string, kind: Failure["kind"] = "chance"): never {
    const error = new this.global.Error(what);
    this.#stop(kind, what, this.locate(error));
    throw error;
  }

  #stop(kind: Failure["kind"], text: string, frames: Frame[] = []): void {
    if (this.#stopped) return;
    this.#stopped = true;
    this.#ending.failure = { kind, text, detail: text, frames };
  }
}
