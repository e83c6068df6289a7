/** Deep equality, as Node 24's `assert.deepStrictEqual` judges it. */

import {
  type Bag,
  builtIn,
  hasOwn,
  isBoxed,
  isListed,
  isObject,
  type Kind,
  keysOf,
  kindOf,
  prototypeOf,
} from "./console/kind.ts";

/** The objects that are being compared, from both sides. */
type Path = object[];

/** Whether two values have the same type, class, contents and enumerable properties. */
export function deepEqual(a: unknown, b: unknown, path: Path = []): boolean {
  if (Object.is(a, b)) return true;
  if (!isObject(a) || !isObject(b) || !sameClass(a, b)) return false;
  const kind = kindOf(a);
  if (kind !== kindOf(b) || a[Symbol.toStringTag] !== b[Symbol.toStringTag]) return false;
  // Two cycles are equal if they close at the same step.
  if (path.includes(a)) return path.includes(b);
  if (path.includes(b)) return false;
  const keys = keysOf(a);
  path.push(a, b);
  const equal =
    keys.length === keysOf(b).length &&
    sameContents(a, b, kind, path) &&
    keys.every((key) => isListed(b, key) && deepEqual(a[key], b[key], path));
  path.splice(-2);
  return equal;
}

/** An inherited constructor decides, so `Object.create({})` is a plain object. Without one, the prototype does. */
function sameClass(a: Bag, b: Bag): boolean {
  const inherited = a.constructor !== undefined && !hasOwn(a, "constructor");
  if (!inherited) return prototypeOf(a) === prototypeOf(b);
  return a.constructor === b.constructor || areTwins(a.constructor, b.constructor);
}

/** Whether both are one built-in class. A web program's tests have their own `Array`, and the page has another. */
function areTwins(a: unknown, b: unknown): boolean {
  const textOf = (maker: unknown) =>
    typeof maker === "function" ? Function.prototype.toString.call(maker) : "";
  return /^function \w+\(\) {\s*\[native code]/.test(textOf(a)) && textOf(a) === textOf(b);
}

/** Compares what is not among the enumerable properties. */
function sameContents(a: Bag, b: Bag, kind: Kind, path: Path): boolean {
  const same = (...keys: string[]) => keys.every((key) => deepEqual(a[key], b[key], path));
  if (kind === "Array") return a.length === b.length;
  if (kind === "RegExp") return same("source", "flags", "lastIndex");
  if (kind === "Error")
    return hasOwn(a, "cause") === hasOwn(b, "cause") && same("name", "message", "cause", "errors");
  if (kind === "Map" || kind === "Set") return sameMembers(a, b, kind, path);
  if (kind === "Date") return Object.is(builtIn(kind, "getTime", a), builtIn(kind, "getTime", b));
  if (isBoxed(kind)) return Object.is(builtIn(kind, "valueOf", a), builtIn(kind, "valueOf", b));
  if (kind === "ArrayBuffer" || kind === "DataView") return bytesOf(a).join() === bytesOf(b).join();
  const tag = a[Symbol.toStringTag];
  if (tag === "URL" || tag === "URLSearchParams") return String(a) === String(b);
  if (tag === "Headers") return deepEqual(Array.from(a as never), Array.from(b as never));
  // What these hold cannot be read, so each equals only itself.
  return kind !== "WeakMap" && kind !== "WeakSet" && kind !== "Promise";
}

function bytesOf(value: object): Uint8Array {
  if (!ArrayBuffer.isView(value)) return new Uint8Array(value as ArrayBuffer);
  return new Uint8Array(value.buffer, value.byteOffset, value.byteLength);
}

/** Pairs off the entries of two collections in any order. Only object keys need a search. */
function sameMembers(a: Bag, b: Bag, kind: "Map" | "Set", path: Path): boolean {
  const entries = (collection: Bag) => Array.from(builtIn<Iterable<unknown[]>>(kind, "entries", collection));
  const ours = entries(a);
  const theirs = entries(b);
  const unpaired = theirs.filter((entry) => isObject(entry[0]));
  const paired = ([key, value]: unknown[]) => {
    if (!isObject(key)) {
      return (
        builtIn(kind, "has", b, key) &&
        (kind === "Set" || deepEqual(value, builtIn(kind, "get", b, key), path))
      );
    }
    const index = unpaired.findIndex(
      (entry) => deepEqual(key, entry[0], path) && (kind === "Set" || deepEqual(value, entry[1], path)),
    );
    return index >= 0 && unpaired.splice(index, 1);
  };
  return ours.length === theirs.length && ours.every(paired);
}
