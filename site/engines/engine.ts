// What boa, QuickJS and Node have in common. Each loads the runtime once, and starts every program through it in
// another realm: compiling the runtime again for each would cost more than the programs do.

import type { Job, Observations, Outcome } from "../generated.ts";
import type { Global, Host } from "../runtime/host.ts";
import { nodeAssert } from "../runtime/node-assert.ts";
import { Run } from "../runtime/run.ts";
import { PROBES } from "./probes.ts";

const { parse, stringify } = JSON;

/** The call with which the code of a unit is asked for: see `src/run/runner.rs`. */
const UNIT_CALL = "#unit";

/** What the runtime needs from the process around it. */
export interface Engine extends Pick<Host, "ask" | "parse" | "promise"> {
  /** Ends the process: the program has printed more than it may. */
  flooded(): never;
}

/** Keeps what is printed. Joining the pieces only at the end matters in boa, which copies a string to extend it. */
export function createRecorder(engine: Engine, megabytes: number) {
  let [pieces, room] = [[] as string[], megabytes * 2 ** 20];
  return {
    write(text: string): void {
      room -= text.length;
      if (room < 0) engine.flooded();
      pieces.push(text);
    },
    /** All that was written since the last call. Half of a surrogate pair becomes U+FFFD, as when Node prints one. */
    take(): string {
      const text = pieces.join("").toWellFormed();
      [pieces, room] = [[], megabytes * 2 ** 20];
      return text;
    },
  };
}

/** Prepares `global` for a job, and gives what the engine drives it by. */
export function start(global: Global, engine: Engine, job: Job) {
  const seen: Observations = { doubts: [], bent: false, compared: false, unwatchable: false, long: false };
  const recorders: ReturnType<typeof createRecorder>[] = [];
  const host: Host = {
    write(text) {
      const part = run.parts.length - 1;
      recorders[part] ??= createRecorder(engine, job.budget.output_mb);
      recorders[part].write(text);
    },
    doubt: (reason) => void (seen.doubts.includes(reason) || seen.doubts.push(reason)),
    ask: engine.ask,
    parse: engine.parse,
    promise: engine.promise,
  };
  const run: Run = new Run(global, host, job, PROBES);
  run.source = (id) => nodeAssert(global, run.host, id) ?? (engine.parse ?? parse)(engine.ask(UNIT_CALL, id));
  run.install();
  const takeOutput = (part = 0) => recorders[part]?.take() ?? "";
  return {
    run,
    seen,
    takeOutput,
    script: () => run.script(),
    module: (path: string) => run.module(path),
    fail: (thrown: unknown) => run.fail(thrown),
    advance: () => run.advance(),
    /** The outcome, as JSON. */
    finish(long = false): string {
      for (const [index, part] of run.parts.entries()) part.output = takeOutput(index);
      return toJson({ ...run.results(), seen: { ...seen, long } } satisfies Outcome);
    },
  };
}

/** The same for a realm that has only the language and the runtime, as the embedded engines' realms do. */
export function startInRealm(global: Global, engine: Engine, job: Job) {
  global.Error.captureStackTrace = () => {};
  return start(global, engine, job);
}

/** JSON that Rust can read, which has no half of a surrogate pair. */
export function toJson(message: object | null): string {
  const json = stringify(message);
  if (!json.includes("\\ud")) return json;
  return stringify(message, (_, value) => (typeof value === "string" ? value.toWellFormed() : value));
}
