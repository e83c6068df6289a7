// What a program gets when it imports `node:assert` or `node:assert/strict`.

import { createAssert } from "./assert.ts";
import { isObject, keysOf, kindOf } from "./console/kind.ts";
import { deepEqual } from "./equal.ts";
import type { Global, Host } from "./host.ts";

/** Undefined for any other id. */
export function nodeAssert(global: Global, host: Host, id: string): { exports: object } | undefined {
  if (!id.startsWith("node:assert")) return undefined;
  // Our messages are shorter than Node's, so Node must decide an output that shows one.
  const worded = (error: Error) => {
    const { message } = error;
    const get = () => {
      host.doubt("the wording of an assertion's message");
      return message;
    };
    Object.defineProperty(Object.assign(error, { generatedMessage: true }), "message", {
      get,
      configurable: true,
    });
  };
  const strict = createAssert(global, host, { worded });
  if (id.endsWith("/strict")) return { exports: strict };
  const loose = createAssert(global, host, { worded, loosely: [looselyEqual, looselyDeepEqual] });
  return { exports: Object.assign(loose, { strict }) };
}

function looselyEqual(a: unknown, b: unknown): boolean {
  // biome-ignore lint/suspicious/noDoubleEquals: this is the loose comparison.
  return a == b || Object.is(a, b);
}

/** Classes do not count, and neither do the types of primitives. */
function looselyDeepEqual(a: unknown, b: unknown, path: object[] = []): boolean {
  if (!isObject(a) || !isObject(b)) return !isObject(a) && !isObject(b) && looselyEqual(a, b);
  const kind = kindOf(a);
  if (kind !== kindOf(b) || (kind !== "Array" && kind !== "Object") || path.includes(a))
    return deepEqual(a, b);
  const [ours, theirs] = [a, b].map((object) => keysOf(object).filter((key) => typeof key === "string")) as [
    string[],
    string[],
  ];
  const isSame = (key: string) => theirs.includes(key) && looselyDeepEqual(a[key], b[key], [...path, a]);
  return a.length === b.length && ours.length === theirs.length && ours.every(isSame);
}
