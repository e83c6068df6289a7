import type { Note } from "../../generated.ts";
import { all, make, say } from "../dom.ts";
import { load } from "../lazy.ts";
import type { Editor } from "./editor.ts";
import { byLine, type LineNote } from "./notes.ts";

/** One file of a program. It is the build's highlighted HTML until the learner turns to it, then an editor. */
export class Pane {
  #text: string;
  /** The learner's answer to an exercise, which stands in for the original: see `answers.ts`. */
  #lent: string | undefined;
  #view: HTMLElement | undefined;
  #editor: Editor | undefined;
  #marks: number[];
  #error: number | undefined;
  #notes: LineNote[] = [];
  #isLocked = true;
  /** Keys pressed, and the place pointed at, while the editor was on its way. */
  #typed = "";
  #point: { x: number; y: number } | undefined;
  readonly #fold: HTMLDetailsElement | null;
  readonly #built: HTMLElement | null;
  readonly #builtMarks: number[];

  constructor(
    readonly element: HTMLElement,
    readonly original: string,
    /** Of the program. A file has its own. */
    readonly language: string,
    readonly onEdit: () => void,
  ) {
    this.#text = original;
    this.#fold = element.closest(".fold");
    this.#built = element.querySelector("pre");
    this.#builtMarks = all(".l", element).flatMap((line, index) =>
      line.matches(".marked") ? [index + 1] : [],
    );
    this.#marks = this.#builtMarks;
    this.#fold?.addEventListener("toggle", () => this.#fold?.open && this.#draw());
  }

  /** A lent answer is no edit, so it counts as the original here. */
  get text(): string {
    return this.isLent ? this.original : this.#text;
  }

  /** What runs. */
  get shown(): string {
    return this.#text;
  }

  get isLent(): boolean {
    return this.#text === this.#lent;
  }

  /** Shows this text, or none, in the place of the original. */
  lend(text: string | undefined): void {
    const [before, isEdited] = [this.#text, this.text !== this.original];
    this.#lent = text;
    if (!isEdited) this.#text = text ?? this.original;
    if (this.#view && this.#text !== before) this.#draw();
  }

  /** Lets the learner edit. A puzzle holds this back until it is over. */
  unlock(): void {
    this.#isLocked = false;
    if (!this.#fold && this.#built && !this.#view) this.#show(this.#built);
    const { element } = this;
    element.onpointerenter = (event) => void (event.pointerType === "mouse" && load(this.#editorPart));
    element.onpointerdown = ({ clientX: x, clientY: y }) => {
      this.#point = { x, y };
    };
    element.addEventListener("focusin", () => this.#wake());
    element.onkeydown = (event) => {
      if (this.#editor || event.key.length > 1 || event.ctrlKey || event.metaKey) return;
      this.#typed += event.key;
      event.preventDefault();
      // The editor may have failed to load.
      this.#wake();
    };
  }

  /** Replaces the code, and marks the lines in which it differs from the author's. */
  set(text: string): void {
    if (text === this.text) return;
    const known = new Set(this.original.split("\n"));
    const changed = text.split("\n").flatMap((line, index) => (known.has(line) ? [] : [index + 1]));
    this.#marks = text === this.original ? this.#builtMarks : changed;
    this.#text = text === this.original ? (this.#lent ?? text) : text;
    if (text !== this.original) this.#reveal();
    this.#draw();
  }

  /** Marks the line of an error, or none. */
  markError(line?: number): void {
    this.#error = line;
    if (line) this.#reveal();
    this.#editor?.markError(line);
    for (const [index, row] of (this.#view ? all(".l", this.#view) : []).entries()) {
      const isMarked = row.classList.toggle("error", index + 1 === line);
      if (isMarked) this.#view?.scrollTo(0, row.offsetTop - this.#view.clientHeight / 2);
    }
  }

  /** Shows what the checks, or the last run, found on its lines. */
  annotate(notes: Note[]): void {
    if (notes.length + this.#notes.length === 0) return;
    this.#notes = byLine(notes);
    this.#editor?.annotate(this.#notes);
    for (const [index, row] of (this.#view && !this.#editor ? all(".l", this.#view) : []).entries()) {
      const note = this.#notes.find(({ line }) => line === index + 1);
      for (const name of ["claimed", "broken", "mistyped"])
        row.classList.toggle(name, !!note?.className.includes(name));
      row.dataset.note = note?.text ?? "";
    }
  }

  get #editorPart(): "editor" | "markup" {
    return this.element.closest(".web") ? "markup" : "editor";
  }

  /** Opens its fold, or its tab. */
  #reveal(): void {
    if (this.#fold) this.#fold.open = true;
    else this.element.dispatchEvent(new Event("reveal", { bubbles: true }));
  }

  #draw(): void {
    if (this.#editor) {
      this.#editor.set(this.#text, this.#marks);
      return;
    }
    const lines = this.#text.replace(/\n$/, "").split("\n");
    const rows = lines.map((line) => make("span", { className: "l" }, `${line}\n`));
    this.#show(make("pre", { className: "code numbered live", tabIndex: 0 }, make("code", {}, ...rows)));
    this.#wake();
  }

  /** The built code stays in the page, since it is what gets printed. */
  #show(view: HTMLElement): void {
    if (this.#view !== this.#built) this.#view?.remove();
    this.#built?.classList.toggle("paper", view !== this.#built);
    if (!view.isConnected) this.element.append(view);
    this.#view = view;
  }

  async #wake(): Promise<void> {
    if (this.#isLocked) return;
    const { createEditor } = await load(this.#editorPart);
    if (this.#editor || !this.#view) return;
    const { scrollLeft, scrollTop } = this.#view;
    const hasFocus = this.#view === document.activeElement;
    const label = say("editor", { name: this.element.dataset.name ?? "" });
    const { file = "" } = this.element.dataset;
    const language = file === "main" || file === "setup" ? this.language : (file.split(".").at(-1) ?? "");
    this.#editor = createEditor(this.#text, language, this.#marks, label, (text) => {
      this.#text = text;
      this.onEdit();
    });
    this.#show(this.#editor.element);
    this.#editor.takeOver(scrollLeft, scrollTop);
    this.#editor.markError(this.#error);
    this.#editor.annotate(this.#notes);
    if (hasFocus) this.#editor.focus(this.#point, this.#typed);
  }
}

/** What the learner knows the file at a path as. */
export function nameIn(panes: Map<string, Pane>, path: string): string {
  return panes.get(path)?.element.dataset.name ?? path;
}
