// Runs a job in Node's own realm, with its console and its platform. The process runs no other job after it.

import assert from "node:assert";
import { Console } from "node:console";
import { Writable } from "node:stream";
import { inspect } from "node:util";
import type { Job } from "../../generated.ts";
import { installIntl } from "../../runtime/intl.ts";
import { defineHidden, intercept } from "../../runtime/patch.ts";
import type { Run } from "../../runtime/run.ts";
import { type Engine, start } from "../engine.ts";
import { watchFrames } from "../frames.ts";

const TIMERS = [
  "setTimeout",
  "setInterval",
  "setImmediate",
  "clearTimeout",
  "clearInterval",
  "clearImmediate",
];
/** Stands for an error's stack while Node lays the error out, and is then taken away. */
const FRAME = "\n    at <stack>";

export function startOwn(engine: Engine, job: Job, keepsTimers: boolean) {
  const kept = ["structuredClone", "queueMicrotask", "Proxy", ...TIMERS];
  const natives = kept.map((name) => [name, Reflect.get(globalThis, name)] as const);
  const started = start(globalThis, engine, job);
  const { run } = started;
  // A pinned clock moves with the virtual timers, so those stay.
  const readsClock =
    job.chance !== "forbidden" && ["Date", "performance", "timeEnd", "timeLog"].some(run.uses);
  for (const [name, native] of natives)
    if (!TIMERS.includes(name) || (keepsTimers && !readsClock)) Reflect.set(globalThis, name, native);
  // Only some versions of Node have these.
  for (const name of ["localStorage", "sessionStorage"]) Reflect.deleteProperty(globalThis, name);
  const { source } = run;
  run.source = (id) =>
    id.startsWith("node:") ? { exports: id.endsWith("/strict") ? assert.strict : assert } : source(id);
  useNodeConsole(run);
  tamePlatform(run);
  const madeAt = watchFrames(globalThis, (error) => Error.prototype.toString.call(error) + FRAME);
  run.locate = (thrown) => {
    void (thrown as Error | undefined)?.stack;
    return madeAt(thrown);
  };
  return { ...started, context: undefined };
}

/** Node's platform has dice, a clock, a locale and a timer of its own, which must obey the program's rules too. */
function tamePlatform(run: Run): void {
  installIntl(globalThis);
  for (const name of run.uses("crypto") ? ["randomUUID", "getRandomValues"] : []) {
    intercept(Object.getPrototypeOf(crypto), name, (native, self, args) => {
      run.unsteady(`\`crypto.${name}()\``);
      return native.apply(self, args);
    });
  }
  if (!run.uses("AbortSignal")) return;
  intercept(AbortSignal, "timeout", (_, __, [ms]) => {
    const controller = new AbortController();
    const reason = new DOMException("The operation was aborted due to timeout", "TimeoutError");
    setTimeout(() => controller.abort(reason), ms as number).unref();
    return controller.signal;
  });
}

/** The timing methods stay ours, since they must read the program's clock. */
function useNodeConsole(run: Run): void {
  const { time, timeLog, timeEnd } = console;
  const sink = new Writable({
    decodeStrings: false,
    write(text: string, _, done) {
      run.host.write(text.replace(/\n +at <stack>/g, ""));
      done();
    },
  });
  const own = new Console({ stdout: sink, colorMode: false, ignoreErrors: false });
  for (const [name, object] of Object.entries({ "the global object": globalThis, "the console": own })) {
    Object.defineProperty(object, inspect.custom, {
      value() {
        run.unsteady(`the contents of ${name}`);
        return `[${name}]`;
      },
    });
  }
  defineHidden(globalThis, "console", Object.assign(own, { time, timeLog, timeEnd }));
}
