// The card of a `play` block: it follows the learner's edits with replays, and says what came of each.

import type { Version } from "../../generated.ts";
import type { Input } from "../../runtime/game.ts";
import { randomSeed } from "../../runtime/random.ts";
import { artifactOf, filesOf, sameFiles } from "../data.ts";
import { button, remark, say } from "../dom.ts";
import type { load, loadUnits } from "../lazy.ts";
import type { Code } from "../program/code.ts";
import type { Pane } from "../program/pane.ts";
import type { Cabinet, Machine } from "../stage/cabinet.ts";
import { hasFinger, store } from "../stage/device.ts";
import type { Opening, Reply } from "./protocol.ts";
import { keep, savedFor } from "./saves.ts";
import { type Build, type Run, Session, type Watcher } from "./session.ts";
import { Timeline } from "./timeline.ts";
import { explainError, explainRefusal } from "./trouble.ts";
import { View } from "./view.ts";
import { Workers } from "./workers.ts";

/** How long typing must rest, in milliseconds, before the code is tried, and before it is found fault with. */
const TRY_MS = 80;
const BLAME_MS = 700;

const NEEDS = { size: "width, height", draw: "draw", create: "create", rate: "rate" };

/** What a game needs of its card and of the page's own script. */
export interface Surroundings {
  card: HTMLElement;
  /** Names the card among all of the site's. */
  id: string;
  /** As the author wrote it. */
  version: Version;
  code(): Code;
  panes: Map<string, Pane>;
  load: typeof load;
  loadUnits: typeof loadUnits;
}

export class LiveGame implements Watcher, Machine {
  readonly #workers: Workers;
  readonly #session: Session;
  readonly #timeline: Timeline;
  readonly #view: View;
  /** The code that was last typed, and when. */
  #code: Code;
  #typedAt = 0;
  #trying = 0;
  #blaming = 0;
  /** Whether the news is of something that playing on puts behind. */
  #isPassing = false;

