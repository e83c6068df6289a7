// Where the standard leaves a choice, two engines can agree with each other and not with Node.
// So a watched run says when it meets such a place, or differs from an ordinary run there on purpose.

import type { Bend, Observations } from "../generated.ts";
import { isError } from "../runtime/errors.ts";
import type { Global } from "../runtime/host.ts";
import { intercept, type Method } from "../runtime/patch.ts";
import type { Run } from "../runtime/run.ts";
import type { Uses } from "../runtime/uses.ts";
import { bendMath } from "./inexact.ts";

/** What Node and browsers have beyond the language, and the embedded engines lack. */
const PLATFORM = `AbortController AbortSignal Blob BroadcastChannel CompressionStream CustomEvent DOMException
  DecompressionStream Event EventTarget File FormData Headers Intl MessageChannel MessageEvent ReadableStream Request
  Response TextDecoder TextDecoderStream TextEncoder TextEncoderStream TransformStream URL URLSearchParams WebAssembly
  WritableStream atob btoa crypto ByteLengthQueuingStrategy CountQueuingStrategy Crypto CryptoKey MessagePort
  PerformanceObserver ReadableStreamDefaultReader SubtleCrypto Temporal URLPattern CloseEvent ErrorEvent
  SharedArrayBuffer`.split(/\s+/);

const LOCALE = `localeCompare toLocaleString toLocaleDateString toLocaleTimeString toLocaleLowerCase
  toLocaleUpperCase`.split(/\s+/);

/** The methods that an embedded engine or a later Node has, and Node 24 lacks. */
const NEWER: Record<string, string[]> = {
  Map: ["getOrInsert", "getOrInsertComputed"],
  WeakMap: ["getOrInsert", "getOrInsertComputed"],
  Iterator: ["concat", "zip", "zipKeyed"],
  Math: ["sumPrecise"],
  Uint8Array: ["fromBase64", "fromHex", "toBase64", "toHex", "setFromBase64", "setFromHex"],
};

type Doubt = (reason: string) => void;
type Trap = (global: Global, doubt: Doubt, compared: () => void) => void;

/** Each trap, after the names of which a program must use one to need it. */
const TRAPS: [names: string[], trap: Trap][] = [
  [["captureStackTrace"], watchCapturedStacks],
  [LOCALE, watchLocale],
  [["sort", "toSorted"], watchSorts],
  [["toString"], watchRadix],
  [["getOwnPropertyNames", "getOwnPropertyDescriptors", "ownKeys"], watchOwnKeys],
];

/** Up to this length, a comparator is tried on every pair. */
const ALL_PAIRS = 12;

/** Sets the traps that work alike in QuickJS and in Node. Each of them adds its own watch on errors. */
export function watch(run: Run, bend: Bend, seen: Observations): void {
  const { global, uses } = run;
  const { doubt } = run.host;
  for (const { features } of run.modules) for (const reason of features?.doubts ?? []) doubt(reason);
  run.bridge.power = bendMath(global, uses, bend === "up" ? 1 : -1, () => {
    seen.bent = true;
  });
  for (const name of PLATFORM)
    if (uses(name)) watchProperty(global, name, undefined, () => doubt(`\`${name}\``));
  watchLibrary(global, uses, doubt, () => {
    seen.compared = true;
  });
}

/** Watches the parts of the library that a program uses, apart from `Math` and errors. */
export function watchLibrary(global: Global, uses: Uses, doubt: Doubt, compared: () => void): void {
  for (const [names, trap] of TRAPS) if (names.some(uses)) trap(global, doubt, compared);
  for (const type in NEWER) if (uses(type)) watchNewer(peek(global, type), NEWER[type]?.filter(uses), doubt);
}

function watchNewer(type: { prototype?: object } | undefined, names: string[] = [], doubt: Doubt): void {
  for (const owner of [type, type?.prototype])
    for (const name of names) {
      const method = owner && peek(owner, name);
      if (method) watchProperty(owner, name, method, () => doubt(`the very new \`${name}\``));
    }
}

