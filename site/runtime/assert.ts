/** `node:assert/strict`, with Node's verdicts and messages short enough for a learner. */

import { adopt, inspect } from "./console/index.ts";
import { type Bag, isObject, kindOf } from "./console/kind.ts";
import { DEFAULTS } from "./console/view.ts";
import { deepEqual } from "./equal.ts";
import { type Global, type Host, shielded } from "./host.ts";

/** How a call or a promise ended: with what it threw, or undefined if it threw nothing. */
type Outcome = { error: unknown } | undefined;

/** The length past which two values are too much to compare by eye. */
const LONG = 120;
const ON_ONE_LINE = { ...DEFAULTS, depth: 6, compact: 7, breakLength: Infinity };

// These are used outside the shield: around the program's callbacks, and where a failure is thrown, since the shield's
// frames would push the test's line out of the stack.
const { apply } = Reflect;
const { assign } = Object;
const { isPrototypeOf: isAncestorOf } = Object.prototype;
const toText = String;

type Same = (a: unknown, b: unknown) => boolean;

interface Options {
  /** Is told of each error whose message is ours. */
  worded?(error: Error): void;
  /** Is told of each failed comparison whose message is the caller's, with what ours would have been. */
  overruled?(error: Error, ours: string): void;
  /** What `equal` and `deepEqual` compare by, if not strictly. */
  loosely?: [Same, Same];
}

/** A value as messages show it. */
export function onOneLine(value: unknown, host: Host): string {
  return shielded(host, () => inspect(value, host, ON_ONE_LINE).replace(/\n */g, " "));
}

/** The `assert` function for one program. */
export function createAssert(global: Global, host: Host, options: Options = {}) {
  return shielded(host, () => buildAssert(global, host, options));
}

