// The entry point for QuickJS, which is the witness: see `src/script/quickjs.rs`.

import { format } from "../runtime/console/format.ts";
import type { Global, Host } from "../runtime/host.ts";
import type { Job } from "../runtime/job.ts";
import { BRIDGE, wrapScript } from "../runtime/wrap.ts";
import { start as startRun } from "./embedded.ts";
import { nudgeMath } from "./inexact.ts";
import { watch, watchLibrary } from "./witness.ts";

/** Prepares `global` for a job. For `nudge`, see `watch`. */
export function start(global: Global, engine: Host, job: Job, main: string, nudge: number) {
  // Rust takes no half of a surrogate pair from QuickJS.
  const host = { ...engine, write: (text: string) => engine.write(text.toWellFormed()) };
  return startRun(global, host, job, main, (run, noticeInexact) => watch(run, nudge, noticeInexact));
}

/**
 * Gives `global` no more than `console.log`, for a script that may well need no more. The run stays plain until it
 * looks for what is not there, makes an error or springs a trap, whatever would have come of that.
 */
export function startBare(global: Global, engine: Host, code: string) {
  // `Math.random`, `async` and `fromAsync` want more without looking up a missing name.
  const run = { script: wrapScript(code), isPlain: !code.includes("random") && !code.includes("sync") };
  const doubt = () => {
    run.isPlain = false;
  };
  const host: Host = { ...engine, doubt };
  const log = (...args: unknown[]) => engine.write(`${format(args, host)}\n`.toWellFormed());
  // Whatever is done to it, it asks its handler for a trap.
  const missing = new Proxy({}, new Proxy({}, { get: doubt }));
  const bridge = { power: nudgeMath(global, code, 0, doubt) };
  Object.assign(global, { console: { __proto__: missing, log }, [BRIDGE]: bridge });
  global.Error.prepareStackTrace = doubt;
  watchLibrary(global, code, doubt);
  Object.setPrototypeOf(global, missing);
  return run;
}
