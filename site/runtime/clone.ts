/** `structuredClone`, for engines that lack it. */

import {
  type Bag,
  builtIn,
  describe,
  isBoxed,
  isRealError,
  type Kind,
  kindOf,
  typedName,
} from "./console/kind.ts";
import { type Global, type Host, shielded } from "./host.ts";

const ERRORS = ["EvalError", "RangeError", "ReferenceError", "SyntaxError", "TypeError", "URIError"];
/** The tags of built-in objects that look plain but hold state that cannot be copied. */
const OPAQUE = /Generator$|Iterator$|^(WeakRef|FinalizationRegistry|Module)$/;

/** A deep copy made of the program's own built-ins. It needs the host to see proxies and to doubt. */
export function clone(global: Global, value: unknown, host: Host): unknown {
  return shielded(host, () => deepCopy(global, value, host));
}

function deepCopy(global: Global, value: unknown, host: Host): unknown {
  const copies = new Map<unknown, unknown>();

  function copy(value: unknown): unknown {
    if (typeof value === "symbol" || typeof value === "function") refuse(global, String(value));
    if (typeof value !== "object" || value === null) return value;
    if (copies.has(value)) return copies.get(value);
    const source = value as Bag;
    if (host.proxyTarget?.(source)) refuseObject("Object");
    const kind = kindOf(source);
    const result = blank(source, kind) as Bag;
    copies.set(source, result);
    if (kind === "Map" || kind === "Set") {
      for (const entry of Array.from(builtIn<Iterable<unknown[]>>(kind, "entries", source))) {
        if (kind === "Set") builtIn(kind, "add", result, copy(entry[0]));
        else Map.prototype.set.call(result, copy(entry[0]), copy(entry[1]));
      }
    } else if (kind === "Error" && isRealError(source)) {
      const cause = describe(source, "cause");
      if (cause) define(result, "cause", copy(cause.value), false);
    } else if (kind === "Object" || kind === "Array" || kind === "Error") {
      for (const key of Object.keys(source)) define(result, key, copy(source[key]), true);
    }
    return result;
  }

  /** A copy of what an object holds in its internal slots, without the values that it contains. */
  function blank(source: Bag, kind: Kind): object {
    const tag = source[Symbol.toStringTag];
    if (kind === "Object" && !OPAQUE.test(String(tag))) return new global.Object();
    if (kind === "Array") return new global.Array(source.length);
    if (kind === "Map" || kind === "Set") return new global[kind as "Set"]();
    if (kind === "Date") return new global.Date(builtIn<number>(kind, "getTime", source));
    if (kind === "RegExp") return new global.RegExp(source as unknown as RegExp);
    if (isBoxed(kind) && kind !== "Symbol") return global.Object(builtIn(kind, "valueOf", source));
    if (kind === "Error") {
      if (!isRealError(source)) return new global.Object();
      const name = ERRORS.find((name) => name === source.name) ?? "Error";
      // Node's copy keeps the stack, and so still prints under the name that it lost.
      if (name !== source.name) host.doubt("a copy of an error with a name of its own");
      return new global[name as "Error"](describe(source, "message")?.value);
    }
    if (kind === "ArrayBuffer")
      return new global.Uint8Array(new Uint8Array(source as unknown as ArrayBuffer)).buffer;
    if (kind === "TypedArray" || kind === "DataView") {
      const View = global[(typedName(source) ?? kind) as "Uint8Array"];
      const size = kind === "DataView" ? source.byteLength : source.length;
      return new View(copy(source.buffer) as ArrayBuffer, source.byteOffset as number, size as number);
    }
    return refuseObject(tag ?? kind);
  }

  function refuseObject(name: unknown): never {
    host.doubt("the wording of an error from structuredClone");
    return refuse(global, `#<${name}>`);
  }

  return copy(value);
}

/** Not an assignment, which a key such as `__proto__` would turn into something else. */
function define(object: object, key: string, value: unknown, enumerable: boolean): void {
  // With no prototype, it cannot inherit a `get` that the program added to `Object.prototype`.
  const descriptor = { __proto__: null, value, enumerable, writable: true, configurable: true };
  Object.defineProperty(object, key, descriptor);
}

function refuse(global: Global, what: string): never {
  class DOMException extends global.Error {}
  define(DOMException.prototype, "name", "DataCloneError", false);
  define(DOMException.prototype, "code", 25, false);
  throw new DOMException(`${what} could not be cloned.`);
}
