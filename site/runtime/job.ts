/** One run of one program. `src/script/job.rs` holds the other end of these types. */
export interface Job {
  /** The program, its setup first. */
  code: string;
  /** Whether `code` is a module. */
  module: boolean;
  /** What the program imports, by the name that its `import` lines use. */
  files: Record<string, string>;
  /** A seed pins `Math.random` and the clock. "forbidden" makes using either a fault; "free" leaves them be. */
  chance: number | "forbidden" | "free";
  /** Whether the program is meant to end in an uncaught error. */
  throws: boolean;
  /** Whether nothing that it prints is compared, so that it may use what no seed pins. */
  varies?: boolean;
  companion?: Companion | null;
}

/** Code that runs after the program, in a scope nested inside it. Only its own printing is written. */
export interface Companion {
  role: "reference" | "both" | "value" | "replay" | "parity" | "tests" | "play";
  code: string;
  /** Text for the role to read, such as the scenarios of a parity block. */
  input?: string | null;
}

/** A line of the program or of a file that it imports. */
export interface Frame {
  file: string;
  line: number;
}

/** What stopped a run. */
export interface Failure {
  /** An uncaught error, chance without a seed, something that no seed pins, or a companion that breaks the rules of its role. */
  kind: "uncaught" | "chance" | "unsteady" | "misuse";
  /** For an uncaught error, its line as the checker compares it: without a message that the engine worded. */
  text: string;
  /** The same in full, for people. */
  detail: string;
  /** Where it arose, innermost first, when the engine can tell. */
  frames: Frame[];
}

/** How a run ended. */
export interface Ending {
  failure?: Failure | undefined;
  /** What the companion found, by role: see `companions.ts`. */
  result?: unknown;
}
