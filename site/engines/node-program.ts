import { Console } from "node:console";
import { writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import process from "node:process";
import { Writable } from "node:stream";
import { pathToFileURL } from "node:url";
import { inspect } from "node:util";
import { constants, runInThisContext } from "node:vm";
import { type MessagePort, parentPort, receiveMessageOnPort } from "node:worker_threads";
import type { Host } from "../runtime/host.ts";
import type { Ending, Job } from "../runtime/job.ts";
import { defineHidden, intercept } from "../runtime/patch.ts";
import { Run } from "../runtime/run.ts";
import { watchFrames } from "./frames.ts";
import { ROLES } from "./roles.ts";

/** What a program's thread tells the main one. */
export type Message =
  | { ask: { call: string; args: string } }
  | { exceeded: "output" }
  | { done: { output: string; ending: Ending } };

interface Setting {
  job: Job;
  /** Holds the files that the program imports. */
  folder: string;
  /** Set once `answers` holds the answer to a question. */
  answered: Int32Array;
  answers: MessagePort;
  /** Whether Node keeps its own timers too, as it would for `node lesson.js`. */
  plain: boolean;
  maxOutput: number;
}

/** A page has none of these, so a lesson must not come to rely on them. */
const HIDDEN = ["process", "fetch", "Buffer", "WebSocket", "navigator", "localStorage", "sessionStorage"];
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

/** Runs one program in this thread, with Node's own console. */
export function runProgram({ job, folder, answered, answers, plain, maxOutput }: Setting): void {
  const tell = (message: Message) => parentPort?.postMessage(message);
  let output = "";
  const host: Host = {
    write(text) {
      output += text.replace(/\n +at <stack>/g, "");
      if (output.length <= maxOutput) return;
      tell({ exceeded: "output" });
      process.exit();
    },
    ask(call, args) {
      tell({ ask: { call, args } });
      Atomics.wait(answered, 0, 0);
      Atomics.store(answered, 0, 0);
      return receiveMessageOnPort(answers)?.message;
    },
    doubt() {},
  };

  const { setImmediate } = globalThis;
  const run = new Run(globalThis, host, job, ROLES);
  // A pinned clock moves with the virtual timers, so those stay.
  const readsPinnedClock = job.chance !== "forbidden" && /Date|performance|console\.time/.test(run.source);
  const kept = ["structuredClone", "queueMicrotask", "Proxy", ...(plain && !readsPinnedClock ? TIMERS : [])];
  const natives = Object.fromEntries(kept.map((name) => [name, Reflect.get(globalThis, name)]));
  run.install();
  Object.assign(globalThis, natives);
  useNodeConsole(run);
  tamePlatform(run);
  for (const name of HIDDEN) Reflect.deleteProperty(globalThis, name);
  const madeAt = watchFrames(globalThis, (error) => Error.prototype.toString.call(error) + FRAME);
  run.locate = (thrown) => {
    void (thrown as Error | undefined)?.stack;
    return madeAt(thrown).map(({ file, line }) => ({ file: `./${basename(file)}`, line }));
  };

  const finish = () => tell({ done: { output, ending: run.ending() } });
  const fail = (thrown: unknown) => {
    run.fail(thrown);
    if (plain) finish();
  };
  process.on("uncaughtException", fail);
  process.on("unhandledRejection", fail);
  const advance = () => {
    if (run.advance()) return;
    finish();
    process.exit();
  };
  process.on("beforeExit", () => setImmediate(advance));
  const filename = join(folder, "lesson.mjs");
  writeFileSync(filename, run.wrapped);
  const importModuleDynamically = constants.USE_MAIN_CONTEXT_DEFAULT_LOADER;
  try {
    runInThisContext(run.script(pathToFileURL(filename).href), { filename, importModuleDynamically });
  } catch (thrown) {
    fail(thrown);
  }
}

/** Node's platform has dice, a clock and a timer of its own, which must obey the program's rules too. */
function tamePlatform(run: Run): void {
  if (run.source.includes("crypto")) {
    for (const name of ["randomUUID", "getRandomValues"]) {
      intercept(Object.getPrototypeOf(crypto), name, (native, self, args) => {
        run.unsteady(`\`crypto.${name}()\``);
        return native.apply(self, args);
      });
    }
  }
  if (run.source.includes("DateTimeFormat")) {
    const { prototype } = Intl.DateTimeFormat;
    const orNow = (date: unknown) => (date === undefined ? Date.now() : date);
    const format = Object.getOwnPropertyDescriptor(prototype, "format")?.get;
    Object.defineProperty(prototype, "format", {
      get() {
        return (date: unknown) => format?.call(this)(orNow(date));
      },
    });
    intercept(prototype, "formatToParts", (native, self, [date]) => native.call(self, orNow(date)));
  }
  if (run.source.includes("AbortSignal")) {
    intercept(AbortSignal, "timeout", (_, __, [ms]) => {
      const controller = new AbortController();
      const reason = new DOMException("The operation was aborted due to timeout", "TimeoutError");
      setTimeout(() => controller.abort(reason), ms as number).unref();
      return controller.signal;
    });
  }
}

/** The timing methods stay ours, since they must read the program's clock. */
function useNodeConsole(run: Run): void {
  const { time, timeLog, timeEnd } = console;
  const sink = new Writable({
    decodeStrings: false,
    write(text, _, done) {
      run.host.write(text);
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
