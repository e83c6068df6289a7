import type { Artifact, BlockData, Note, PageData, Version } from "../../generated.ts";
import { tidy } from "../../runtime/tidy.ts";
import { type Files, filesOf, sameFiles, sourceOf } from "../data.ts";
import { all, find, make, remark, say } from "../dom.ts";
import { load } from "../lazy.ts";
import { learnerArrives } from "../presence.ts";
import type { Task } from "../progress.ts";
import type { Ending, Runner } from "../sandbox/protocol.ts";
import type { Drafts, Kept } from "../storage/drafts.ts";
import type { Adapter } from "./adapter.ts";
import { Code, type SourceAt } from "./code.ts";
import { copy } from "./copy.ts";
import { nameIn, Pane } from "./pane.ts";
import type { Puzzle } from "./puzzles.ts";
import { Report } from "./report.ts";
import { difference, grade } from "./result.ts";
import { Terminal } from "./terminal.ts";

/** Tells the cards of a page that one of them has other code, since they may go on from it. */
const CHANGED = "program-changed";

/** How long typing must rest before a syntax error is marked. Most code is wrong while it is being typed. */
const REST_MS = 800;

/** The card of a block that the learner edits and runs: its files, its buttons and what came of the last run. */
export class Program {
  readonly #panes = new Map<string, Pane>();
  readonly #terminal: Terminal;
  readonly #result: HTMLElement;
  readonly #shelf = make("div");
  /** Which of the author's versions the code last was. Its imports and conditions outlast the learner's edits. */
  #edit: number;
  #puzzle: Puzzle | undefined;
  #checking = 0;
  #isLocked = true;
  #running: AbortController | undefined;
  /** The last run that began. A web page is still heard from when that has ended. */
  #latest: AbortController | undefined;

