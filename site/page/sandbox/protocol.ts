import type { Artifact, Failure, Frame, Stage, TestResult, Tests, Trace, Version } from "../../generated.ts";
import type { Plan, Recording } from "../stepper/recording.ts";

/** What a worker is to run. */
export interface Order {
  artifact: Artifact;
  version: Version;
  input: string | null;
  /** How each of the artifact's earlier parts is run. */
  earlier: Stage[];
  /** The code of its packages, by id. */
  units: Record<string, string>;
  tests?: Tests | undefined;
  maxOutput: number;
  /** For a run that is recorded. */
  plan?: Plan;
}

/** How a run in the page ended. */
export interface Ending {
  failure?: Failure | undefined;
  tests?: TestResult[] | undefined;
  /** In an exercise or a web program, what the program printed before any tests ran. */
  printed?: string;
  trace?: Trace | null | undefined;
  /** Why it was cut short. */
  halt?: "stopped" | "too_long" | "too_much" | "no_runner";
  /** Where it was then, if that is known. */
  frames?: Frame[] | undefined;
  /** Whether it is not the run that the lesson speaks of, so that its output and its claims are not judged. */
  isPartial?: boolean;
  /** Whether the learner did not ask for it. */
  isQuiet?: boolean;
}

/** What a worker sends. One that has not printed or ended says that it is not stuck. */
export interface Report {
  printed?: string;
  ending?: Ending;
  recorded?: Recording;
}

/** What some runs give besides their printing. */
export interface Listeners {
  /** Takes each piece of a recording. */
  keep?(piece: Recording): void;
  /** Takes an error of a web page that has stayed open after its run. */
  later?(ending: Ending): void;
}

/** Runs one program, and hands on what it prints. `signal` stops it. */
export type Runner = (
  order: Order,
  print: (text: string) => void,
  signal: AbortSignal,
  listeners?: Listeners,
) => Promise<Ending>;
