import type {
  Failure,
  Features,
  Frame,
  Import,
  Job,
  Module,
  Outcome,
  Part,
  Probe,
  Rewrite,
  Stage,
} from "../generated.ts";
import { pinnedClock, realClock, SHIFT_MS } from "./clock.ts";
import { clone } from "./clone.ts";
import { createConsole, inspect, watchIterators } from "./console/index.ts";
import { installDate } from "./date.ts";
import { isError, shortName, watchAuthorship } from "./errors.ts";
import { type Global, type Host, shielded } from "./host.ts";
import { createLedger, type Ledger } from "./ledger.ts";
import { asScript, BRIDGE, type Layer, link, nest } from "./link.ts";
import { createPackages, PACKAGE, type Packages, type Source } from "./packages.ts";
import { defineHidden } from "./patch.ts";
import type { Body, ProbeRunner, ProbeRunners } from "./probes.ts";
import { watchProxies } from "./proxies.ts";
import { seededRandom } from "./random.ts";
import { inSource, type Step, stepsOf } from "./steps.ts";
import { installSurroundings } from "./surroundings.ts";
import { installTimers } from "./timer-globals.ts";
import { Timers } from "./timers.ts";
import { type Uses, usesOf } from "./uses.ts";

// The program may replace this.
const { apply } = Reflect;

/**
 * One run of one job in a realm. The engine evaluates `script()`, and gets each module's text from `module()`. It
 * calls `advance()` each time that its microtasks have run out, and passes what nobody caught to `fail()`.
 */
export class Run {
  /** The part of each step that has started. The host takes their output. */
  readonly parts: Part[] = [];
  /** Parts of the runtime are installed only when the job names what they serve. */
  readonly uses: Uses;
  readonly modules: Module[];
  /** The host as the program may use it: silent once the program has stopped. */
  readonly host: Host;
  readonly timers = new Timers();
  /** What linked code can call. */
  readonly bridge: Record<string, unknown>;
  readonly ledger: Ledger | undefined;

  /** Where something was thrown. Engines that can tell replace this. */
  locate: (thrown: unknown) => Frame[] = () => [];
  /** The changes that a watched run makes to each module. */
  rewrites: (features: Features) => Rewrite[] = () => [];
  /** What the engine calls the module at a path, and how it loads one. */
  urlOf = (path: string) => path;
  load = (path: string) => (this.bridge.nativeImport as (url: string) => Promise<unknown>)(this.urlOf(path));
  /** Where the units of packages come from. */
  source: Source = () => undefined;

