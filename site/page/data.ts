/** What the build tells a page about itself. `src/render/data.rs` holds the other end of these types. */
export interface PageData {
  /** The address of the lesson that is shown. */
  lesson: string;
  /** The address of its original, so that progress is shared between languages. */
  key: string;
  /** The scripts with the search entries, in the order in which they must run. */
  entries: string[];
  /** How many characters a program may print. */
  maxOutput: number;
  sources: string[];
  programs: ProgramData[];
}

export interface ProgramData {
  /** The program as written, then as each of its try-it edits leaves it. */
  versions: [Version, ...Version[]];
  tests?: Tests;
  blanks?: { gaps: [number, number][]; decoys: string[] };
  rival?: Rival;
}

/** The opponent of a `js bot` block, and their games. */
export interface Rival {
  name: string;
  code: string;
  seed: number;
  games: number;
}

/** One state of a program's code. */
export interface Version {
  /** Names, each with an index into `sources`. */
  files: [string, number][];
  /** Where its imports resolve from. */
  path: string;
  module: boolean;
  throws: boolean;
  seed?: number;
  seconds: number;
  output?: Output;
}

export interface Output {
  text: string;
  standing: "verified" | "engine-defined" | "sample" | "unchecked";
  badge: string;
}

/** An exercise's tests, with what the reference told them at build time. */
export interface Tests {
  code: string;
  answers: { call: string; args: string; reply: string }[];
}

/** A program's code: the files that it imports by path, then `setup` if it has any, then `main`. A setup ends its last line. */
export type Files = Record<string, string>;

export function filesOf(page: PageData, version: Version): Files {
  return Object.fromEntries(version.files.map(([name, source]) => [name, page.sources[source] ?? ""]));
}

export function sameFiles(a: Files, b: Files): boolean {
  return Object.keys({ ...a, ...b }).every((name) => a[name] === b[name]);
}
