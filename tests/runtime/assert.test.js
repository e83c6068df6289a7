import assert from "node:assert/strict";
import { test } from "node:test";
import { load, newRealm } from "./support/runtime.js";
import { CASES, dice, valueSource } from "./support/values.js";
import { EQUALITY, isExplained } from "./support/versions.js";

const { createAssert } = await load("assert.ts");
const { global, host, run } = newRealm();
const ours = createAssert(global, host);
// Node's assert knows only its own realm's Error, so verdicts are compared in that realm.
const mine = createAssert(globalThis, host);

/** `pass`, or the name of what a call threw or rejected with. */
async function verdict(call) {
  try {
    await call();
    return "pass";
  } catch (error) {
    return error?.name ?? "a value";
  }
}

async function assertSameVerdict(method, args, source) {
  const expected = await verdict(() => assert[method](...args));
  const actual = await verdict(() => mine[method](...args));
  assert.ok(
    actual === expected || isExplained(source, EQUALITY),
    `${actual}, but in Node ${expected}: ${method}(${source})`,
  );
  return actual;
}

test("deepEqual judges generated values as Node does", async () => {
  let passes = 0;
  for (let seed = 0; seed < CASES; seed++) {
    const random = dice(seed);
    const first = valueSource(random, 2);
    // The same value again, or with one digit changed.
    const digits = [...first.matchAll(/(?<=[[,]|: )[1-9]/g)];
    const at = random.below(2) ? random.pick(digits)?.index : undefined;
    const second = at ? first.slice(0, at) + (1 + random.below(9)) + first.slice(at + 1) : first;
    const source = `${first}, ${second}`;
    if ((await assertSameVerdict("deepEqual", run(`[${source}]`), source)) === "pass") passes++;
  }
  assert.ok(passes > CASES / 4 && passes < (CASES * 3) / 4);
});

test("every comparison judges look-alike values as Node does", async () => {
  const sources =
    `0; -0; NaN; "0"; null; undefined; []; [,]; [undefined]; {}; { a: undefined }; { b: undefined }; { 0: 1 }; [1];
    Object.create({}); Object.create(null); { a: 1, b: 2 }; { b: 2, a: 1 }; { get a() { return 1; }, b: 2 }; { [Symbol.iterator]: 1 }; proxy([1]);
    new Set([{}, {}]); new Set([{}, []]); new Set([[], {}]); new Set([1]); new Map([[1, undefined]]); new Map([[2, undefined]]);
    new Map([[{}, 1], [{}, 2]]); new Map([[{}, 2], [{}, 1]]); new Map([[{}, 1], [{}, 1]]); new Date(0); new Date(1); new Date(NaN);
    /a/; /a/g; Object.assign(/a/g, { lastIndex: 1 }); new Error("a"); new Error("b"); new TypeError("a"); new Error("a", { cause: 1 });
    new Error("a", { cause: undefined }); new Number(0); new Number(-0); Float64Array.of(0); Float64Array.of(-0); Float64Array.of(NaN);
    new ArrayBuffer(1); Uint8Array.of(1).buffer; new WeakSet(); Promise.resolve(); (function () { return arguments; })(1);
    ((a) => a.a = a)({}); { a: ((a) => a.a = a)({}) }; ((a) => a.a = { a })({})`.split(/;\s+(?!\})/);
  for (const a of sources) {
    for (const b of sources) await assertSameVerdict("deepEqual", run(`[${a}, ${b}]`), `${a}, ${b}`);
    for (const method of Object.keys(mine).filter((name) => /equal|ok|ifError/i.test(name))) {
      await assertSameVerdict(method, run(`[${a}]`), a);
      if (/equal/i.test(method)) await assertSameVerdict(method, run(`[${a}, ${a}]`), `${a}, ${a}`);
    }
  }
  for (const message of [undefined, "note", 5, new RangeError("a")])
    await assertSameVerdict("fail", [message], `${message}`);
});

test("expected errors and patterns are judged as Node does", async () => {
  const thrown = [
    new TypeError("bad input"),
    Object.assign(new Error("x"), { code: 5 }),
    "bad",
    5,
    null,
    undefined,
  ];
  const actions = [
    ...thrown.map((error) => () => {
      throw error;
    }),
    ...thrown.map((error) => () => Promise.reject(error).catch((reason) => reason)),
    () => 1,
    "bad input",
  ];
  const expectations = [
    undefined,
    null,
    TypeError,
    RangeError,
    Error,
    /bad/,
    /^x/,
    "bad",
    "bad input",
    "note",
    7,
    {},
  ];
  expectations.push(
    { code: 5 },
    { code: undefined },
    { message: /bad/ },
    new TypeError("bad input"),
    () => true,
    () => 1,
  );
  for (const expected of expectations) {
    for (const action of actions) {
      for (const method of ["throws", "doesNotThrow", "rejects", "doesNotReject", "match", "doesNotMatch"]) {
        await assertSameVerdict(
          method,
          [action, expected],
          `${action} ${actions.indexOf(action)}, ${expected}`,
        );
      }
    }
    for (const error of thrown) {
      const promise = Promise.reject(error);
      for (const method of ["rejects", "doesNotReject"]) {
        await assertSameVerdict(method, [promise, expected], `rejected with ${error}, ${expected}`);
      }
    }
  }
});

test("a failure says what was expected and what came", () => {
  const failures = {
    "assert.equal(0, 310)": "expected 310, got 0",
    "assert.equal('1', 1)": "expected 1, got '1'",
    "assert.equal([1], [1])": "expected the very same object, got a copy of [ 1 ]",
    "assert.deepEqual({ a: [1] }, { a: [2] })": "expected { a: [ 2 ] }, got { a: [ 1 ] }",
    "assert.deepEqual(Array(300).fill(0), Array(300).fill(0).fill(7, 250))": "expected 7 at [250], got 0",
    "assert.notEqual(1, 1)": "expected anything but 1",
    "assert(0)": "expected a true value, got 0",
    "assert.ok(false, 'the snake is alive')": "the snake is alive",
    "assert.match('abc', /x/)": "expected a string that matches /x/, got 'abc'",
    "assert.throws(() => {})": "expected an error, but there was none",
    "assert.throws(() => { throw new Error('x'); }, RangeError)":
      "expected an error like RangeError, got Error: x",
  };
  for (const [source, message] of Object.entries(failures)) {
    assert.throws(() => run(`(assert) => ${source}`)(ours), {
      name: "AssertionError",
      code: "ERR_ASSERTION",
      message,
    });
  }
});

test("failures and promises belong to the program's realm", () => {
  assert.throws(() => ours.fail(), global.Error);
  assert.ok(ours.doesNotReject(Promise.resolve()) instanceof global.Promise);
});
