// Takes the reports of instrumented code in the worker, and makes steps of them.
//
// No script can read the microtask queue, but it is first in, first out. So each step queues a marker of its own.
// When the program's microtask runs, the last marker that has run tells after which step it was queued.
//
// Only snapshots and `flush` run behind the shield. The rest uses no method that a program could replace.

import type { TestResult } from "../../generated.ts";
import { shielded } from "../../runtime/host.ts";
import type { Run } from "../../runtime/run.ts";
import type { Timer } from "../../runtime/timers.ts";
import type { Report } from "../sandbox/protocol.ts";
import { isOpen, OpenCall, type Readers } from "./call.ts";
import {
  emptyRecording,
  MAX_DEPTH,
  MAX_STEPS,
  type Plan,
  type Recording,
  type Routine,
  type Site,
  type Step,
} from "./recording.ts";
import { Snapshots } from "./snapshots.ts";

/** After this many passed steps in a row, calls in setup and imports are not even followed, and run at full speed. */
const MAX_FOLLOWED = 2000;
/** This many steps are sent singly, and later ones so many at a time. */
const BATCH = 200;

const { queueMicrotask } = globalThis;
const now = performance.now.bind(performance);

export class Recorder {
  /** The milliseconds that recording has taken, which the program's clock must not see. */
  overhead = 0;
  readonly snapshots: Snapshots;
  #piece = emptyRecording();
  #program: OpenCall | undefined;
  #top: OpenCall | undefined;
  /** What starts the next call on an empty stack, if no microtask does. */
  #starter: "timer" | "test" | "loop" | undefined;
  #cause: Step["cause"];
  /** The index of the test that is running: -1 in the program, and undefined while the tests are being listed. */
  #test: number | undefined = -1;
  #hasEnded = false;
  #marker = -1;
  readonly #counts = {
    steps: 0,
    stops: 0,
    printings: 0,
    passed: 0,
    calls: 0,
    boxes: 0,
    prints: 0,
    timers: 0,
  };

  constructor(
    readonly run: Run,
    readonly plan: Plan,
    readonly send: (report: Report) => void,
  ) {
    this.snapshots = new Snapshots(run, plan, (box) => {
      this.#piece.boxes.push(box);
      return this.#counts.boxes++;
    });
  }

  get #isOn(): boolean {
    const isChosen = this.#test !== undefined && this.#test === (this.plan.test ?? this.#test);
    return isChosen && !this.#hasEnded && !this.run.isEarlier;
  }

  /** Whether the learner has stepped into the code that runs now. */
  get #isInside(): boolean {
    return this.#counts.stops - 1 === this.plan.inside && this.#counts.passed < MAX_STEPS;
  }

  /** A message with a promise in it is written a little later, and counts from when it was made. */
  get printed(): number {
    return this.#counts.prints + (this.run.host.backlog?.() ?? 0);
  }

  enter(index: number): OpenCall | undefined {
    const routine = this.plan.routines[index] as Routine;
    if (routine.kind === "tests") this.#test = undefined;
    // After an error, the microtasks that were waiting must still be noted.
    const isWanted = this.#isOn
      ? this.#site(routine.site).isOwn || this.#isInside || this.#counts.passed < MAX_FOLLOWED
      : this.#hasEnded && !this.#top;
    if (isWanted || routine.kind === "program")
      return new OpenCall(this, ++this.#counts.calls, index, routine);
    if (this.#piece.steps.length > 0) this.flush();
    return undefined;
  }

  begin(call: OpenCall): void {
    if (call.routine.kind === "function") {
      this.report("call", call, call.site, call.blockReaders);
      return;
    }
    if (call.routine.kind === "program") this.#program = call;
    this.#top = undefined;
    this.#push(call);
  }

  /** Something has happened in a call, which is therefore the innermost. */
  report(kind: Step["kind"], call: OpenCall, site: number, readers: Readers, value?: [unknown]): void {
    call.site = site;
    call.blockReaders = readers;
    this.#activate(call, kind !== "call");
    if (kind === "return") call.state = "returned";
    if (kind !== "return" || call.routine.kind === "function")
      this.#step(kind, site, this.#site(site).isOwn, value);
    // A program that only declares functions would open on its end.
    else if (call === this.#program && this.#counts.steps > 0) this.#step("finish", undefined, true);
    if (kind === "await" || kind === "yield") call.state = kind === "await" ? "awaiting" : "yielding";
    if (kind === "await" || kind === "yield" || (kind === "return" && !call.routine.isGuarded))
      this.#top = call.caller;
  }

  /** A `for await` is about to ask its iterator for more, and then to wait. */
  pull(call: OpenCall, site: number, readers: Readers): void {
    if (call.state === "returned") return;
    this.report("await", call, site, readers);
    this.#starter = "loop";
  }

  leave(call: OpenCall): void {
    // A generator that is closed while it rests has nothing to show.
    if (call.state === "yielding") return;
    if (call.state !== "returned") this.report("unwind", call, call.site, call.blockReaders);
    if (isOpen(call, this.#top)) this.#top = call.caller;
  }

  wrote(text: string): void {
    if (!this.#isOn) return;
    this.#piece.prints[this.#piece.prints.length] = text;
    this.#counts.prints++;
  }

  /** A function of the console has printed. It may itself be the callback of a promise or a timer. */
  print(name: string): void {
    if (!this.#top) this.#start(name, undefined, false);
    this.#step("print", this.#top?.site, !this.#top);
  }

  timerSet(timer: Timer): void {
    if (this.#isOn) shielded(this.run.host, () => this.snapshots.watch(timer, this.#top));
  }

  fire(callback: () => unknown): void {
    this.#top = undefined;
    this.#starter = "timer";
    // An interval of code that makes no steps would go on for ever.
    if (this.#isOn && ++this.#counts.timers > MAX_STEPS) this.#cut("steps");
    callback();
    this.#starter = undefined;
  }

  /** A test or a hook is about to run, or the last has ended. */
  tested(results: TestResult[]): void {
    const last = results[results.length - 1];
    this.#top = undefined;
    if (last && this.#isOn && results.length !== this.#test)
      this.#record("tested", undefined, true, undefined, [last.name, last.message]);
    this.#test = results.length;
    this.#starter = "test";
    if (this.#test > (this.plan.test ?? Infinity)) queueMicrotask(() => this.#stop());
  }

  /** The program is over. Nothing that runs after an uncaught error counts. */
  end(hasFailed: boolean): void {
    this.#top = undefined;
    if (hasFailed || this.#test === -1) this.#step("end", undefined, true);
    this.#hasEnded = true;
  }

  flush(): void {
    const piece = this.#piece;
    piece.known = this.#marker;
    this.#piece = emptyRecording();
    this.send({ recorded: piece });
  }

  #site(index: number): Site {
    return this.plan.sites[index] as Site;
  }

  #push(call: OpenCall): void {
    call.caller = this.#top;
    call.depth = (this.#top?.depth ?? 0) + 1;
    this.#top = call;
  }

  #activate(call: OpenCall, isResumed: boolean): void {
    if (isOpen(call, this.#top)) {
      this.#top = call;
      return;
    }
    const isPulled = this.#starter === "loop" && call.routine.isIterator;
    if (this.#starter === "loop") this.#starter = undefined;
    if (!this.#top && !isPulled) this.#start(call.routine.name, call.site, isResumed);
    call.state = "running";
    this.#push(call);
  }

  /** Code begins to run on an empty stack. */
  #start(name: string, site: number | undefined, isResumed: boolean): void {
    const starter = this.#starter;
    if (starter !== "timer") this.#starter = undefined;
    this.#cause = starter === "timer" ? starter : starter === "test" ? undefined : "microtask";
    if (this.#cause !== "microtask" || this.#marker >= this.#counts.steps - 1) return;
    const { microtasks } = this.#piece;
    const start = this.#isOn ? this.#counts.steps : Infinity;
    microtasks[microtasks.length] = { after: this.#marker, start, name, site, isResumed };
  }

  #step(kind: Step["kind"], site: number | undefined, isStop: boolean, value?: [unknown]): void {
    const counts = this.#counts;
    if (!this.#isOn) this.#cause = undefined;
    else if ((this.#top?.depth ?? 0) > MAX_DEPTH) this.#cut("depth");
    else if (isStop && counts.stops === MAX_STEPS) this.#cut("steps");
    else if (isStop) this.#record(kind, site, true, value);
    else this.#pass(kind, site as number, value);
  }

  /** A print in the middle of a line, or a step in code that is not the learner's. */
  #pass(kind: Step["kind"], site: number, value?: [unknown]): void {
    const counts = this.#counts;
    // Setup and imports run before the learner's first line, so there must be a place to step into them from.
    if (counts.steps === 0) this.#record("start", undefined, true);
    const { doors, steps } = this.#piece;
    if (kind !== "print" && counts.passed++ === 0) doors[doors.length] = [counts.stops - 1, site];
    if (kind === "print" ? counts.printings++ < MAX_STEPS : this.#isInside)
      this.#record(kind, site, false, value);
    else if (counts.passed >= MAX_FOLLOWED && steps.length > 0) this.flush();
  }

  #record(
    kind: Step["kind"],
    site: number | undefined,
    isStop: boolean,
    value?: [unknown],
    test?: Step["test"],
  ): void {
    const [began, counts] = [now(), this.#counts];
    shielded(this.run.host, () => {
      this.#piece.steps.push({
        kind,
        site,
        isStop,
        cause: this.#top || kind === "print" ? this.#cause : undefined,
        depth: this.#top?.depth ?? 0,
        ...this.snapshots.take(this.#top, this.#program, value),
        ...(test && { test }),
        printed: this.printed,
      });
    });
    const index = counts.steps++;
    if (isStop) {
      counts.stops++;
      counts.passed = 0;
    }
    this.#cause = undefined;
    queueMicrotask(() => {
      this.#marker = index;
      this.#top = undefined;
    });
    if (index < BATCH || index % BATCH === 0) this.flush();
    this.overhead += now() - began;
  }

  #cut(limit: Recording["cut"]): void {
    this.#piece.cut = limit;
    this.#stop();
  }

  #stop(): void {
    this.#hasEnded = true;
    this.flush();
    this.send({ ending: {} });
  }
}