/** An own property's value. Reading it in the usual way would spring a watch that is on it. */
function peek(owner: object, name: string) {
  return Object.getOwnPropertyDescriptor(owner, name)?.value;
}

/** An error's own stack is watched already. Anything else gains one in Node. */
function watchCapturedStacks(global: Global, doubt: Doubt): void {
  intercept(global.Error, "captureStackTrace", (_, __, [target]) => {
    if (!isError(target)) doubt("an error's stack");
  });
}

function watchRadix(global: Global, doubt: Doubt): void {
  intercept(global.Number.prototype, "toString", (native, self, args) => {
    const radix = Number(args[0] ?? 10);
    if (radix !== 10 && radix & (radix - 1) && !Number.isSafeInteger(Number(self)))
      doubt("digits in another base");
    return native.apply(self, args);
  });
}

function watchOwnKeys(global: Global, doubt: Doubt): void {
  for (const [owner, name] of [
    [global.Object, "getOwnPropertyNames"],
    [global.Object, "getOwnPropertyDescriptors"],
    [global.Reflect, "ownKeys"],
  ] as const) {
    intercept(owner, name, (native, self, args) => {
      if (typeof args[0] === "function" || args[0] === global) doubt("the properties that an engine adds");
      return native.apply(self, args);
    });
  }
}

/** Calls `read` whenever the property is read, until the program sets it. */
export function watchProperty(owner: object, name: string, value: unknown, read: () => void): void {
  Object.defineProperty(owner, name, {
    configurable: true,
    get() {
      read();
      return value;
    },
    set(value) {
      if (name === "stack") read();
      Object.defineProperty(owner, name, { value, writable: true });
    },
  });
}

/** The prototypes of these classes and of typed arrays, as far as the realm has them. */
function prototypesOf(global: Global, names: string[]): object[] {
  const typedArray = global.Int8Array && Object.getPrototypeOf(global.Int8Array);
  return [...names.map((name) => Reflect.get(global, name)), typedArray].flatMap((type) =>
    type ? [type.prototype] : [],
  );
}

function watchLocale(global: Global, doubt: Doubt): void {
  for (const prototype of prototypesOf(global, ["String", "Number", "BigInt", "Date", "Array", "Object"])) {
    for (const name of LOCALE.filter((name) => Object.hasOwn(prototype, name))) {
      intercept(prototype, name, (native, self, args) => {
        doubt("the locale");
        return native.apply(self, args);
      });
    }
  }
}

/**
 * Only a consistent comparator has one right result. Trying it on more pairs shows an inconsistent one, and
 * makes one that counts, prints or draws random numbers differ from an ordinary run.
 */
function watchSorts(global: Global, doubt: Doubt, compared: () => void): void {
  for (const prototype of prototypesOf(global, ["Array"])) {
    for (const name of ["sort", "toSorted"]) {
      intercept(prototype, name, (native, self, args) => {
        const sorted = native.apply(self, args) as ArrayLike<unknown>;
        const [compare] = args;
        if (typeof compare !== "function") return sorted;
        compared();
        if (!isConsistent(sorted, compare as Method)) doubt("the order of a sort's comparisons");
        return sorted;
      });
    }
  }
}

function isConsistent(sorted: ArrayLike<unknown>, compare: Method): boolean {
  // A sort puts `undefined` last, and never gives it to the comparator.
  let { length } = sorted;
  while (length > 0 && sorted[length - 1] === undefined) length--;
  const sign = (a: unknown, b: unknown) => Math.sign(Number(compare(a, b))) || 0;
  const reach = length <= ALL_PAIRS ? ALL_PAIRS : 2;
  for (let i = 0; i < length; i++) {
    let isBefore = false;
    for (let j = i + 1; j < length && j <= i + reach; j++) {
      const forward = sign(sorted[i], sorted[j]);
      const backward = sign(sorted[j], sorted[i]);
      if (Object.is(sorted[i], sorted[j])) continue;
      if (forward > 0 || forward !== -backward || (isBefore && forward === 0)) return false;
      isBefore = forward < 0;
    }
  }
  return true;
}
