// Runs a job as an embedded engine would, only faster: in a fresh realm that has the language and our runtime.

import { constants, createContext, runInContext, Script } from "node:vm";
import type { Bend, Job, Observations } from "../../generated.ts";
import { isError } from "../../runtime/errors.ts";
import type { Global } from "../../runtime/host.ts";
import { BRIDGE } from "../../runtime/link.ts";
import { scriptOf } from "../../runtime/packages.ts";
import { intercept, type Method } from "../../runtime/patch.ts";
import type { Run } from "../../runtime/run.ts";
import { type Engine, startInRealm } from "../engine.ts";
import { watch, watchProperty } from "../watch.ts";

/** What the embedded engines have and some Nodes lack. A program may test for one without making an error. */
const RECENT =
  `Array.fromAsync ArrayBuffer.prototype.transfer AsyncDisposableStack DisposableStack Error.isError
  Float16Array Iterator JSON.rawJSON Map.groupBy Map.prototype.getOrInsert Map.prototype.getOrInsertComputed
  Math.f16round Math.sumPrecise Object.groupBy Promise.try Promise.withResolvers RegExp.escape
  Set.prototype.difference Set.prototype.intersection Set.prototype.isDisjointFrom Set.prototype.isSubsetOf
  Set.prototype.isSupersetOf Set.prototype.symmetricDifference Set.prototype.union SuppressedError Symbol.asyncDispose
  Symbol.dispose Uint8Array.fromBase64 Uint8Array.fromHex Uint8Array.prototype.toBase64 Uint8Array.prototype.toHex`
    .split(/\s+/)
    .map((path) => path.split("."));

/** The units of packages, which V8 then compiles once for all realms. */
const scripts = new Map<string, Script>();

export function startRealm(engine: Engine, job: Job, bend: Bend | null) {
  // Without this constant, which Node has from 20.18 on, each use of a global is slow.
  const context = createContext(Reflect.get(constants, "DONT_CONTEXTIFY"));
  const global: Global = runInContext("globalThis", context);
  const giveUp = () => {
    seen.unwatchable = true;
  };
  // Node gives no script a way to look into a promise at once.
  const promise = () => {
    giveUp();
    return ["pending"] as ["pending"];
  };
  const started = startInRealm(global, { ...engine, promise }, job);
  const { run, seen } = started;
  for (const path of RECENT) {
    const name = path.at(-1) as string;
    const owner: object = path.slice(0, -1).reduce((owner, key) => Reflect.get(owner, key), global);
    // A package that looks for one as it loads is made to do without.
    if (run.uses(name) && !(name in owner))
      watchProperty(owner, name, undefined, () => run.isLoadingPackage || giveUp());
  }
  const { source } = run;
  run.source = (id) => {
    const key = `${id} ${job.artifact.packages.map(({ digest }) => digest)}`;
    const code = scripts.has(key) ? "" : source(id);
    if (typeof code !== "string") return code;
    if (code) scripts.set(key, new Script(scriptOf(code)));
    return { factory: scripts.get(key)?.runInContext(context) };
  };
  if (bend) {
    watch(run, bend, seen);
    watchErrors(run, seen);
  }
  return { ...started, context };
}

/**
 * V8 does not say when it makes an error, so a read of its wording cannot be noticed. Any error of the engine's
 * that the program gets hold of leaves the run to the embedded engines instead. So does a look at rewritten code.
 */
function watchErrors(run: Run, seen: Observations): void {
  const { global, uses } = run;
  const isEngineWorded = run.watchAuthorship();
  const caught = (thrown: unknown) => {
    seen.unwatchable ||= isError(thrown) && isEngineWorded(thrown);
    return thrown;
  };
  run.rewrites = ({ rewrites }) => rewrites.operators.concat(rewrites.catches);
  Object.assign(run.bridge, { caught, thrown: (value: unknown) => value });
  run.locate = (thrown) => {
    caught(thrown);
    return [];
  };
  global.Error.prepareStackTrace = () => {
    seen.unwatchable = true;
  };
  intercept(global.Function.prototype, "toString", (native, self) => {
    const source = native.call(self) as string;
    seen.unwatchable ||= source.includes(BRIDGE);
    return source;
  });
  if (!["then", "catch", "allSettled", "any"].some(uses)) return;
  intercept(global.Promise.prototype, "then", (native, self, [fulfilled, rejected]) => {
    const watched = (thrown: unknown) => (rejected as Method)(caught(thrown));
    return native.call(self, fulfilled, typeof rejected === "function" ? watched : rejected);
  });
}
