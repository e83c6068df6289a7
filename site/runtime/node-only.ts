// An output stands under `$ node lesson.js`, so `typeof process` must be what Node says. A page has none of these,
// though, so any real use of one ends the run.

import type { Global } from "./host.ts";
import { defineHidden } from "./patch.ts";
import type { Uses } from "./uses.ts";

const OBJECTS = ["process", "navigator"];
const FUNCTIONS = ["Buffer", "WebSocket"];

export function installNodeOnly(
  global: Global,
  uses: Uses,
  isModule: boolean,
  refuse: (name: string) => undefined,
) {
  const define = (name: string, target: object, allowed?: string) => {
    if (!uses(name)) return;
    // Every operation on the proxy looks up its trap here, so none goes unnoticed.
    const traps = (_: object, trap: "get") => (owner: object, key: PropertyKey, value: unknown) =>
      allowed && key === allowed ? Reflect[trap](owner, key, value) : refuse(name);
    defineHidden(global, name, new Proxy(target, new Proxy({}, { get: traps })));
  };
  for (const name of OBJECTS) define(name, {});
  for (const name of FUNCTIONS) define(name, class {});
  if (isModule) return;
  // A file that also serves as a CommonJS module may set its exports.
  const exports = new global.Object();
  if (uses("exports")) defineHidden(global, "exports", exports);
  define("module", { exports }, "exports");
  define("require", class {});
  for (const name of ["__dirname", "__filename"].filter(uses))
    Object.defineProperty(global, name, { configurable: true, get: () => refuse(name) });
}
