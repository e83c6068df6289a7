import { isError } from "../runtime/errors.ts";
import type { Global } from "../runtime/host.ts";
import type { Frame } from "../runtime/job.ts";
import { intercept, type Method } from "../runtime/patch.ts";
import type { Run } from "../runtime/run.ts";
import { watchFrames } from "./frames.ts";
import { nudgeMath } from "./inexact.ts";

// Where the standard leaves a choice, two engines can agree with each other and not with Node.
// So the witness watches for those places and says so, or differs from boa there on purpose.

/** What Node and browsers have beyond the language, and the embedded engines lack. */
const PLATFORM = `AbortController AbortSignal Blob BroadcastChannel CompressionStream CustomEvent DOMException
  DecompressionStream Event EventTarget File FormData Headers Intl MessageChannel MessageEvent ReadableStream Request
  Response TextDecoder TextDecoderStream TextEncoder TextEncoderStream TransformStream URL URLSearchParams WebAssembly
  WritableStream atob btoa crypto ByteLengthQueuingStrategy CountQueuingStrategy Crypto CryptoKey MessagePort
  PerformanceObserver ReadableStreamDefaultReader SubtleCrypto`.split(/\s+/);

const LOCALE = `localeCompare toLocaleString toLocaleDateString toLocaleTimeString toLocaleLowerCase
  toLocaleUpperCase`.split(/\s+/);

type Doubt = (reason: string) => void;
type Trap = (global: Global, doubt: Doubt, source: string) => void;

/** A trap that springs at once if the source matches. */
const ifMatching =
  (pattern: RegExp, reason: string): Trap =>
  (_, doubt, source) => {
    if (pattern.test(source)) doubt(reason);
  };

/** Each trap, after the words of which a program must have one to need it. Most have none, and a word is quick to find. */
const TRAPS: [words: string[], trap: Trap][] = [
  // Changes that Node's console shows, or sees through, and that leave no trace for ours.
  [
    ["roto", "stackTraceLimit"],
    ifMatching(
      /stackTraceLimit|setPrototypeOf\(\w+, *null|__proto__ *= *null/,
      "what only Node's console can see",
    ),
  ],
  // Properties that Node has and the standard never did.
  [
    ["RegExp", "caller", ".arguments"],
    ifMatching(
      /RegExp(?:\[|\.(?:\$|input|last|left|right))|\.(?:caller|arguments)\b/,
      "a legacy property of `RegExp` or of functions",
    ),
  ],
  // Where the runtime's stand-ins, or the embedded engines' built-ins, are not quite Node's.
  [["transfer"], ifMatching(/structuredClone/, "a transfer by `structuredClone`")],
  [["revocable"], ifMatching(/Proxy/, "a revoked proxy")],
  [["unscopables"], ifMatching(/Symbol/, "the properties that an engine adds")],
  [
    [".log =", ".log=", ".warn =", ".warn="],
    ifMatching(/console\.(?:assert|count|group|table)/, "a console whose methods are replaced"),
  ],
  [["captureStackTrace"], watchCapturedStacks],
  [["ocale"], watchLocale],
  [["sort", "toSorted"], watchSorts],
  [["toString"], watchRadix],
  [["getOwnProperty", "ownKeys"], watchOwnKeys],
];
const WORDS = TRAPS.flatMap(([words, trap]) => words.map((word) => ({ word, trap })));

/** Up to this length, a comparator is tried on every pair. */
const ALL_PAIRS = 12;

/** Sets the witness's traps. `nudge` is the direction in which it bends approximate results, or 0. */
export function watch(run: Run, nudge: number, noticeInexact: () => void): void {
  const { global, source } = run;
  watchErrors(run);
  run.bridge.power = nudgeMath(global, nudge ? source : "", nudge, noticeInexact);
  if (nudge === 0) return;
  for (const name of PLATFORM) if (source.includes(name)) watchGlobal(global, name, run.host.doubt);
  watchLibrary(global, source, run.host.doubt);
}

/** Watches the parts of the library that `source` names, apart from `Math` and errors. */
export function watchLibrary(global: Global, source: string, doubt: Doubt): void {
  let last: Trap | undefined;
  for (const { word, trap } of WORDS) {
    if (trap === last || !source.includes(word)) continue;
    trap(global, doubt, source);
    last = trap;
  }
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

/** Finds the line of whatever is thrown, and notices when the program reads what an engine wrote about it. */
function watchErrors(run: Run): void {
  const isEngineWorded = run.watchAuthorship();
  const { doubt } = run.host;
  // The program's line may lie under many of the console's.
  run.global.Error.stackTraceLimit = 50;
  const madeAt = watchFrames(run.global, (error) => {
    watchProperty(error, "stack", "", () => doubt("an error's stack"));
    if (isEngineWorded(error))
      watchProperty(error, "message", error.message, () => doubt("an error's wording"));
    return "";
  });
  // Only errors know where they were made, so `throw` statements with anything else report here.
  let lastThrow: Frame[] = [];
  run.bridge.thrown = (value: unknown) => {
    lastThrow = madeAt(new run.global.Error());
    return value;
  };
  run.locate = (thrown) => (madeAt(thrown).length > 0 ? madeAt(thrown) : lastThrow);
}

function watchGlobal(global: Global, name: string, doubt: Doubt): void {
  watchProperty(global, name, undefined, () => doubt(`\`${name}\``));
}

/** Calls `read` whenever the property is read, until the program sets it. */
function watchProperty(owner: object, name: string, value: unknown, read: () => void): void {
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

function watchLocale(global: Global, doubt: Doubt): void {
  const typedArray = Object.getPrototypeOf(global.Int8Array);
  for (const { prototype } of [
    global.String,
    global.Number,
    global.BigInt,
    global.Date,
    global.Array,
    typedArray,
    global.Object,
  ]) {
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
 * makes one that counts, prints or draws random numbers differ from boa.
 */
function watchSorts(global: Global, doubt: Doubt): void {
  // A bare realm has no typed arrays.
  const typedArray = global.Int8Array ? [Object.getPrototypeOf(global.Int8Array)] : [];
  for (const { prototype } of [global.Array, ...typedArray]) {
    for (const name of ["sort", "toSorted"]) {
      intercept(prototype, name, (native, self, args) => {
        const sorted = native.apply(self, args) as ArrayLike<unknown>;
        const [compare] = args;
        if (typeof compare === "function" && !isConsistent(sorted, compare as Method)) {
          doubt("the order of a sort's comparisons");
        }
        return sorted;
      });
    }
  }
}

function isConsistent(sorted: ArrayLike<unknown>, compare: Method): boolean {
  const items = Array.from(sorted).filter((item) => item !== undefined);
  const sign = (a: unknown, b: unknown) => Math.sign(Number(compare(a, b))) || 0;
  const reach = items.length <= ALL_PAIRS ? ALL_PAIRS : 2;
  for (let i = 0; i < items.length; i++) {
    let ahead = false;
    for (let j = i + 1; j < items.length && j <= i + reach; j++) {
      const forward = sign(items[i], items[j]);
      const backward = sign(items[j], items[i]);
      if (Object.is(items[i], items[j])) continue;
      if (forward > 0 || forward !== -backward || (ahead && forward === 0)) return false;
      ahead = forward < 0;
    }
  }
  return true;
}
