import type { Artifact, Failure, Stage, TestResult, Tests, Trace, Version } from "../../generated.ts";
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
  /** In an exercise, what the answer printed before its tests ran. */
  printed?: string;
  trace?: Trace | null | undefined;
  /** Why it was cut short. */
  halt?: "stopped" | "too_long" | "too_much" | "no_runner";
}

/** What a worker sends. One that has not printed or ended says that it is not stuck. */
export interface Report {
  printed?: string;
  ending?: Ending;
  recorded?: Recording;
}

/** Runs one program, and hands on what it prints. `signal` stops it. */
export type Runner = (order: Order, print: (text: string) => void, signal: AbortSignal) => Promise<Ending>;
