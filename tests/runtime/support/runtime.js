// Loads parts of the runtime, and stands in for the engine around them.

import { Console } from "node:console";
import { fileURLToPath } from "node:url";
import { inspect, types } from "node:util";
import { createContext, runInContext } from "node:vm";
import { buildSync } from "esbuild";

const FRAMES =
  /\n +(at .*?(:\d+:\d+\)?|\(<anonymous>\))|\.\.\. \d+ lines matching cause stack trace \.\.\.)/g;

const RUNTIME = fileURLToPath(new URL("../../../site/runtime/", import.meta.url));
/** What the page's worker has beyond the language. Node's stand in for a browser's. */
const WEB =
  `AbortController AbortSignal Blob DOMException Event EventTarget File Headers TextDecoder TextEncoder URL
  URLSearchParams`.split(/\s+/);

function build(contents, options) {
  const stdin = { contents, resolveDir: RUNTIME };
  return buildSync({ stdin, bundle: true, write: false, target: "es2022", ...options }).outputFiles[0].text;
}

/** A script that declares `runtime`, with the exports of a module that imports from site/runtime. */
export function script(contents) {
  return build(contents, { format: "iife", globalName: "runtime" });
}

/** A URL from which a file under site/runtime can be imported. */
export function bundle(file) {
  const text = build(`export * from "./${file}"`, { format: "esm" });
  return `data:text/javascript;base64,${Buffer.from(text).toString("base64")}`;
}

/** The exports of a file under site/runtime. */
export function load(file) {
  return import(bundle(file));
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

/** A realm with the web's classes. Its `printed` gives what a function prints with our console. */
export async function newBrowser() {
  const { global, host, run } = newRealm();
  for (const name of WEB) global[name] = globalThis[name];
  const { createConsole } = await load("console/index.ts");
  (await load("console/web.ts")).installWebPrinter(global, host);
  const prototypes = [
    ...WEB.map((name) => global[name].prototype),
    Object.getPrototypeOf(new URLSearchParams().keys()),
  ];
  const hooks = prototypes
    .map((owner) => [owner, Object.getOwnPropertyDescriptor(owner, inspect.custom)])
    .filter(([, hook]) => hook);
  const printed = (print) => {
    // Node's classes can print themselves, and our console would let them. A browser's cannot.
    for (const [owner] of hooks) Object.defineProperty(owner, inspect.custom, { value: undefined });
    host.written = "";
    try {
      print(createConsole(global, host, () => 0));
    } finally {
      for (const [owner, hook] of hooks) Object.defineProperty(owner, inspect.custom, hook);
    }
    return host.written;
  };
  return { global, host, run, printed };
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