  constructor(
    readonly card: HTMLElement,
    readonly page: PageData,
    readonly data: BlockData,
    readonly drafts: Drafts,
    readonly task: Task,
    readonly adapter: Adapter,
    readonly sourceAt: SourceAt,
  ) {
    this.#edit = drafts.active?.edit ?? 0;
    this.#terminal = new Terminal(card);
    this.#result = find(".result", card);
    for (const element of all("[data-file]", card)) {
      const name = element.dataset.file ?? "";
      this.#panes.set(
        name,
        new Pane(element, drafts.original[name] ?? "", data.versions[0].language, () => this.#edited()),
      );
    }
    find(".bar", card).after(this.#shelf);
    this.#wire();
    const draft = drafts.files(drafts.active);
    const kind = card.dataset.task;
    if (this.#isPuzzle && sameFiles(draft, drafts.original)) this.#pose();
    else this.#fill(draft);
    if (kind === "predict" && !this.#isLocked && task.answer)
      this.#result.append(make("small", {}, say("guess_was", { guess: task.answer })));
    this.#showShelf();
    // Run is instant once the runner is there. A task takes work first, so it can wait until that begins.
    if (!kind) learnerArrives.then(() => adapter.runner());
    else
      for (const turn of ["focusin", "pointerdown"])
        card.addEventListener(turn, () => adapter.runner(), { once: true });
  }

  /** Makes the edit of a "Try it" button, and runs it. */
  tryEdit(index: number): void {
    this.#replace(filesOf(this.page, this.data.versions[index] ?? this.#base), index);
    this.#button("run").focus({ preventScroll: true });
    this.#button("run").scrollIntoView({ block: "center" });
    this.run();
  }

  /** Stands for the last run that began. */
  get lastRun(): object | undefined {
    return this.#latest;
  }

  get panes(): Map<string, Pane> {
    return this.#panes;
  }

  get #base(): Version {
    return this.data.versions[this.#edit] ?? this.data.versions[0];
  }

  /** Whether it has a puzzle that is still to be solved. */
  get #isPuzzle(): boolean {
    return !!this.card.dataset.task && this.data.kind === "run" && !this.task.solved;
  }

  #wire(): void {
    addEventListener("online", () => this.#pose());
    this.#button("run").onclick = () => this.run();
    this.#button("stop").onclick = () => this.#running?.abort();
    this.card.addEventListener("click", ({ target }) => {
      const step = (target as Element).closest<HTMLElement>("[data-do=step]");
      if (step) this.#step(step.dataset.row === undefined ? undefined : Number(step.dataset.row));
    });
    // A theme may leave these out.
    const tools = {
      reset: () => this.#reset(),
      copy: async () => this.#result.replaceChildren(await copy(this.card, this.#files())),
      download: () => this.#download(),
    };
    for (const [name, action] of Object.entries(tools))
      this.card.querySelector(`[data-do=${name}]`)?.addEventListener("click", action);
    if (this.#base.after === undefined) return;
    const fold = this.card.querySelector<HTMLDetailsElement>(".earlier");
    const show = () => fold?.open && fold.replaceChildren(find("summary", fold), ...this.code.showEarlier());
    fold?.addEventListener("toggle", show);
    addEventListener(CHANGED, () => {
      show();
      this.#label();
    });
  }

  #button(name: string): HTMLButtonElement {
    return find(`[data-do=${name}]`, this.card);
  }

  /** What the panes hold. */
  #files(): Files {
    const files = Object.fromEntries([...this.#panes].map(([name, pane]) => [name, pane.text]));
    return this.#puzzle ? { ...files, main: this.#puzzle.code() } : files;
  }

  /** The same, with any import that a try-it edit has added, and the programs that it goes on from. */
  get code(): Code {
    const files = { ...filesOf(this.page, this.#base), ...this.#files() };
    for (const [name, pane] of this.#panes) if (pane.isLent) files[name] = pane.shown;
    return new Code(this.page, { files, version: this.#base }, this.sourceAt);
  }

  /** The author's version that these files are, if any. An edit may import more files than they hold, or fewer. */
  #versionOf(files: Files): Version | undefined {
    return this.data.versions.find((version) => {
      const own = filesOf(this.page, version);
      return [...this.#panes].every(([name, pane]) => files[name] === (own[name] ?? pane.original));
    });
  }

  /** Shows the puzzle, if one is due and is not there yet. */
  async #pose(): Promise<void> {
    const puzzles = this.#isLocked && (await load("puzzles"));
    if (!puzzles || !this.#isLocked) return;
    const { card, drafts, data, task } = this;
    this.#puzzle ??= puzzles.pose(
      card.dataset.task ?? "",
      card,
      drafts.original.main ?? "",
      data,
      task,
      () => {
        this.#fill(this.drafts.original);
        this.#button("run").focus();
        this.run();
      },
    );
  }

  /** Ends any puzzle, and puts these files in the editor. */
  #fill(files: Files): void {
    this.#puzzle?.remove();
    this.#puzzle = undefined;
    for (const [name, pane] of this.#panes) {
      if (this.#isLocked) pane.unlock();
      pane.set(files[name] ?? pane.original);
    }
    this.#isLocked = false;
    this.card.classList.add("open");
    this.#label();
  }

  /** Puts other code in the editor. What the learner had written there goes on the shelf. */
  #replace(files: Files, edit = 0): void {
    const current = this.#files();
    if (!this.#isLocked && !this.#versionOf(current)) this.drafts.putAside(current, this.#edit);
    this.#edit = edit;
    this.#fill(files);
    this.#changed();
    this.#showShelf();
  }

  #edited(): void {
    // After Reset, the files above a puzzle can still be edited. That ends the puzzle.
    if (this.#isLocked) this.#fill({ ...this.#files(), main: this.drafts.original.main ?? "" });
    this.#changed();
    this.#checking = window.setTimeout(() => this.#check().catch(() => {}), REST_MS);
  }

  /** Notes on its line why the code would not compile. */
  async #check(): Promise<void> {
    const [checking, code] = [this.#checking, this.code];
    const [compiled, { advise }] = await Promise.all([code.compile(), load("compiler")]);
    if (checking !== this.#checking || "artifact" in compiled) return;
    const frame = compiled.frames[0] && sourceOf(compiled.frames[0], code.own.files);
    const text = advise(compiled) ?? compiled.detail;
    if (frame) this.#panes.get(frame.path)?.annotate([{ line: frame.line, kind: "mistyped", text }]);
  }

  #changed(): void {
    this.#label();
    this.drafts.save(this.#files(), this.#edit);
    // It is then there when Run is pressed, which reports it if it is not.
    const parts =
      this.#base.language === "ts" ? (["compiler", "typescript"] as const) : (["compiler"] as const);
    if (!this.#versionOf(this.#files())) for (const part of parts) load(part).catch(() => {});
    this.#clear();
    dispatchEvent(new Event(CHANGED));
  }

  /** The badge speaks only for code that is the author's. */
  #label(): void {
    const own = this.#versionOf(this.#files());
    if (own) this.#edit = this.data.versions.indexOf(own);
    const version = own?.after !== undefined && this.code.hasEditedEarlier ? undefined : own;
    this.card.classList.toggle("changed", version !== this.data.versions[0]);
    find(".modified", this.card).hidden = own === this.data.versions[0];
    this.#annotate(version?.notes ?? []);
    // An exercise's badge speaks for its tests, and so stays as it is.
    const badge = this.card.querySelector(".badge.current");
    if (!badge) return;
    badge.textContent = version?.output?.badge ?? say("badge_edited");
    badge.className = `badge live current ${version?.output?.standing ?? "edited"}`;
  }

  #annotate(notes: Note[]): void {
    for (const [name, pane] of this.#panes) pane.annotate(notes.filter(({ file = "main" }) => file === name));
  }

  async #showShelf(): Promise<void> {
    const { drafts } = this;
    const restore = (kept: Kept) => {
      this.#replace(drafts.files(kept[1]), kept[1].edit);
      drafts.restored(kept);
      this.#showShelf();
      this.#button("run").focus({ preventScroll: true });
    };
    const attempts = drafts.shelf.length > 0 ? (await load("transfer")).showShelf(drafts, restore) : [];
    this.#shelf.replaceChildren(...attempts);
  }

  #reset(): void {
    this.#begin(undefined);
    if (this.#isLocked) this.#puzzle?.reset();
    else this.#replace(this.drafts.original);
    this.#terminal.clear();
    if (!this.#isPuzzle) return;
    this.#isLocked = true;
    this.card.classList.remove("open");
    this.#pose();
  }

  async #download(): Promise<void> {
    const { adapter, card, code } = this;
    if (adapter.download) return adapter.download();
    await (await load("download")).download(find(".name", card).textContent, code, !!adapter.isPlainFile);
  }

  async #step(row: number | undefined): Promise<void> {
    const code = this.code;
    const [compiled, { open }] = await Promise.all([code.compile(), load("stepper")]);
    // A run says why it does not compile.
    if (!("artifact" in compiled)) return this.run();
    const nameOf = (path: string) => nameIn(this.#panes, path);
    await open({ code, artifact: compiled.artifact, nameOf, ...this.adapter.tests?.(row) });
  }

  /** Drops the last run and all that it showed. */
  #begin(running: AbortController | undefined): void {
    this.#running?.abort();
    this.#setRunning(running);
    this.#latest = running;
    for (const pane of this.#panes.values()) pane.markError();
    this.#clear();
  }

  /** Drops what was said of code that has now changed, or is about to run again. */
  #clear(): void {
    clearTimeout(this.#checking);
    this.#checking = 0;
    this.#result.replaceChildren();
    for (const row of all(".tests li", this.card))
      row.replaceWith(make("li", {}, row.dataset.name ?? row.textContent));
  }

  #setRunning(running: AbortController | undefined): void {
    const stop = this.#button("stop");
    if (!running && stop === document.activeElement) this.#button("run").focus();
    stop.disabled = !running;
    this.#running = running;
    this.card.classList.toggle("running", !!running);
  }

  /** A `runner` takes the place of the adapter's for this run. */
  async run(runner?: Runner): Promise<void> {
    if (this.adapter.run) return this.adapter.run();
    await this.#pose();
    const missing = this.#puzzle?.missing();
    if (missing) return this.#result.replaceChildren(remark("plain", missing));
    const [running, code] = [new AbortController(), this.code];
    this.#begin(running);
    this.#terminal.begin(this.#base.output?.text ?? "");
    const print = (text: string) => this.#terminal.print(text);
    let notes: Note[] = [];
    let artifact: Artifact | undefined;
    const conclude = async (ending: Ending) => {
      const report = new Report(ending, code, !!this.#versionOf(code.own.files), this.#panes);
      await report.explain(artifact).catch(() => {});
      if (this.#latest !== running) return;
      this.#setRunning(undefined);
      this.#show(report, notes);
      this.#result.append(...((!ending.isPartial && this.adapter.comment?.(ending, code)) || []));
      if (this.#result.querySelector(".difference")) await load("difference").catch(() => {});
      // Unless the learner has scrolled away meanwhile, what came of the run is brought into sight.
      const { top } = this.#button("run").getBoundingClientRect();
      if (!ending.isQuiet && top > 0 && top < innerHeight) this.#result.scrollIntoView({ block: "nearest" });
    };
    const ending = await Promise.all([code.compile(), code.order(), runner ?? this.adapter.runner()]).then(
      async ([compiled, order, run]): Promise<Ending> => {
        if (!("artifact" in compiled)) return { failure: compiled };
        artifact = compiled.artifact;
        const ending = await run({ ...order, artifact }, print, running.signal, { later: conclude });
        // After an error that was not meant, the claims below it would all be marked for that one cause.
        if (!ending.halt && !ending.isPartial && (!ending.failure || order.version.throws))
          notes = compiled.judge(ending.trace, ending.failure);
        return ending;
      },
      (): Ending => ({ halt: "no_runner" }),
    );
    await conclude(ending);
  }

  #show(report: Report, notes: Note[]): void {
    const { failure, tests, halt } = report.ending;
    const { files } = report.code.own;
    const printed = tidy(
      (this.#base.page ? (report.ending.printed ?? "") : this.#terminal.text) + (failure?.text ?? ""),
    );
    this.#terminal.end(failure?.text);
    report.markError();
    const parts: Node[] = [];
    if (halt) parts.push(remark(halt === "stopped" ? "plain" : "bad", say(halt)));
    else if (tests) parts.push(grade(tests, find(".tests", this.card), this.task));
    else if (this.#puzzle) parts.push(...this.#judge(this.#puzzle, printed, files));
    else parts.push(...report.verdict(printed));
    if (!this.#puzzle) parts.push(...report.help(notes));
    if (!this.#puzzle && !report.ending.isPartial && sameFiles(files, this.code.own.files))
      this.#annotate(notes);
    this.#result.replaceChildren(...parts, ...report.browserWords());
  }

  #judge(puzzle: Puzzle, printed: string, files: Files): Node[] {
    const { isOver, phrase, missed } = puzzle.judge(printed);
    const parts = missed
      ? [remark("bad", say(phrase)), difference(printed, ...missed)]
      : [remark("good", say(phrase))];
    if (!isOver) return parts;
    if (this.card.contains(document.activeElement)) this.#button("run").focus();
    this.task.solve();
    this.#fill(files);
    this.#changed();
    return parts;
  }
}
