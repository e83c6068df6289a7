// The entry point for Node: see `src/run/node.rs`. tickbook keeps the limits from outside.

import { readSync, rmSync, writeSync } from "node:fs";
import process from "node:process";
import { setImmediate } from "node:timers";
import { setFlagsFromString } from "node:v8";
import { type Context, Script, SourceTextModule } from "node:vm";
import type { Job, NodeMode, NodeRequest } from "../../generated.ts";
import type { Run } from "../../runtime/run.ts";
import { type Engine, toJson } from "../engine.ts";
import { startOwn } from "./own.ts";
import { startRealm } from "./realm.ts";

// A program in this realm may replace or hide these.
const { Buffer, Promise: NativePromise } = globalThis;
const { parse } = JSON;

/**
 * Each realm's code is optimised anew, which by default costs more than most jobs gain from it. A heavy job gets
 * there a few milliseconds later. V8 has renamed the setting, and ignores the name that it does not know.
 */
const PATIENT_OPTIMISER = "--interrupt-budget=1000000 --invocation-count-for-turbofan=20000";

const engine: Engine = {
  ask(call, args) {
    send(toJson({ ask: { call, args } }));
    return receive();
  },
  flooded() {
    send(toJson({ halted: "flooded" }));
    return process.exit();
  },
};

async function serve(): Promise<void> {
  rmSync(__filename);
  process.env = {};
  setFlagsFromString(PATIENT_OPTIMISER);
  for (;;) {
    const request: NodeRequest = parse(receive());
    const answer =
      request === "version" ? `"${process.version}"` : await runJob(request.run.mode, request.run.job);
    send(`{"done":${answer}}`);
  }
}

async function runJob(mode: NodeMode, job: Job): Promise<string> {
  const { run, context, finish } =
    typeof mode === "object"
      ? startRealm(engine, job, mode.realm)
      : startOwn(engine, job, mode === "own-timers");
  const fail = (thrown: unknown) => {
    run.fail(thrown);
    // Node's own timers would go on.
    if (mode === "own-timers") process.emit("beforeExit", 0);
  };
  process.on("uncaughtException", fail).on("unhandledRejection", fail);
  run.load = createLoader(run, context);
  try {
    const script = new Script(run.script(), { filename: job.artifact.entry.path });
    if (context) script.runInContext(context);
    else script.runInThisContext();
  } catch (thrown) {
    run.fail(thrown);
  }
  do await (mode === "own-timers" && run.parts.at(-1)?.failure ? undefined : untilIdle());
  while (run.advance());
  process.off("uncaughtException", fail).off("unhandledRejection", fail);
  return finish();
}

/** Gives a way to run the module at a path, once, after those that it imports. */
function createLoader(run: Run, context: Context | undefined) {
  const modules: Record<string, SourceTextModule> = Object.create(null);
  const moduleAt = (identifier: string) => {
    modules[identifier] ??= new SourceTextModule(run.module(identifier), { identifier, context });
    return modules[identifier];
  };
  // Two loads may share an import, and Node cannot link a module twice at once.
  let linked: Promise<unknown> = NativePromise.resolve();
  return async (path: string) => {
    const module = moduleAt(path);
    const link = () => (module.status === "unlinked" ? module.link(moduleAt) : undefined);
    linked = linked.then(link, link);
    await linked;
    await module.evaluate();
    return module.namespace;
  };
}

/** Waits until Node has nothing left to do: no microtask, and no work of its own such as `crypto.subtle`'s. */
function untilIdle(): Promise<unknown> {
  return new NativePromise((resolve) => process.once("beforeExit", () => setImmediate(resolve)));
}

/** tickbook sends a line only when one is expected, so a read never takes a part of the next. */
function receive(): string {
  const chunks: Uint8Array[] = [];
  for (let isWhole = false; !isWhole; ) {
    const chunk = Buffer.allocUnsafe(1 << 16);
    const length = readSync(0, chunk);
    if (length === 0) process.exit();
    chunks[chunks.length] = chunk.subarray(0, length);
    isWhole = chunk[length - 1] === 10;
  }
  return Buffer.concat(chunks).toString();
}

function send(line: string): void {
  const bytes = Buffer.from(`${line}\n`);
  for (let sent = 0; sent < bytes.length; ) sent += writeSync(1, bytes, sent);
}

serve();
