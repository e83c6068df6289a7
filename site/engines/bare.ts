// The witness's realm for batches. It has only `console.log`, `alert` and the core of the library, and is frozen, so no script
// can leave anything in it for the next. One that changes a built-in then differs from boa, and is run on its own.

import type { Module } from "../generated.ts";
import { format } from "../runtime/console/format.ts";
import { createAlert } from "../runtime/dialogs.ts";
import type { Global, Host } from "../runtime/host.ts";
import { createLedger, withoutReports } from "../runtime/ledger.ts";
import { asScript, BRIDGE, link } from "../runtime/link.ts";
import { intercept } from "../runtime/patch.ts";
import { createRecorder, type Engine, toJson } from "./engine.ts";
import { bendMath } from "./inexact.ts";
import { watchLibrary } from "./watch.ts";

/** Values that lead to the built-ins which have no name. */
const HIDDEN = `[[].keys(), new Map().keys(), new Set().keys(), ""[Symbol.iterator](), "".matchAll(/a/g),
  [].keys().drop(0), Iterator.from({ next() {} }), function* () {}]`;

/** A script has no output here if it looks for what is not there, makes an error or springs a trap. */
export function startBare(global: Global, engine: Engine) {
  let recorder = createRecorder(engine, 0);
  let isPlain = true;
  const doubt = () => {
    isPlain = false;
  };
  const write = (text: string) => {
    ledger.wrote(text);
    recorder.write(text);
  };
  const host: Host = { ...engine, write, doubt };
  const ledger = createLedger(global, host);
  const log = (...args: unknown[]) => host.write(`${format(args, host)}\n`);
  // Every operation on this proxy is reported, so any use of a missing global is noticed.
  const missing = new Proxy({}, new Proxy({}, { get: doubt }));
  const bridge = { ...ledger.bridge, power: bendMath(global, () => true, 0, doubt) };
  Object.assign(global, { console: { log }, alert: createAlert(log), [BRIDGE]: bridge });
  intercept(global.Function.prototype, "toString", (native, self) =>
    withoutReports(native.call(self) as string),
  );
  global.Error.prepareStackTrace = doubt;
  // Their setters would still work on a frozen object.
  Reflect.deleteProperty(global.Error, "prepareStackTrace");
  Reflect.deleteProperty(global.Error, "stackTraceLimit");
  watchLibrary(
    global,
    () => true,
    doubt,
    () => {},
  );
  const builtIns = reachedFrom([global, global.eval(HIDDEN)]);
  for (const owner of [global, global.console]) Object.setPrototypeOf(owner, missing);
  builtIns.forEach(Object.freeze);
  return {
    /** Gives the script as boa runs it, and as the witness does. */
    start(module: Module, megabytes: number): [string, string] {
      [recorder, isPlain] = [createRecorder(engine, megabytes), true];
      ledger.take(0);
      const script = asScript(link(module, String));
      const operators = module.features?.rewrites.operators ?? [];
      return [script, operators.length > 0 ? asScript(link(module, String, operators)) : script];
    },
    finish: () => (isPlain ? [recorder.take(), toJson(ledger.take(0))] : undefined),
  };
}

/** The objects that a script could get from these, apart from the runtime's own built-ins. */
function reachedFrom(roots: object[]): Set<object> {
  const found = new Set(roots);
  const add = (value: unknown) => {
    if (Object(value) === value && value !== Object.prototype && value !== Function.prototype)
      found.add(value as object);
  };
  for (const object of found) {
    add(Object.getPrototypeOf(object));
    for (const key of Reflect.ownKeys(object)) add(Reflect.getOwnPropertyDescriptor(object, key)?.value);
  }
  return found;
}
