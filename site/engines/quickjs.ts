// The entry point for QuickJS, which is the witness: see `src/run/worker/quickjs.rs`.

import type { Bend, Frame, Job } from "../generated.ts";
import type { Global } from "../runtime/host.ts";
import type { Run } from "../runtime/run.ts";
import { type Engine, startInRealm } from "./engine.ts";
import { watchFrames } from "./frames.ts";
import { watch, watchProperty } from "./watch.ts";

export { startBare } from "./bare.ts";

/** Prepares `global` for a job, which is watched if it has a `bend`. */
export function start(global: Global, engine: Engine, job: Job, bend: Bend | null) {
  const started = startInRealm(global, engine, job);
  const { run, seen } = started;
  run.rewrites = ({ rewrites }) => rewrites.operators;
  run.bridge.power = (base: number, exponent: number) => base ** exponent;
  watchErrors(run);
  if (bend) watch(run, bend, seen);
  return started;
}

/** Finds the line of whatever is thrown, and notices when the program reads what an engine wrote about it. */
function watchErrors(run: Run): void {
  const isEngineWorded = run.watchAuthorship();
  const { doubt } = run.host;
  // The program's line may lie under many of the console's.
  run.global.Error.stackTraceLimit = 50;
  const madeAt = watchFrames(run.global, (error) => {
    watchProperty(error, "stack", "", () => doubt("an error's stack"));
    if (isEngineWorded(error))
      watchProperty(error, "message", error.message, () => doubt("an error's wording"));
    return "";
  });
  // Only errors know where they were made, so `throw` statements with anything else report here.
  let lastThrow: Frame[] = [];
  run.bridge.thrown = (value: unknown) => {
    lastThrow = madeAt(new run.global.Error());
    return value;
  };
  run.locate = (thrown) => (madeAt(thrown).length > 0 ? madeAt(thrown) : lastThrow);
}
