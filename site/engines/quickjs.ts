// The entry point for QuickJS, which is the witness: see `src/run/worker/quickjs.rs`.

import type { Bend, Frame, Job, Module } from "../generated.ts";
import { format } from "../runtime/console/format.ts";
import type { Global, Host } from "../runtime/host.ts";
import { asScript, BRIDGE, link } from "../runtime/link.ts";
import type { Run } from "../runtime/run.ts";
import { usesOf } from "../runtime/uses.ts";
import { createRecorder, type Engine, startInRealm } from "./engine.ts";
import { watchFrames } from "./frames.ts";
import { bendMath } from "./inexact.ts";
import { watch, watchLibrary, watchProperty } from "./watch.ts";

/** What a bare realm has only if the script names one of these. */
const COMMON = ["Map", "Set", "WeakMap", "WeakSet", "RegExp"];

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

/**
 * Readies a script for a realm with no more than `console.log`, since it may well need no more. It has no output if
 * it looks for what is not there, makes an error or springs a trap, whatever would have come of that.
 */
export function prepareBare(engine: Engine, module: Module, megabytes: number) {
  const uses = usesOf([module]);
  const script = asScript(link(module, String));
  const operators = module.features?.rewrites.operators ?? [];
  const { write, take } = createRecorder(engine, megabytes);
  let isPlain = true;
  const doubt = () => {
    isPlain = false;
  };
  const host: Host = { ...engine, write, doubt };
  const start = (global: Global) => {
    const log = (...args: unknown[]) => write(`${format(args, host)}\n`);
    // Every operation on this proxy is reported, so any use of a missing global is noticed.
    const missing = new Proxy({}, new Proxy({}, { get: doubt }));
    const bridge = { power: bendMath(global, uses, 0, doubt) };
    Object.assign(global, { console: { __proto__: missing, log }, [BRIDGE]: bridge });
    global.Error.prepareStackTrace = doubt;
    watchLibrary(global, uses, doubt, () => {});
    Object.setPrototypeOf(global, missing);
    return operators.length > 0 ? asScript(link(module, String, operators)) : script;
  };
  return { script, needsCommon: COMMON.some(uses), start, finish: () => (isPlain ? take() : undefined) };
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