  readonly #steps: Step[];
  readonly #runners: ProbeRunners;
  #step: Step;
  #part: Part;
  /** The part of the program that is running, or that the running probe follows. */
  #program: Part;
  /** The functions of the steps that the program has handed over, by their index. */
  #bodies: Body[] = [];
  #packages: Packages | undefined;
  #setAnswers: ((input: string | null) => void) | undefined;
  #draw = seededRandom(0);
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
    const { artifact } = job;
    this.#steps = stepsOf(job);
    this.modules = [...artifact.modules, ...this.#steps.map((step) => step.module)];
    this.uses = usesOf(this.modules, artifact.packages);
    this.#runners = runners;
    this.#step = this.#steps[0] as Step;
    this.#part = this.#addPart(false);
    this.#program = this.#part;
    this.host = {
      ...host,
      write: (text) => {
        if (this.#stopped) return;
        this.ledger?.wrote(text);
        host.write(text);
      },
      doubt: (reason) => void (this.#stopped || host.doubt(reason)),
    };
    this.ledger = this.uses(BRIDGE) ? createLedger(global, this.host) : undefined;
    this.bridge = {
      ...this.ledger?.bridge,
      hold: (...bodies: Body[]) => {
        for (let index = 0; index < bodies.length; index++)
          this.#bodies[this.parts.length + index] = bodies[index] as Body;
      },
      begin: () => this.#await(this.load(artifact.entry.path)),
      import: (path: string) =>
        new global.Promise((resolve) => {
          this.#imports[this.#imports.length] = () => resolve(this.load(path));
        }),
      take: (id: string, name?: string) => this.#packages?.take(id, name),
    };
    defineHidden(global, BRIDGE, this.bridge);
    if (this.#steps.some(({ stage }) => stage.throws)) this.watchAuthorship();
  }

  /** Whether it is still at a program that the job's own goes on from. */
  get isEarlier(): boolean {
    return this.#step.stage !== this.job;
  }

  get isLoadingPackage(): boolean {
    return this.#packages?.isLoading() ?? false;
  }

  /** Gives the realm the console, timers, clock and dice that are the same in every engine. */
  install(): void {
    const { global, host, job, uses } = this;
    if (uses("Proxy")) host.proxyTarget = watchProxies(global);
    if ((uses("Map") || uses("Set")) && (uses("iterator()") || job.artifact.packages.length > 0))
      watchIterators(global);
    const clock = job.chance === "free" ? realClock(this.timers) : pinnedClock(this.timers);
    const now = () => this.#takeChance("the clock", clock.elapsed, (time) => time + job.shift * SHIFT_MS);
    const stopwatch = () => {
      this.unsteady("a time from `console.time`");
      return now();
    };
    const console = createConsole(global, host, stopwatch);
    defineHidden(global, "console", console);
    installTimers(global, this.timers, () => this.unsteady("a timer's id"));
    this.timers.onRace = () => this.unsteady("the order of `setImmediate` and a timer of 0 ms");
    const settled = global.Promise.resolve();
    const { then } = settled;
    global.queueMicrotask = (task) => void apply(then, settled, [() => this.#guard(task)]);
    global.structuredClone = <T>(value: T) => clone(global, value, host) as T;
    Object.assign(global, { global }, ...job.probes.map((probe) => this.#runners[probe.kind]?.globals));
    this.#setAnswers = installSurroundings(this, {
      print: console.log,
      forbid: (kind, what) => this.#forbid(kind, what),
    });
    if (uses("performance")) defineHidden(global, "performance", { now });
    if (uses("Date") || uses("DateTimeFormat")) installDate(global, host, () => clock.start + now());
    this.#beginStage(undefined);
    if (job.chance === "free") return;
    const skew = (number: number) => (number + (job.shift - 1) * 15) / 16;
    // Written as a property, it has the name that the console prints.
    Object.assign(global.Math, { random: () => this.#takeChance("`Math.random()`", this.#draw, skew) });
  }

  /** The script that starts the program. */
  script(): string {
    const { is_module } = (this.#steps[0] as Step).module;
    const imports = this.modules.some((module) => module.imports.length > 0);
    const loader = is_module || imports ? `${BRIDGE}.nativeImport = (url) => import(url);` : "";
    return loader + (is_module ? `${BRIDGE}.begin()` : asScript(this.module(this.job.artifact.entry.path)));
  }

  /** The text of the module at a path. The entry's has all the steps. */
  module(path: string): string {
    const { artifact } = this.job;
    if (path.startsWith(PACKAGE)) {
      this.#packages ??= createPackages(this.global, (id) => this.source(id));
      return this.#packages.facade(path, this.modules);
    }
    const imported = artifact.modules.find((module) => module.path === path);
    if (imported) return this.#link(imported);
    if (path !== artifact.entry.path) throw new this.global.TypeError(`Cannot find module '${path}'`);
    const layers: Layer[] = [];
    for (const { module, depth, probe } of this.#steps) {
      const { tools = "", tail = "" } = (probe && this.#runners[probe.kind]) ?? {};
      if (probe) layers[depth]?.probes.push({ tools, code: `${this.#link(module)};${tail}` });
      else layers.push({ code: this.#link(module), isModule: module.is_module, probes: [] });
    }
    return nest(layers);
  }

  /** How many milliseconds `advance` is about to jump, if it will fire a timer. */
  wait(): number | undefined {
    return this.#stopped || this.#imports.length > 0 ? undefined : this.timers.wait();
  }

  /** Starts the next import, timer or step. False when the run is over. */
  advance(): boolean {
    const task = this.#stopped ? undefined : this.#nextTask();
    if (task) this.#guard(task);
    else if (this.#awaiting)
      this.#stop("stuck", "an `await` here waits for a promise that nothing will settle");
    return task !== undefined || this.#startStep();
  }

  /** The parts of a run that is over, by the program that they belong to. */
  results(): Pick<Outcome, "parts" | "earlier"> {
    const earlier: Part[][] = [];
    for (const [index, part] of this.parts.entries()) {
      const { probe, depth } = this.#steps[index] as Step;
      if (probe) earlier[depth]?.push(part);
      else earlier.push([part]);
    }
    if (!this.isEarlier) return { parts: earlier.pop() as Part[], earlier };
    // If nothing has run, the engine has refused the text, and that is the last program's doing.
    const hasBegun = this.#bodies.length > 0;
    let { failure } = this.#program;
    if (hasBegun && failure?.kind === "uncaught") failure = { ...failure, kind: "earlier" };
    return { parts: [{ ...emptyPart(false), failure }], earlier: hasBegun ? earlier : [] };
  }

  /** Ends the current part with something that nobody caught. */
  fail(thrown: unknown): void {
    if (this.#stopped) return;
    const detail = `Uncaught ${this.#describe(thrown)}`;
    this.#stopped = true;
    const isReworded = (error: Error) =>
      this.#isEngineWorded && (this.#isEngineWorded(error) || Reflect.get(error, "generatedMessage"));
    const text = isError(thrown) && isReworded(thrown) ? `Uncaught ${shortName(thrown)}` : detail;
    this.#part.failure = { kind: "uncaught", text, detail, frames: this.#framesOf(thrown) };
  }

  /** Ends a run whose output must be steady: the program has just used something that is not. */
  unsteady(what: string): void {
    const { chance, varies } = this.#step.stage;
    if (chance !== "free" && !varies) this.#forbid("unsteady", what);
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

  /** The dice go on from the program before, unless this one has another seed. */
  #beginStage(before: Stage | undefined): void {
    const { chance, input } = this.#step.stage;
    if (typeof chance === "number" && chance !== before?.chance) this.#draw = seededRandom(chance);
    this.#setAnswers?.(input);
  }

  #startStep(): boolean {
    const [before, step, body] = [
      this.#step,
      this.#steps[this.parts.length],
      this.#bodies[this.parts.length],
    ];
    const trace = this.ledger?.take(step?.probe ? undefined : step?.depth);
    if (trace && !before.probe) this.#program.trace = trace;
    const { failure } = this.#program;
    if (!step || !body || (failure && !(before.stage.throws && failure.kind === "uncaught"))) return false;
    this.timers.cancelAll();
    this.#imports = [];
    this.#stopped = false;
    this.#awaiting = false;
    this.#step = step;
    this.#part = this.#addPart(this.#part.used_chance);
    if (step.probe) this.#startProbe(step.probe, body);
    else {
      this.#program = this.#part;
      shielded(this.host, () => this.#beginStage(before.stage));
      if (step.module.is_module) this.#await(apply(body, undefined, []));
      else this.#guard(() => apply(body, new this.global.Object(), []));
    }
    return true;
  }

  #startProbe(probe: Probe, body: Body): void {
    const [part, runner] = [this.#part, this.#runners[probe.kind] as ProbeRunner];
    const running = runner.run(body, {
      global: this.global,
      host: this.host,
      input: probe.input ?? "null",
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
  }

  #addPart(used_chance: boolean): Part {
    const part = emptyPart(used_chance);
    this.parts[this.parts.length] = part;
    return part;
  }

  /** The source's lines that led to a throw. */
  #framesOf(thrown: unknown): Frame[] {
    const place = (frame: Frame) =>
      inSource(frame, this.job.artifact, this.#steps, (module) => this.#link(module));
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

  /** `shift` changes a number that the job's own program has only borrowed: see `Job`. */
  #takeChance(what: string, take: () => number, shift: (number: number) => number): number {
    const { chance, varies } = this.#step.stage;
    if (chance === "forbidden" && !this.isLoadingPackage) this.#forbid("chance", what);
    this.#part.used_chance = true;
    return this.job.shift > 0 && (chance === "forbidden" || (varies && this.isEarlier))
      ? shift(take())
      : take();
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

function emptyPart(used_chance: boolean): Part {
  return { output: "", failure: null, result: null, questions: [], used_chance, trace: null };
}
