import type { Failure, Features, Frame, Import, Job, Module, Part, Rewrite } from "../generated.ts";
import { pinnedClock, realClock } from "./clock.ts";
import { clone } from "./clone.ts";
import { createConsole, inspect, watchIterators } from "./console/index.ts";
import { installDate } from "./date.ts";
import { isError, shortName, watchAuthorship } from "./errors.ts";
import { type Global, type Host, shielded } from "./host.ts";
import { asScript, BRIDGE, countBreaks, link, withProbes } from "./link.ts";
import { installNodeOnly } from "./node-only.ts";
import { defineHidden } from "./patch.ts";
import type { Body, ProbeRunner, ProbeRunners } from "./probes.ts";
import { watchProxies } from "./proxies.ts";
import { seededRandom } from "./random.ts";
import { installTimers } from "./timer-globals.ts";
import { Timers } from "./timers.ts";
import { type Uses, usesOf } from "./uses.ts";

/**
 * One run of one job in a realm. The engine evaluates `script()`, and gets each module's text from `module()`. It
 * calls `advance()` each time that its microtasks have run out, and passes what nobody caught to `fail()`.
 */
export class Run {
  /** The program's part, and then that of each probe that has started. The host takes their output. */
  readonly parts: Part[] = [];
  /** Parts of the runtime are installed only when the job names what they serve. */
  readonly uses: Uses;
  readonly modules: Module[];
  /** The host as the program may use it: silent once the program has stopped. */
  readonly host: Host;
  readonly timers = new Timers();
  /** What linked code can call. */
  readonly bridge: Record<string, unknown>;

  /** Where something was thrown. Engines that can tell replace this. */
  locate: (thrown: unknown) => Frame[] = () => [];
  /** The changes that a watched run makes to each module. */
  rewrites: (features: Features) => Rewrite[] = () => [];
  /** What the engine calls the module at a path, and how it loads one. */
  urlOf = (path: string) => path;
  load = (path: string) => (this.bridge.nativeImport as (url: string) => Promise<unknown>)(this.urlOf(path));

  #part: Part;
  #runners: ProbeRunner[];
  #bodies: Body[] = [];
  /** The `import()` calls that wait for the microtasks to run out, as they would for a file in Node. */
  #imports: (() => void)[] = [];
  /** Set by a failure. Node would exit there, so nothing that is still queued counts. */
  #stopped = false;
  /** Whether a module or a probe is still waiting on a promise. */
  #awaiting = false;
  /** What a probe does instead of failing when nothing will settle that promise. */
  #rescue: (() => void) | undefined;
  #isEngineWorded: ((error: Error) => boolean) | undefined;

