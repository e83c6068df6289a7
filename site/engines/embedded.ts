// What boa and QuickJS have in common. Each loads the runtime once, in a realm of its own, and starts every program
// through it in another: compiling the runtime again for each would cost more than the programs do.

import type { Global, Host } from "../runtime/host.ts";
import type { Job } from "../runtime/job.ts";
import { Run } from "../runtime/run.ts";
import { toJson } from "./json.ts";
import { ROLES } from "./roles.ts";

/** Adds to a run before it starts, and calls `noticeInexact` if it bends a result. */
type Watch = (run: Run, noticeInexact: () => void) => void;

/** Prepares `global` for a job, and gives what the engine drives it by. */
export function start(global: Global, { write, ask, promise }: Host, job: Job, main: string, watch?: Watch) {
  const doubts = new Set<string>();
  let inexact = false;
  const host: Host = { write, ask, promise, doubt: (reason) => doubts.add(reason) };
  const run = new Run(global, host, job, ROLES);
  run.install();
  global.Error.captureStackTrace = () => {};
  watch?.(run, () => {
    inexact = true;
  });
  return {
    script: () => run.script(main),
    module: () => (job.module ? run.wrapped : ""),
    fail: (thrown: unknown) => run.fail(thrown),
    advance: () => run.advance(),
    isPlain: () => !run.ending().failure && doubts.size === 0,
    finish: () => toJson({ ...run.ending(), doubts: Array.from(doubts), inexact }),
  };
}
