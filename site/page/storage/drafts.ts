// The model of drafts, which `tests/runtime/drafts.test.js` holds to losing no text:
//
// - A draft belongs to the code that it was made from, wherever in the lesson or its translations that code now stands.
// - A program opens with its newest draft that fits and was not put aside. All its others are on its shelf.
// - A tab rewrites or removes a record only while that is as the tab last saw it. Otherwise it writes a new one.

import { type Files, sameFiles } from "../data.ts";
import { type Draft, newId, type Store } from "./store.ts";

export type Kept = [id: string, draft: Draft];

/** The address of a lesson, and the one that it shares with its translations. */
interface Lesson {
  lesson: string;
  key: string;
}

/** The drafts of one program, as one tab sees them. */
export class Drafts {
  #active: Kept | undefined;

  constructor(
    readonly store: Store,
    readonly page: Lesson,
    readonly place: string,
    readonly original: Files,
    /** Reads its drafts from the store, newest first. */
    readonly stored: () => Kept[],
  ) {}

  /** The draft that is in the editor. */
  get active(): Draft | undefined {
    return this.#active?.[1];
  }

  get shelf(): Kept[] {
    return this.stored().filter(([id]) => id !== this.#active?.[0]);
  }

  /** Offers it a draft to open with. They come newest first. */
  offer(kept: Kept): void {
    if (!kept[1].aside && this.fits(kept[1])) this.#active ??= kept;
  }

  /** Whether the author's code is still what the draft was made from. */
  fits(draft: Draft): boolean {
    return Object.entries(draft.files).every(
      ([name, { was }]) => name in this.original && was === hash(this.original[name] ?? ""),
    );
  }

  /** The program as a draft has it. */
  files(draft: Draft | undefined): Files {
    return Object.fromEntries(
      Object.entries(this.original).map(([name, text]) => [name, draft?.files[name]?.text ?? text]),
    );
  }

  /** Keeps the editor's code at once, so that a reload in mid-word loses nothing. */
  save(files: Files, edit: number): void {
    const own = this.#active && this.#isUnchanged(this.#active) ? this.#active[0] : undefined;
    if (!sameFiles(files, this.original)) {
      this.#active = this.#keep(own ?? newId(), files, edit, false);
      return;
    }
    this.#active = undefined;
    if (own) this.store.remove("draft", own);
    // The program must now open with the author's code, and not with an imported draft or another tab's.
    for (const [id, draft] of this.stored())
      if (!draft.aside && this.fits(draft)) this.store.set("draft", id, { ...draft, aside: true });
  }

  putAside(files: Files, edit: number): void {
    const isTwin = ([, draft]: Kept) =>
      draft.aside && this.fits(draft) && sameFiles(this.files(draft), files);
    if (!this.stored().some(isTwin)) this.#keep(newId(), files, edit, true);
  }

  /** Takes a draft off the shelf once its code is in the editor. It stays if it has a file that the program has lost. */
  restored(kept: Kept): void {
    const isWhole = Object.keys(kept[1].files).every((name) => name in this.original);
    if (isWhole && this.#isUnchanged(kept)) this.store.remove("draft", kept[0]);
  }

  #isUnchanged([id, draft]: Kept): boolean {
    return JSON.stringify(this.store.get("draft", id)) === JSON.stringify(draft);
  }

  #keep(id: string, files: Files, edit: number, aside: boolean): Kept {
    const changed = Object.entries(files).filter(
      ([name, text]) => name === "main" || text !== this.original[name],
    );
    const entries = changed.map(([name, text]) => [name, { was: hash(this.original[name] ?? ""), text }]);
    const { lesson, key } = this.page;
    const draft = {
      lesson,
      key,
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
  page: Lesson,
  blocks: Block[],
) {
  const stored = () =>
    store
      .list("draft")
      .filter(([, { lesson, key = lesson }]) => lesson === page.lesson || key === page.key)
      .sort(([, a], [, b]) => b.at - a.at);
  const ownerOf = ([, draft]: Kept): Drafts | undefined => {
    const isHere = (drafts: Drafts) => drafts.place === draft.place;
    const fitting = owners.filter((drafts) => drafts.fits(draft));
    return fitting.find(isHere) ?? fitting[0] ?? owners.find(isHere);
  };
  const programs = blocks.map((block) => {
    const own = () => stored().filter((kept) => ownerOf(kept) === drafts);
    const drafts: Drafts = new Drafts(store, page, block.place, block.original, own);
    return { ...block, drafts };
  });
  const owners = programs.map(({ drafts }) => drafts);
  const strays: Kept[] = [];
  for (const kept of stored()) {
    const owner = ownerOf(kept);
    if (owner) owner.offer(kept);
    else if (kept[1].lesson === page.lesson) strays.push(kept);
  }
  return { programs, strays };
}

/** The length and the FNV-1a of a text. */
function hash(text: string): string {
  let sum = 0x811c9dc5;
  for (let index = 0; index < text.length; index++) sum = Math.imul(sum ^ text.charCodeAt(index), 0x01000193);
  return `${text.length}-${sum >>> 0}`;
}
