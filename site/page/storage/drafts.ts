// A draft belongs to the code that it was made from, wherever in the lesson that code now stands.

import { type Files, sameFiles } from "../data.ts";
import { type Draft, newId, type Store } from "./store.ts";

export type Kept = [id: string, draft: Draft];

/** The drafts of one program: at most one in the editor, and any number put aside. */
export class Drafts {
  aside: Kept[] = [];
  #active: Kept | undefined;

  constructor(
    readonly store: Store,
    readonly lesson: string,
    readonly place: string,
    readonly original: Files,
  ) {}

  /** The draft that belongs in the editor. */
  get active(): Draft | undefined {
    return this.#active?.[1];
  }

  /** Takes a stored draft. They come newest first. */
  adopt(kept: Kept): void {
    if (this.#active || kept[1].aside || !this.fits(kept[1])) this.aside.push(kept);
    else this.#active = kept;
  }

  /** Whether the author's code is still what the draft was made from. */
  fits(draft: Draft): boolean {
    return Object.entries(draft.files).every(([name, { was }]) => was === hash(this.original[name] ?? ""));
  }

  /** The program as a draft has it. */
  files(draft: Draft | undefined): Files {
    return Object.fromEntries(
      Object.entries(this.original).map(([name, text]) => [name, draft?.files[name]?.text ?? text]),
    );
  }

  /** Keeps the editor's code at once, so that a reload in mid-word loses nothing. */
  save(files: Files, edit: number): void {
    const [id, last] = this.#active ?? [];
    // If another tab has written to this draft since, that version is left to it.
    const isOwn = id && JSON.stringify(this.store.get("draft", id)) === JSON.stringify(last);
    this.#active = undefined;
    if (!sameFiles(files, this.original)) this.#active = this.#keep(isOwn ? id : newId(), files, edit, false);
    else if (isOwn) this.store.remove("draft", id);
  }

  putAside(files: Files, edit: number): void {
    const isKept = this.aside.some(([, draft]) => this.fits(draft) && sameFiles(this.files(draft), files));
    if (!isKept) this.aside.unshift(this.#keep(newId(), files, edit, true));
  }

  discard(kept: Kept): void {
    this.aside = this.aside.filter((other) => other !== kept);
    this.store.remove("draft", kept[0]);
  }

  #keep(id: string, files: Files, edit: number, aside: boolean): Kept {
    const changed = Object.entries(files).filter(
      ([name, text]) => name === "main" || text !== this.original[name],
    );
    const entries = changed.map(([name, text]) => [name, { was: hash(this.original[name] ?? ""), text }]);
    const draft = {
      lesson: this.lesson,
      place: this.place,
      files: Object.fromEntries(entries),
      edit,
      aside,
      at: Date.now(),
    };
    this.store.set("draft", id, draft);
    return [id, draft];
  }
}

/** Gives each program its drafts. The strays are those whose program is gone. */
export function sortDrafts<Block extends { place: string; original: Files }>(
  store: Store,
  lesson: string,
  blocks: Block[],
) {
  const programs = blocks.map((block) => ({
    ...block,
    drafts: new Drafts(store, lesson, block.place, block.original),
  }));
  const drafts = programs.map((program) => program.drafts);
  const strays: Kept[] = [];
  const stored = store.list("draft").filter(([, draft]) => draft.lesson === lesson);
  for (const kept of stored.sort(([, a], [, b]) => b.at - a.at)) {
    const isHere = (program: Drafts) => program.place === kept[1].place;
    const fitting = drafts.filter((program) => program.fits(kept[1]));
    const owner = fitting.find(isHere) ?? fitting[0] ?? drafts.find(isHere);
    if (owner) owner.adopt(kept);
    else strays.push(kept);
  }
  return { programs, strays };
}

/** The length and the FNV-1a of a text. */
function hash(text: string): string {
  let sum = 0x811c9dc5;
  for (let index = 0; index < text.length; index++) sum = Math.imul(sum ^ text.charCodeAt(index), 0x01000193);
  return `${text.length}-${sum >>> 0}`;
}
