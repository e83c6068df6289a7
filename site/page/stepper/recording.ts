// What the page and the worker that records a run tell each other.

/** How many steps of the learner's own code are kept. As many again are kept of a call that they step into. */
export const MAX_STEPS = 10_000;

/** Reports make calls take more of the stack, so a deeper run might overflow where an ordinary one does not. */
export const MAX_DEPTH = 1000;

export interface Variable {
  name: string;
  /** It has no value while the run is before this place in the code. */
  from: number;
  /** A `borrowed` one is declared outside. A `hidden` one is the setup's, and the learner's code never names it. */
  role: "local" | "block" | "borrowed" | "hidden";
}

/** A place where the run can be seen. */
export interface Site {
  file: string;
  line: number;
  position: number;
  /** False in setup, imports and earlier parts. */
  isOwn: boolean;
  /** Those of the blocks around it, inside its function. */
  variables: Variable[];
}

/** A function, or the top level of the program, of another file or of the tests. */
export interface Routine {
  kind: "function" | "program" | "file" | "tests";
  name: string;
  site: number;
  variables: Variable[];
  /** Whether it reports that it is left, however that happens. */
  isGuarded: boolean;
  /** Whether a `for await` may be what calls it. */
  isIterator: boolean;
}

/** What the numbers in instrumented code stand for. */
export interface Plan {
  sites: Site[];
  routines: Routine[];
  /** Records only the test with this index, or at -1 only the program. */
  test: number | undefined;
  /** Setup and imports may do a great deal, so they are recorded only after the stop with this index. */
  inside: number | undefined;
  /** For `Math.random`, so that the run is the same when it is recorded again. */
  seed: number;
}

/** The text of a value that is written in place, or the id of a box. */
export type Value = string | number;

/** An object at one moment. */
export interface Box {
  id: number;
  title: string;
  shape: "list" | "set" | "fields";
  entries: [key: Value, value: Value][];
  /** How many entries are left out. */
  more: number;
}

/** A call at one moment. */
export interface Call {
  id: number;
  routine: number;
  /** None once the program's top level has run. */
  site: number | undefined;
  variables: [name: string, value: Value, role: Variable["role"]][];
}

export interface WaitingTimer {
  /** Where it was set. */
  site: number | undefined;
  remaining: number;
  /** 0 for an immediate. */
  delay: number;
  repeats: boolean;
}

export interface Step {
  kind:
    | "start"
    | "line"
    | "check"
    | "turn"
    | "call"
    | "return"
    | "throw"
    | "unwind"
    | "await"
    | "yield"
    | "resume"
    | "print"
    | "finish"
    | "tested"
    | "end";
  site: number | undefined;
  /** Whether the learner stops here without asking for it. */
  isStop: boolean;
  /** What has started it, if no code has. */
  cause: "microtask" | "timer" | undefined;
  /** How many calls are open, the top level included. */
  depth: number;
  /** The program's top level, and then the innermost calls. */
  calls: Call[];
  callsLeftOut: number;
  /** What is returned, thrown, awaited or yielded. */
  value: Value | undefined;
  /** For a test that has ended: its name, and why it failed. */
  test?: [name: string, message: string | undefined];
  /** Indices into the recording's boxes. */
  boxes: number[];
  timers: WaitingTimer[];
  /** How many prints there have been. */
  printed: number;
}

/** A microtask that ran the program's code. It waits in the queue at the steps between `after` and `start`. */
export interface Microtask {
  after: number;
  start: number;
  /** A callback has its name, and code after an `await` has that of its function. */
  name: string;
  site: number | undefined;
  isResumed: boolean;
}

/** A recording arrives in pieces, so that a program which hangs does not take it along. */
export interface Recording {
  steps: Step[];
  boxes: Box[];
  microtasks: Microtask[];
  prints: string[];
  /** Each stop after which code runs that is not the learner's, with the site where that begins. */
  doors: [stop: number, site: number][];
  /** The last step of which the whole microtask queue is known. */
  known: number;
  /** The limit at which it ends, if the run went on. */
  cut: "steps" | "depth" | undefined;
}

export const emptyRecording = (): Recording => ({
  steps: [],
  boxes: [],
  microtasks: [],
  prints: [],
  doors: [],
  known: -1,
  cut: undefined,
});