  constructor(
    readonly around: Surroundings,
    CabinetClass: typeof Cabinet,
    units: Build["units"],
  ) {
    const { card, version } = around;
    this.#code = around.code();
    const { page } = this.#code;
    const source = { version, files: filesOf(page, version) };
    const lessons = { source, artifact: artifactOf(page, version), units, isLearners: false };
    this.#workers = new Workers(version.seconds);
    this.#session = new Session(this.#workers, lessons, this);
    this.#timeline = new Timeline(
      (tick) => this.#seek(tick),
      () => this.#session.refresh(),
    );
    this.#view = new View(card, this.#timeline, (traits) => new CabinetClass(traits, this));
  }

  /** Shows the first frame. Code that was stuck when the page was last open is not tried unasked. */
  async open(): Promise<void> {
    const code = this.#code;
    const isHeld = !this.#isAuthors(this.#code) && store.get("stuck", this.around.id);
    if (isHeld) this.#tell([remark("bad", say("game_held")), button(say("game_run_held"), () => this.run())]);
    const build =
      (!isHeld && (await this.#compile(this.#code).catch(() => this.#suspect(false)))) || this.#session.build;
    // The first game has the checker's seed, so a still is the same for everyone.
    this.#session.start(this.#opening(1, build), build);
    if (code !== this.#code) await this.#try();
  }

  /** Tries the card's code once typing rests, if it is new. */
  changed(): void {
    const code = this.around.code();
    if (sameFiles(code.own.files, this.#code.own.files)) return;
    [this.#code, this.#typedAt] = [code, performance.now()];
    this.#suspect(true);
    for (const timer of [this.#trying, this.#blaming]) clearTimeout(timer);
    this.#trying = window.setTimeout(() => this.#try(), TRY_MS);
  }

  /** Tries the card's code now, and brings the game into view. With `playsOn`, play goes on from there. */
  async run(playsOn = false): Promise<void> {
    clearTimeout(this.#trying);
    [this.#code, this.#typedAt] = [this.around.code(), Number.NEGATIVE_INFINITY];
    const isLoaded = sameFiles(this.#code.own.files, this.#session.build.source.files) && !this.#trying;
    const { cabinet } = this.#view;
    // Sound can start only in the event itself.
    if (playsOn && cabinet?.traits.moves) cabinet.resume();
    cabinet?.display.focus();
    if (!isLoaded) await this.#try();
  }

  cancel(): void {
    this.#session.cancel();
  }

  /** Gets ready for edits and for going back. */
  warm(): void {
    this.#workers.warm();
    this.#timeline.open();
    this.#view.cabinet?.display.fit();
  }

  /** The card's code, compiled. If it cannot be, the card says why. */
  build(): Promise<Build | undefined> {
    this.#typedAt = Number.NEGATIVE_INFINITY;
    return this.#compile(this.around.code());
  }

  advance(inputs: Input[]): void {
    if (this.#isPassing) this.#tell([]);
    this.#session.play(inputs);
    this.#timeline.lengthen(this.#session.length);
  }

  restart(): void {
    if (this.#isPassing) this.#tell([]);
    this.#session.start(this.#opening(randomSeed(), this.#session.build));
    this.#view.setProgress(0);
  }

  backlog(): number {
    return this.#session.backlog;
  }

  onResume(): void {
    this.#session.prepare();
  }

  view() {
    return { scale: this.#view.cabinet?.display.device.scale ?? 1, opened: this.#timeline.opened };
  }

  show(run: Run, reply: Reply, isLive: boolean, isThere: boolean): void {
    const [view, { goal, length }] = [this.#view, this.#session];
    const [isFirst, isShown] = [!view.cabinet, isLive || isThere];
    view.setProgress(isShown ? undefined : run.tick < goal ? run.tick / goal : 0);
    // While the slider is dragged back, each tick that is reached is shown, though the goal has moved on.
    if (isShown || run.tick > goal || view.showsProgress) view.paint(run, reply);
    this.#timeline.place(isShown ? run.tick : goal, length);
    // The first frame was drawn before there was a canvas to have a scale.
    if (isFirst && view.cabinet && reply.readsScale) this.#session.load(run.build);
    if (!isLive) return void (this.#timeline.opened && this.#workers.warm());
    keep(reply.saved, run.build.isLearners);
    for (const samples of reply.sounds) view.cabinet?.speaker.tick(samples);
  }

  arrive(build: Build, differsAt: number | undefined): void {
    if (!sameFiles(build.source.files, this.#code.own.files)) return;
    this.#suspect(false);
    this.#tell([]);
    if (differsAt === undefined) return;
    const words = remark("plain", say("game_differs", { tick: differsAt }));
    this.#tell([words, button(say("game_go_there"), () => this.#seek(differsAt), "quiet")], true);
    this.#timeline.open();
    this.#timeline.mark(differsAt);
  }

  fault(run: Run, reply: Reply | "stuck", isDropped: boolean): void {
    const { around } = this;
    const kept = isDropped ? [remark("plain", say("game_kept"))] : [];
    this.#view.cabinet?.pause();
    this.#view.setProgress(undefined);
    this.#suspect(reply === "stuck");
    this.#blame(async () => {
      if (reply === "stuck") return this.#tell([remark("bad", say("too_long")), ...kept], !isDropped);
      const { error, lack = "size" } = reply;
      if (!error) return this.#tell([remark("bad", say("game_lacks", { part: NEEDS[lack] })), ...kept]);
      const compiler = await around.load("compiler").catch(() => undefined);
      this.#tell([], !isDropped);
      this.#view.news.append(...explainError(error, run.tick, run.build, around.panes, compiler), ...kept);
      if (isDropped) return;
      this.#view.paint(run, reply);
      this.#timeline.place(run.tick, this.#session.length);
      this.#timeline.mark(run.tick);
      if (run.tick > 0) this.#timeline.open();
    });
  }

  #isAuthors({ own: { files, version }, page }: Code): boolean {
    return version === this.around.version && sameFiles(files, filesOf(page, version));
  }

  #opening(seed: number, { isLearners }: Build): Opening {
    return {
      seed,
      chance: randomSeed(),
      date: Date.now(),
      isTouch: hasFinger(),
      saved: savedFor(isLearners),
    };
  }

  /** Code is under suspicion from when it is typed until it has been seen to end, so a reload in between is safe. */
  #suspect(isSuspect: boolean): void {
    if (isSuspect) store.set("stuck", this.around.id, "yes");
    else store.remove("stuck", this.around.id);
  }

  async #compile(code: Code): Promise<Build | undefined> {
    const { around } = this;
    const isLearners = !this.#isAuthors(code);
    this.#suspect(isLearners);
    const [compiled, units] = await Promise.all([
      code.compile(),
      around.loadUnits(code.page, [code.own.version]),
    ]);
    if ("artifact" in compiled) return { source: code.own, artifact: compiled.artifact, units, isLearners };
    const compiler = await around.load("compiler");
    if (!sameFiles(code.own.files, this.#code.own.files)) return undefined;
    this.#suspect(false);
    const words = explainRefusal(compiled, code.own, around.panes, compiler);
    this.#blame(() => this.#tell([...words, remark("plain", say("game_kept"))]));
    return undefined;
  }

  async #try(): Promise<void> {
    const code = this.#code;
    this.#trying = 0;
    const build = await this.#compile(code);
    if (!build || code !== this.#code) return;
    this.#session.load(build);
    this.#view.setProgress(0);
  }

  #seek(tick: number): void {
    this.#view.cabinet?.pause();
    this.#session.seek(tick);
    this.#timeline.place(this.#session.goal, this.#session.length);
    this.#view.setProgress(0);
  }

  /** Most code is wrong while it is being typed, so a fault waits until typing has rested. */
  #blame(tell: () => void): void {
    clearTimeout(this.#blaming);
    const wait = this.#typedAt + BLAME_MS - performance.now();
    if (wait > 0) this.#blaming = window.setTimeout(tell, wait);
    else tell();
  }

  #tell(news: Node[], isPassing = false): void {
    this.#isPassing = isPassing;
    this.#view.news.replaceChildren(...news);
    this.#timeline.mark();
    for (const pane of this.around.panes.values()) pane.markError();
  }
}