function buildAssert(global: Global, host: Host, { worded, overruled, loosely }: Options) {
  class AssertionError extends global.Error {
    override name = "AssertionError";
    code = "ERR_ASSERTION";
    // Not the default constructor: in older engines that one calls the iterator of arrays.
    constructor(message: string, details?: object) {
      super(message);
      assign(this, details);
    }
  }
  const NativePromise = global.Promise;
  const show = (value: unknown) => onOneLine(value, host);
  const isRegExp = (value: unknown): value is RegExp =>
    isObject(value) && shielded(host, () => kindOf(value)) === "RegExp";
  const matches = (pattern: RegExp, value: unknown) => shielded(host, () => pattern.test(String(value)));

  /** Throws the caller's message if there is one, else ours. */
  function fail(message: unknown, ours: string, details?: object): never {
    if (message instanceof global.Error) throw message;
    const error = new AssertionError(toText(message ?? ours), details);
    if (message === undefined) worded?.(error);
    else if (details && "operator" in details) overruled?.(error, ours);
    throw error;
  }

  function need(holds: boolean, what: string): void {
    if (!holds) throw new global.TypeError(`assert needs ${what}`);
  }

  function comparison(operator: string, same: Same, wanted: boolean) {
    return (...args: unknown[]) => {
      need(args.length > 1, "two values to compare");
      const { 0: actual, 1: expected, 2: message } = args;
      if (same(actual, expected) === wanted) return;
      const ours = wanted
        ? shielded(host, () => difference(actual, expected))
        : `expected anything but ${show(expected)}`;
      fail(message, ours, { actual, expected, operator });
    };
  }

  /** Shows both values, or if they are long, the first place where they differ. */
  function difference(actual: unknown, expected: unknown, path: string[] = []): string {
    const wanted = show(expected) + (path.length ? ` at ${path.join("")}` : "");
    const got = show(actual);
    if (
      wanted.length + got.length > LONG &&
      path.length < ON_ONE_LINE.depth &&
      isObject(actual) &&
      isObject(expected)
    ) {
      const key = Object.keys({ ...expected, ...actual }).find(
        (key) => !deepEqual(actual[key], expected[key]),
      );
      if (key)
        return difference(actual[key], expected[key], [...path, /^\d+$/.test(key) ? `[${key}]` : `.${key}`]);
    }
    if (show(expected) !== got) return `expected ${wanted}, got ${got}`;
    if (deepEqual(actual, expected)) return `expected the very same object, got a copy of ${got}`;
    return `expected ${wanted}, got a different value that prints the same`;
  }

  function matching(wanted: boolean) {
    return (text: unknown, pattern: unknown, message?: unknown) => {
      need(isRegExp(pattern), "a regular expression to match");
      if (typeof text === "string" && matches(pattern as RegExp, text) === wanted) return;
      fail(
        message,
        `expected a string that ${wanted ? "matches" : "does not match"} ${show(pattern)}, got ${show(text)}`,
      );
    };
  }

  /** Whether an error is of a class, passes a check, matches a pattern or has an object's properties. */
  function fits(error: unknown, expected: unknown): boolean {
    if (isRegExp(expected)) return matches(expected, error);
    if (typeof expected === "function") {
      if (expected.prototype && error instanceof expected) return true;
      return !apply(isAncestorOf, global.Error, [expected]) && apply(expected, {}, [error]) === true;
    }
    return isObject(error) && shielded(host, () => hasProperties(error, expected as Bag));
  }

  function hasProperties(error: Bag, wanted: Bag): boolean {
    const keys = Object.keys(wanted).concat(kindOf(wanted) === "Error" ? ["name", "message"] : []);
    need(keys.length > 0, "at least one property to compare");
    const fitsAt = (key: string, actual: unknown, value: unknown) =>
      (typeof actual === "string" && isRegExp(value) && value.test(actual)) ||
      (key in error && deepEqual(actual, value));
    return keys.every((key) => fitsAt(key, error[key], wanted[key]));
  }

  function expectError(outcome: Outcome, expected: unknown, message: unknown): void {
    if (typeof expected === "string") {
      const text = outcome && (isObject(outcome.error) ? outcome.error.message : outcome.error);
      need(
        message === undefined && text !== expected,
        "a class or a pattern for the error: a string is the message",
      );
      expectError(outcome, undefined, expected);
      return;
    }
    need(
      expected == null || isObject(expected) || typeof expected === "function",
      "a class, a pattern or an object for the error",
    );
    if (!outcome) fail(message, "expected an error, but there was none");
    if (expected == null || fits(outcome.error, expected)) return;
    const wanted = (typeof expected === "function" && expected.prototype && expected.name) || show(expected);
    fail(message, `expected an error like ${wanted}, got ${show(outcome.error)}`);
  }

  function expectNoError(outcome: Outcome, expected: unknown, message: unknown): void {
    if (!outcome) return;
    if (expected && typeof expected !== "string") {
      need(typeof expected === "function" || isRegExp(expected), "a class or a pattern for the error");
      if (!fits(outcome.error, expected)) throw outcome.error;
    }
    fail(typeof expected === "string" ? expected : message, `expected no error, got ${show(outcome.error)}`);
  }

  function calling(judge: typeof expectError) {
    return (action: unknown, expected?: unknown, message?: unknown) => {
      need(typeof action === "function", "a function to call");
      let outcome: Outcome;
      try {
        (action as () => void)();
      } catch (error) {
        outcome = { error };
      }
      judge(outcome, expected, message);
    };
  }

  function awaiting(judge: typeof expectError) {
    return (action: unknown, expected?: unknown, message?: unknown) =>
      new NativePromise<void>((resolve, reject) => {
        const promise = typeof action === "function" ? action() : action;
        need(typeof promise?.then === "function" && typeof promise.catch === "function", "a promise");
        shielded(host, () =>
          NativePromise.resolve(promise)
            .then(
              () => judge(undefined, expected, message),
              (error) => judge({ error }, expected, message),
            )
            .then(resolve, reject),
        );
      });
  }

  function ok(value?: unknown, message?: unknown): void {
    if (!value) fail(message, `expected a true value, got ${show(value)}`, { actual: value, expected: true });
  }

  const equal = comparison("strictEqual", Object.is, true);
  const notEqual = comparison("notStrictEqual", Object.is, false);
  const alike = (a: unknown, b: unknown) => shielded(host, () => deepEqual(a, b));
  const deep = comparison("deepStrictEqual", alike, true);
  const notDeep = comparison("notDeepStrictEqual", alike, false);
  const assert = (value?: unknown, message?: unknown) => ok(value, message);
  const methods = Object.assign(assert, {
    strict: assert,
    ok,
    equal,
    strictEqual: equal,
    notEqual,
    notStrictEqual: notEqual,
    deepEqual: deep,
    deepStrictEqual: deep,
    notDeepEqual: notDeep,
    notDeepStrictEqual: notDeep,
    match: matching(true),
    doesNotMatch: matching(false),
    throws: calling(expectError),
    doesNotThrow: calling(expectNoError),
    rejects: awaiting(expectError),
    doesNotReject: awaiting(expectNoError),
    fail: (message?: unknown) => fail(message, "failed"),
    ifError(value?: unknown) {
      if (value != null) fail(undefined, `expected no error, got ${show(value)}`);
    },
  });
  if (loosely) {
    const looselyAlike = (a: unknown, b: unknown) => shielded(host, () => loosely[1](a, b));
    methods.equal = comparison("==", loosely[0], true);
    methods.notEqual = comparison("!=", loosely[0], false);
    methods.deepEqual = comparison("deepEqual", looselyAlike, true);
    methods.notDeepEqual = comparison("notDeepEqual", looselyAlike, false);
  }
  return Object.assign(adopt(global, methods), { AssertionError });
}
