// Runs actions, tests and prose values. They live in the keeper and look each name up in the page as it is now, so
// they go on after a reload.

import type { Module } from "../../generated.ts";
import type { Global } from "../../runtime/host.ts";
import type { Body } from "../../runtime/probes.ts";

/** Gives the value of a name in the page, and throws if there is none. */
export type Peek = (code: string) => unknown;

/** Makes a function of a probe's code. It takes `tools` from its argument, and has `own` too. */
export function compileProbe(
  { code, path }: Module,
  tools: string,
  own: object,
  current: () => { page: Global; peek: Peek },
): Body {
  const scope = new Proxy(own, {
    has: (own, name) => name in own || (name !== "undefined" && isDeclared(current().peek, String(name))),
    get(own, name) {
      if (name in own || typeof name === "symbol") return Reflect.get(own, name);
      const { page, peek } = current();
      const value = peek(name);
      // A call through `with` would give such a function the scope as its `this`.
      const isMethod =
        typeof value === "function" && !value.prototype && name in self && value === Reflect.get(page, name);
      return isMethod ? value.bind(page) : value;
    },
    set(_, name, value) {
      (current().peek(`(__value) => { ${String(name)} = __value }`) as (value: unknown) => void)(value);
      return true;
    },
  });
  const body = `function ({${tools}}) { return (async () => {"use strict";${code}\n})() }`;
  // biome-ignore lint/security/noGlobalEval: running the lesson's code is the job.
  return globalThis.eval(`(function () { with (arguments[0]) return ${body} })\n//# sourceURL=${path}`)(
    scope,
  );
}

function isDeclared(peek: Peek, name: string): boolean {
  try {
    peek(name);
    return true;
  } catch {
    return false;
  }
}
