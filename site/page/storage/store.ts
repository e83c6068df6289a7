// What the browser keeps for a learner. docs/storage.md describes the format.

export const VERSION = 1;

/** How far a learner is in one lesson. */
export interface Progress {
  /** The steps that were seen and the tasks that were solved. */
  reached: string[];
  /** For each step, what must be reached for it to be done. */
  needs?: string[][];
  /** The guess or the choices that were last given, by task. */
  answers?: Record<string, string>;
  done: number;
  steps: number;
  title: string;
  /** The step that was last open, from the top of the site. */
  url: string;
  /** The URL and the title of the page after it. */
  next?: [string, string] | null;
  at: number;
}

/** A learner's version of one program. */
export interface Draft {
  lesson: string;
  /** The address of the untranslated lesson. */
  key?: string;
  /** The step, and which of its programs. */
  place: string;
  /** `main`, and each other file that was changed. `was` is a hash of the author's text at the time. */
  files: Record<string, { was: string; text: string }>;
  /** The try-it edit that it began from, counted from 1. */
  edit?: number;
  /** Whether it was put aside by Reset or Try it. */
  aside: boolean;
  at: number;
}

/** What a learner has earned in an exercise with `becomes=`. Even an empty one means that they may see the file. */
export interface Answer {
  /** The last code that passed, and the version of the file that it was written for. */
  text?: string;
  version?: number;
  /** Whether they have switched back to the lesson's. */
  isOff?: boolean;
}

export interface Records {
  progress: Progress;
  draft: Draft;
  /** What a game has asked to keep. */
  game: string;
  /** The same, for a game with the learner's code in it. */
  remix: string;
  /** Marks a game whose code has not been seen to end. */
  stuck: string;
  answer: Answer;
  theme: "light" | "dark";
  /** How the reader likes pages: their `view`, their `tabs`, and whether the `contents` are open. */
  choice: string;
  /** A search, on its way to the page of the result that was chosen. */
  found: { path: string; query: string; reading: number };
}

export type Kind = keyof Records;

const areText = (...values: unknown[]) => values.every((value) => typeof value === "string");

/** Each may also throw, for a value that is not even the right shape. */
const CHECKS: { [K in Kind]: (value: Records[K]) => boolean } = {
  progress: ({ reached, needs = [], answers = {}, done, steps, title, url, at }) =>
    [reached, ...needs].every(Array.isArray) &&
    areText(title, url, ...Object.values(answers)) &&
    [done, steps, at].every(Number.isFinite),
  draft: ({ lesson, place, files, edit = 0, at }) =>
    "main" in files &&
    [edit, at].every(Number.isFinite) &&
    Object.values(files).every(({ was, text }) => areText(lesson, place, was, text)),
  game: areText,
  remix: areText,
  stuck: areText,
  answer: ({ text = "" }) => areText(text),
  theme: (value) => value === "light" || value === "dark",
  choice: areText,
  found: ({ path, query }) => areText(path, query),
};

/** One key a record, so that a damaged one, or another tab, harms no other. */
export class Store {
  readonly #prefix: string;
  /** What the browser would not keep, so that this page at least goes on working. */
  readonly #unsaved = new Map<string, string>();
  #hasWarned = false;
  #hasWork = false;

  /** `site` tells apart sites on one host. `warn` is called once if the learner's work cannot be kept. */
  constructor(
    site: string,
    readonly warn: () => void,
  ) {
    this.#prefix = `tickbook:${VERSION}:${site}:`;
  }

  get<K extends Kind>(kind: K, id: string): Records[K] | undefined {
    const key = this.#key(kind, id);
    return this.parse(kind, this.#unsaved.get(key) ?? attempt(() => localStorage.getItem(key)));
  }

  /** The record in this JSON, if it is sound. */
  parse<K extends Kind>(kind: K, json: string | null | undefined): Records[K] | undefined {
    const value = attempt(() => JSON.parse(json ?? ""));
    return attempt(() => CHECKS[kind](value)) ? value : undefined;
  }

  list<K extends Kind>(kind: K): [string, Records[K]][] {
    const start = this.#key(kind, "");
    return this.#keys(start).flatMap((key) => {
      const id = key.slice(start.length);
      const value = this.get(kind, id);
      return value ? [[id, value]] : [];
    });
  }

  /** Says whether the browser kept it. `isWork` is for what took the learner some effort. */
  set<K extends Kind>(kind: K, id: string, value: Records[K], isWork = kind === "draft"): boolean {
    // Safari deletes other storage after a week without a visit. Firefox asks the learner, so this waits for some work.
    if (isWork && !this.#hasWork) attempt(() => navigator.storage.persist().catch(() => {}));
    this.#hasWork ||= isWork;
    const [key, json] = [this.#key(kind, id), JSON.stringify(value)];
    try {
      localStorage.setItem(key, json);
      this.#unsaved.delete(key);
      return true;
    } catch {
      this.#unsaved.set(key, json);
      if (isWork && !this.#hasWarned) this.warn();
      this.#hasWarned ||= isWork;
      return false;
    }
  }

  remove(kind: Kind, id: string): void {
    this.#drop(this.#key(kind, id));
  }

  /** Forgets all that this site has kept, and nothing of any other. */
  erase(): void {
    for (const key of this.#keys(this.#prefix)) this.#drop(key);
  }

  #key(kind: Kind, id: string): string {
    return `${this.#prefix}${kind}:${id}`;
  }

  #keys(start: string): string[] {
    const keys = new Set([...this.#unsaved.keys(), ...(attempt(() => Object.keys(localStorage)) ?? [])]);
    return [...keys].filter((key) => key.startsWith(start));
  }

  #drop(key: string): void {
    this.#unsaved.delete(key);
    attempt(() => localStorage.removeItem(key));
  }
}

/** An id that no other tab or browser will choose. */
export function newId(): string {
  return crypto.getRandomValues(new Uint32Array(2)).join("-");
}

function attempt<Value>(action: () => Value): Value | undefined {
  try {
    return action();
  } catch {
    return undefined;
  }
}
