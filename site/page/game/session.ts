// One playing of a game: its recorded inputs, and the tick and the code that are wanted. Whatever changes, a worker
// is brought to that tick under that code.

import type { Artifact } from "../../generated.ts";
import type { Input, Traits } from "../../runtime/game.ts";
import type { Source } from "../data.ts";
import { MAX_LINES, type Opening, type Reply, type Request } from "./protocol.ts";
import type { Workers } from "./workers.ts";

/** The most inputs in one request. */
const BATCH = 4000;

/** A version of the game's code that compiles. */
export interface Build {
  source: Source;
  artifact: Artifact;
  units: Record<string, string>;
  /** Whether any of it is the learner's. */
  isLearners: boolean;
}

/** How far a worker has come. */
export interface Run {
  build: Build;
  tick: number;
  traits?: Traits | undefined;
  digests: Map<number, number>;
  printed: Reply["printed"];
  hasThrown: boolean;
}

export interface Watcher {
  /** What it wants to be told with each reply. */
  view(): Pick<Request, "scale" | "opened">;
  /** A worker has played some ticks. They are new if `isLive`, and the last for now if `isThere`. */
  show(run: Run, reply: Reply, isLive: boolean, isThere: boolean): void;
  /** New code has reached the wanted tick. `differsAt` is a tick by which the state was not what it had been. */
  arrive(build: Build, differsAt: number | undefined): void;
  /** Code threw, was no game, or got stuck. If it `isDropped`, the last code that worked takes its place. */
  fault(run: Run, reply: Reply | "stuck", isDropped: boolean): void;
}

export class Session {
  /** The tick that is wanted. */
  goal = 0;
  #inputs: Input[] = [];
  #opening: Opening | undefined;
  #build: Build;
  /** The last that reached its goal. */
  #good: Build;
  #run: Run | undefined;
  /** The digests of the past as the learner played it. */
  #played = new Map<number, number>();
  #replayMode: "quick" | "thorough" = "quick";
  #isLive = false;
  #isWorking = false;
  #isStale = false;
  #isCancelled = false;
  #hasArrived = false;

  /** `fallback` is played if the first code cannot be. */
  constructor(
    readonly workers: Workers,
    fallback: Build,
    readonly watcher: Watcher,
  ) {
    this.#build = this.#good = fallback;
  }

  get build(): Build {
    return this.#build;
  }

  /** How many ticks are recorded. */
  get length(): number {
    return this.#inputs.length;
  }

  /** How many new ticks wait to be played. A replay leaves no room for any. */
  get backlog(): number {
    const run = this.#run;
    const isReady = run?.traits && !run.hasThrown && (this.#isLive || run.tick === this.goal);
    return isReady ? this.goal - run.tick : Number.POSITIVE_INFINITY;
  }

  start(opening: Opening, build = this.#build): void {
    [this.#opening, this.#inputs, this.#played, this.goal] = [opening, [], new Map(), 0];
    this.load(build);
    // What `create` remembers is new.
    this.#isLive = true;
  }

  /** Replays up to the same tick under other code. */
  load(build: Build): void {
    this.#isCancelled = false;
    [this.#build, this.#replayMode, this.#isLive, this.#hasArrived] = [build, "quick", false, false];
    this.#drop();
    this.#work();
  }

  seek(tick: number): void {
    [this.goal, this.#isLive] = [Math.max(0, Math.min(tick, this.length)), false];
    this.#work();
  }

  /** Ends a replay at the tick that it has reached. */
  cancel(): void {
    this.#isCancelled = this.#isWorking && !this.workers.giveUp();
  }

  /** Shows the watcher the same tick again. */
  refresh(): void {
    if (this.#run) this.#work();
  }

  /** Gets ready to go on. After an error, that is from the tick before it. */
  prepare(): void {
    if (this.#run?.hasThrown) this.seek(this.#run.tick - 1);
    else if (!this.#run) this.seek(this.goal);
  }

  /** Plays new ticks, in the place of any that were recorded after this one. */
  play(inputs: Input[]): void {
    this.#inputs.length = this.goal;
    this.goal = this.#inputs.push(...inputs);
    [this.#played, this.#isLive] = [this.#run?.digests ?? this.#played, true];
    this.#work();
  }

  #drop(): void {
    this.#run = undefined;
    this.workers.stop();
  }

  /** Sends one request at a time, and at least one, so that the watcher is shown the state afresh. */
  async #work(): Promise<void> {
    this.#isStale = true;
    if (this.#isWorking || !this.#opening) return;
    this.#isWorking = true;
    try {
      // A caller may have more to set.
      await undefined;
      while (this.#isStale) {
        this.#isStale = false;
        if (await this.#step()) this.#isStale = true;
      }
    } finally {
      this.#isWorking = this.#isCancelled = false;
    }
  }

  /** Says whether there is more to do. */
  async #step(): Promise<boolean> {
    const [opening, build] = [this.#opening as Opening, this.#build];
    if (this.#run && this.#run.tick > this.goal) this.#drop();
    const load = this.#run ? undefined : { artifact: build.artifact, units: build.units, opening };
    this.#run ??= { build, tick: 0, digests: new Map(), printed: [], hasThrown: false };
    const [run, mode] = [this.#run, this.#isLive ? ("live" as const) : this.#replayMode];
    const inputs = run.hasThrown ? [] : this.#inputs.slice(run.tick, Math.min(this.goal, run.tick + BATCH));
    const reply = await this.workers.ask({ load, inputs, mode, ...this.watcher.view() });
    if (!reply || run !== this.#run) return true;
    if (reply === "stuck") return this.#stick(run);

    run.traits ??= reply.traits;
    run.tick = reply.tick;
    run.printed = [...run.printed, ...reply.printed].slice(-MAX_LINES);
    for (const entry of reply.digests) run.digests.set(...entry);
    if (reply.error || reply.lack) return this.#fail(run, reply);
    if (this.#isCancelled) this.goal = run.tick;
    else if (reply.needsEveryCall) {
      this.#replayMode = "thorough";
      this.#drop();
      return true;
    }
    // The goal stays where it is for the next edit, also if an error or a still cannot reach it.
    const isThere = run.tick === this.goal || (run.tick < this.goal && (run.hasThrown || !run.traits?.moves));
    this.watcher.show(run, reply, mode === "live", isThere);
    if (isThere && !this.#hasArrived && !run.hasThrown && run === this.#run) this.#arrive(run);
    return !isThere;
  }

  #arrive({ build, digests }: Run): void {
    [this.#good, this.#hasArrived] = [build, true];
    const differs = ([tick, digest]: [number, number]) => (this.#played.get(tick) ?? digest) !== digest;
    this.watcher.arrive(build, [...digests].find(differs)?.[0]);
  }

  /** An error in some tick is there to be looked at. Code that cannot even start is of no use. */
  #fail(run: Run, reply: Reply): boolean {
    run.hasThrown = true;
    const isDropped = run.tick === 0 && run.build !== this.#good;
    if (isDropped) this.#fallBack();
    this.watcher.fault(run, reply, isDropped);
    return isDropped || run.tick > this.goal;
  }

  #stick(run: Run): boolean {
    const isDropped = run.build !== this.#good;
    if (isDropped) this.#fallBack();
    else [this.goal, this.#run, this.#isStale] = [Math.min(run.tick, this.goal), undefined, false];
    this.watcher.fault(run, "stuck", isDropped);
    return isDropped;
  }

  #fallBack(): void {
    this.load(this.#good);
    this.#hasArrived = true;
  }
}
