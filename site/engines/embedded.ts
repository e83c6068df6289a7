// The entry point for boa and QuickJS. Each loads it once, in a realm of its own, and starts every program
// through it in another: compiling the runtime again for each would cost more than the programs do.

import type { Global, Host } from "../runtime/host.ts";
import type { Job } from "../runtime/job.ts";
import { Run } from "../runtime/run.ts";
import { toJson } from "./json.ts";
import { ROLES } from "./roles.ts";
import { watch } from "./witness.ts";

/** Prepares `global` for a job. `nudge` is given to the witness alone: see `watch`. */
export function start(global: Global, engine: Host, job: Job, main: string, nudge?: number) {
  const doubts = new Set<string>();
  let inexact = false;
  const host: Host = {
    ask: engine.ask,
    promise: engine.promise,
    write: (text) => engine.write(text.toWellFormed()),
    doubt: (reason) => doubts.add(reason),
  };
  const run = new Run(global, host, job, ROLES);
  run.install();
  global.Error.captureStackTrace = () => {};
  if (nudge !== undefined) {
    watch(run, nudge, () => {
      inexact = true;
    });
  }
  return {
    script: () => run.script(main),
    module: () => (job.module ? run.wrapped : ""),
    fail: (thrown: unknown) => run.fail(thrown),
    advance: () => run.advance(),
    finish: () => toJson({ ...run.ending(), doubts: Array.from(doubts), inexact }),
  };
}