  constructor(
    readonly global: Global,
    host: Host,
    readonly job: Job,
    runners: ProbeRunners,
  ) {
    const { artifact, probes } = job;
    this.modules = [...artifact.modules, artifact.entry, ...probes.map((probe) => probe.module)];
    this.uses = usesOf(this.modules);
    this.#runners = probes.map((probe) => runners[probe.kind] as ProbeRunner);
    this.#part = this.#addPart(false);
    this.host = {
      ...host,
      write: (text) => void (this.#stopped || host.write(text)),
      doubt: (reason) => void (this.#stopped || host.doubt(reason)),
    };
    this.bridge = {
      hold: (...bodies: Body[]) => {
        this.#bodies = bodies;
      },
      begin: () => this.#await(this.load(artifact.entry.path)),
      import: (path: string) =>
        new global.Promise((resolve) => {
          this.#imports[this.#imports.length] = () => resolve(this.load(path));
        }),
    };
    defineHidden(global, BRIDGE, this.bridge);
    if (job.throws) this.watchAuthorship();
  }

  /** Gives the realm the console, timers, clock and dice that are the same in every engine. */
  install(): void {
    const { global, host, job, uses } = this;
    if (uses("Proxy")) host.proxyTarget = watchProxies(global);
    if ((uses("Map") || uses("Set")) && uses("iterator()")) watchIterators(global);
    const clock = job.chance === "free" ? realClock(this.timers) : pinnedClock(this.timers);
    const now = () => this.#takeChance("the clock", clock.elapsed);
    const stopwatch = () => {
      this.unsteady("a time from `console.time`");
      return now();
    };
    defineHidden(global, "console", createConsole(global, host, stopwatch));
    installTimers(global, this.timers, () => this.unsteady("a timer's id"));
    this.timers.onRace = () => this.unsteady("the order of `setImmediate` and a timer of 0 ms");
    const settled = global.Promise.resolve();
    const [{ then }, { apply }] = [settled, Reflect];
    global.queueMicrotask = (task) => void apply(then, settled, [() => this.#guard(task)]);
    global.structuredClone = <T>(value: T) => clone(global, value, host) as T;
    Object.assign(global, { global }, ...this.#runners.map((runner) => runner.globals));
    installNodeOnly(global, uses, job.artifact.is_module, (name) =>
      this.#forbid("unavailable", `\`${name}\` belongs to Node, and a lesson's program cannot use it`),
    );
    if (uses("performance")) defineHidden(global, "performance", { now });
    if (uses("Date") || uses("DateTimeFormat")) installDate(global, host, () => clock.start + now());
    if (job.chance === "free") return;
    const draw = seededRandom(job.chance === "forbidden" ? 0 : job.chance);
    // Written as a property, it has the name that the console prints.
    Object.assign(global.Math, { random: () => this.#takeChance("`Math.random()`", draw) });
  }

  /** The script that starts the program. */
  script(): string {
    const { is_module, modules, entry } = this.job.artifact;
    const loader = is_module || modules.length > 0 ? `${BRIDGE}.nativeImport = (url) => import(url);` : "";
    return loader + (is_module ? `${BRIDGE}.begin()` : asScript(this.module(entry.path)));
  }

  /** The text of the module at a path. The entry's has the probes after it. */
  module(path: string): string {
    const { artifact, probes } = this.job;
    const imported = artifact.modules.find((module) => module.path === path);
    if (imported) return this.#link(imported);
    if (path !== artifact.entry.path) throw new this.global.TypeError(`Cannot find module '${path}'`);
    const linked = this.#runners.map(({ tools, tail = "" }, index) => {
      return { tools, code: `${this.#link(probes[index]?.module as Module)};${tail}` };
    });
    return withProbes(this.#link(artifact.entry), linked);
  }

  /** How many milliseconds `advance` is about to jump, if it will fire a timer. */
  wait(): number | undefined {
    return this.#stopped || this.#imports.length > 0 ? undefined : this.timers.wait();
  }

  /** Starts the next import, timer or probe. False when the run is over. */
  advance(): boolean {
    const task = this.#stopped ? undefined : this.#nextTask();
    if (task) this.#guard(task);
    else if (this.#awaiting)
      this.#stop("stuck", "an `await` here waits for a promise that nothing will settle");
    return task !== undefined || this.#startProbe();
  }

  /** Ends the current part with something that nobody caught. */
  fail(thrown: unknown): void {
    if (this.#stopped) return;
    const detail = `Uncaught ${this.#describe(thrown)}`;
    this.#stopped = true;
    const text = isError(thrown) && this.#isEngineWorded?.(thrown) ? `Uncaught ${shortName(thrown)}` : detail;
    this.#part.failure = { kind: "uncaught", text, detail, frames: this.#framesOf(thrown) };
  }

  /** Ends a run whose output must be steady: the program has just used something that is not. */
  unsteady(what: string): void {
    if (this.job.chance !== "free" && !this.job.varies) this.#forbid("unsteady", what);
  }

  /** Gives a test of whether the engine worded an error. It holds for errors made from now on. */
  watchAuthorship(): (error: Error) => boolean {
    this.#isEngineWorded ??= watchAuthorship(this.global, this.uses);
    return this.#isEngineWorded;
  }

  #link(module: Module): string {
    const rewrites = module.features ? this.rewrites(module.features) : [];
    const write = ({ path, is_dynamic }: Import) =>
      is_dynamic ? `${BRIDGE}.import(${JSON.stringify(path)})` : JSON.stringify(this.urlOf(path));
    return link(module, write, rewrites);
  }

  #nextTask(): (() => void) | undefined {
    if (this.#imports.length > 0) return shielded(this.host, () => this.#imports.shift());
    if (this.timers.wait() !== undefined) return () => this.timers.fire();
    const rescue = this.#rescue;
    this.#rescue = undefined;
    return rescue;
  }

  #startProbe(): boolean {
    const index = this.parts.length - 1;
    const [runner, body, failure] = [this.#runners[index], this.#bodies[index], this.parts[0]?.failure];
    if (!runner || !body || (failure && !(this.job.throws && failure.kind === "uncaught"))) return false;
    this.timers.cancelAll();
    this.#imports = [];
    this.#stopped = false;
    const part = this.#addPart(this.#part.used_chance);
    this.#part = part;
    const running = runner.run(body, {
      global: this.global,
      host: this.host,
      input: this.job.probes[index]?.input ?? "null",
      questions: part.questions,
      misuse: (message) => this.#stop("misuse", message),
      whenStuck: (rescue) => {
        this.#rescue = rescue;
      },
      locate: (thrown) => this.#framesOf(thrown),
      describe: (thrown) => this.#describe(thrown),
    });
    this.#await(running, (result) => {
      part.result = result;
    });
    return true;
  }

  #addPart(used_chance: boolean): Part {
    const part = { output: "", failure: null, result: null, questions: [], used_chance };
    this.parts[this.parts.length] = part;
    return part;
  }

  /** The lines that led to a throw. Those after the program's own belong to the probes that follow it. */
  #framesOf(thrown: unknown): Frame[] {
    const { entry } = this.job.artifact;
    const place = ({ path, line }: Frame): Frame => {
      for (const module of path === entry.path ? this.modules.slice(this.modules.indexOf(entry)) : []) {
        const length = countBreaks(this.#link(module));
        if (line <= length) return { path: module.path, line };
        line -= length;
      }
      return { path: path === entry.path ? "" : path, line };
    };
    return shielded(this.host, () => this.locate(thrown).map(place));
  }

  /** An error as its name and message, anything else as the console prints it. */
  #describe(thrown: unknown): string {
    if (!isError(thrown)) return shielded(this.host, () => inspect(thrown, this.host));
    // The witness notices a program that reads an engine's wording, and this is not the program.
    const stopped = this.#stopped;
    this.#stopped = true;
    const text = shielded(this.host, () => Error.prototype.toString.call(thrown));
    this.#stopped = stopped;
    return text;
  }

  async #await(promise: Promise<unknown>, take?: (result: unknown) => void): Promise<void> {
    this.#awaiting = true;
    try {
      const result = await promise;
      take?.(result);
    } catch (thrown) {
      this.fail(thrown);
    }
    this.#awaiting = false;
  }

  #guard(task: () => void): void {
    try {
      task();
    } catch (thrown) {
      this.fail(thrown);
    }
  }

  #takeChance(what: string, take: () => number): number {
    if (this.job.chance === "forbidden") this.#forbid("chance", what);
    this.#part.used_chance = true;
    return take();
  }

  #forbid(kind: Failure["kind"], what: string): never {
    const error = new this.global.Error(what);
    this.#stop(kind, what, this.#framesOf(error));
    throw error;
  }

  #stop(kind: Failure["kind"], text: string, frames: Frame[] = []): void {
    if (this.#stopped) return;
    this.#stopped = true;
    this.#part.failure = { kind, text, detail: text, frames };
  }
}
