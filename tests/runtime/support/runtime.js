// Loads parts of the runtime, and stands in for the engine around them.

import { Console } from "node:console";
import { fileURLToPath } from "node:url";
import { inspect, types } from "node:util";
import { createContext, runInContext } from "node:vm";
import { buildSync } from "esbuild";

const FRAMES =
  /\n +(at .*?(:\d+:\d+\)?|\(<anonymous>\))|\.\.\. \d+ lines matching cause stack trace \.\.\.)/g;

/** The exports of a file under site/runtime. */
export function load(file) {
  const entry = fileURLToPath(new URL(`../../../site/runtime/${file}`, import.meta.url));
  const options = { bundle: true, write: false, format: "esm", target: "es2022" };
  const [bundle] = buildSync({ entryPoints: [entry], ...options }).outputFiles;
  return import(`data:text/javascript;base64,${Buffer.from(bundle.contents).toString("base64")}`);
}

/** A fresh realm, with a host that records what is written and doubted. */
export function newRealm() {
  const context = createContext();
  const run = (source) => runInContext(source, context);
  const global = run("globalThis");
  const promises = new WeakMap();
  const targets = new WeakMap();
  // No script can look inside a promise or a proxy, so tests make theirs with these.
  global.settled = (state, value) => {
    const made = state === "fulfilled" ? global.Promise.resolve(value) : global.Promise.reject(value);
    made.catch(() => {});
    promises.set(made, [state, value]);
    return untracked(made);
  };
  global.pending = (start) => untracked(new global.Promise(start));
  global.proxy = (target, traps = {}) => {
    const proxy = new Proxy(target, traps);
    targets.set(proxy, target);
    return proxy;
  };
  const host = {
    written: "",
    doubts: [],
    write: (text) => {
      host.written += text;
    },
    doubt: (reason) => host.doubts.push(reason),
    promise: (value) => (types.isPromise(value) ? (promises.get(value) ?? ["pending"]) : undefined),
    proxyTarget: (value) => targets.get(value),
  };
  return { global, host, run };
}

/** Hides the symbols that the test runner puts on every promise. */
function untracked(promise) {
  for (const key of Object.getOwnPropertySymbols(promise))
    Object.defineProperty(promise, key, { enumerable: false });
  return promise;
}

/** What a function prints with Node's own console, without the frames of stacks. */
export function printedByNode(print) {
  let text = "";
  const stdout = {
    write: (chunk) => {
      text += chunk;
    },
  };
  print(new Console({ stdout, ignoreErrors: false, colorMode: false }));
  return text.replace(FRAMES, "");
}

/** All that can be seen of a value, as Node prints it. */
export function everything(value) {
  const options = { depth: null, maxArrayLength: null, breakLength: Infinity, customInspect: false };
  return inspect(value, options).replace(FRAMES, "");
}
