import type { TestResult } from "../../runtime/companions.ts";
import type { Failure } from "../../runtime/job.ts";
import type { Files, Tests, Version } from "../data.ts";

/** What a worker is to run. */
export interface Order {
  files: Files;
  version: Version;
  tests?: Tests | undefined;
  maxOutput: number;
}

/** How a run ended. A failure's frames name files as `Files` does. */
export interface Outcome {
  failure?: Failure | undefined;
  tests?: TestResult[] | undefined;
  /** Why it was cut short. */
  halt?: "stopped" | "too_long" | "too_much" | "no_runner";
}

/** What a worker sends. One with neither part says that it is not stuck. */
export interface Report {
  printed?: string;
  outcome?: Outcome;
}
