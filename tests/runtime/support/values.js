// Seeded source text for values of every kind. Evaluating one text twice gives two equal values.

/** How many values a test tries. `CASES=100000 npm test` searches further. */
export const CASES = Number(process.env.CASES ?? 2000);

const PRIMITIVES = `0 -0 1 7 -3 42 1000 3.25 1e21 NaN -Infinity 0.30000000000000004 12n -5n true false null
  undefined Symbol.iterator Symbol.for("tag")`.split(/\s+/);
const WORDS = ["", "a", "ada", "snake", "two words", "a rather long piece of text", "0", "12px", "%s", "%"];
const ODD_TEXT = [..."'\"`\\\n\n\t\0\x7f\x9féж日本한😀→", "${", "\ud800", "e\u0301", "❤️"];
const KEYS = ["a", "b", "id", "name", "x", "_y", "$", "2", "10", "two words", "it's", "é", "", "aLongerKey"];
const LEAVES = `function named() {}
  () => {}
  async function load() {}
  function* steps() {}
  async function* pages() {}
  (function named() {}).bind(null)
  (async () => {}).bind(null)
  class {}
  class Hero {}
  class Stack extends Array {}
  Math.max
  Map
  Math
  (function* () {})()
  [].values()
  new Date(86400000)
  new Date(NaN)
  new (class Day extends Date {})(5)
  /a[/]b/gi
  new RegExp("")
  new Number(-0)
  new String("it's")
  new Boolean(false)
  Object(3n)
  Object(Symbol.iterator)
  new (class Count extends Number {})(2)
  new WeakMap()
  new WeakSet()
  new WeakRef(Math)
  pending(() => {})
  new ArrayBuffer(0)
  new ArrayBuffer(101)
  new DataView(new ArrayBuffer(4), 1)
  new BigInt64Array(2)
  new Error()
  new TypeError("boom")
  new RangeError("two\\nlines")
  new (class Oops extends Error {})("x")
  new (class ParseError extends SyntaxError {})("x")
  new (class HttpError extends Error { name = "HttpError"; status = 404 })("gone")
  Object.assign(new Error("x"), { name: "Custom" })
  Object.assign(new Error("x"), { name: "OtherError" })
  "a1".match(/(?<digit>\\d)/)`.split(/\n */);

/** Random choices that a seed fixes. */
export function dice(seed) {
  let state = Math.imul(seed + 1, 0x9e3779b1);
  const below = (limit) => {
    state = (Math.imul(state, 1664525) + 1013904223) | 0;
    return Math.floor(((Math.imul(state ^ (state >>> 15), 0x2c1b3c6d) >>> 0) / 2 ** 32) * limit);
  };
  const pick = (options) => options[below(options.length)];
  const times = (count, make) => Array.from({ length: count }, make);
  return { below, pick, times };
}

function text({ below, pick, times }) {
  if (below(4)) return JSON.stringify(pick(WORDS));
  return JSON.stringify(times(below(pick([5, 30])), () => pick(below(3) ? WORDS : ODD_TEXT)).join(""));
}

/** An expression for a value that nests at most `depth` deep. */
export function valueSource(random, depth = 4) {
  const { below, pick, times } = random;
  if (!depth || !below(4))
    return pick([() => pick(PRIMITIVES), () => text(random), () => `(${pick(LEAVES)})`])();
  const inner = () => (below(2) ? pick(PRIMITIVES) : valueSource(random, depth - 1));
  const items = () => times(below(pick([3, 5, 10])), inner).join();
  const key = () => (below(12) ? JSON.stringify(pick(KEYS)) : '[Symbol.for("key")]');
  const fields = () => times(below(6), () => `${key()}: ${inner()}`).join();
  const many = (make) => times(below(pick([12, 40, 130])), make).join();
  const numbers = (limit) => many(() => below(limit));
  const common = [
    () => `[${items()}]`,
    () => `({ ${fields()} })`,
    () => `[${numbers(pick([10, 1000, 1e9]))}]`,
    () => `[${many(() => text(random))}]`,
    () => `[${many(() => pick(PRIMITIVES))}]`,
  ];
  const rare = [
    () => `[${many(() => (below(2) ? "" : below(50)))}]`,
    () => `[${times(below(12), () => `[${below(20)}, ${below(20)}]`)}]`,
    () => `new Set([${below(4) ? items() : numbers(1000)}])`,
    () => `new Map([${times(below(4), () => `[${inner()}, ${inner()}]`)}])`,
    () => `new Set([${items()}]).${pick(["values", "entries"])}()`,
    () => `new Map([[1, ${inner()}], [${inner()}, 2]]).${pick(["keys", "values", "entries"])}()`,
    () =>
      `new ${pick(["Uint8Array", "Float64Array", "(class Row extends Int32Array {})"])}([${numbers(300)}])`,
    () => `(class Queue extends Array {}).from([${items()}])`,
    () => `new (class Bag extends Set {})([${items()}])`,
    () => `(function () { return arguments; })(${items()})`,
    () => `Object.assign(new (class Point {})(), { ${fields()} })`,
    () => `Object.assign(Object.create(null), { ${fields()} })`,
    () =>
      `Object.assign(new (class Box { get [Symbol.toStringTag]() { return "Crate"; } })(), { ${fields()} })`,
    () =>
      `Object.assign(${pick(["[1, 2]", "new Map()", "new Uint8Array(9)", "(() => {})", "new Date(0)", "/x/", 'new String("ab")', 'new Error("x")', "class A {}"])}, { extra: ${inner()} })`,
    () => `({ get a() { return 1; }, set b(v) {}, get c() { return 2; }, set c(v) {}, d: ${inner()} })`,
    () => `new Error("outer", { cause: ${inner()} })`,
    () => `new AggregateError([${items()}], "several")`,
    () => `settled("${pick(["fulfilled", "rejected"])}", [${items()}])`,
    () => `proxy({ ${fields()} })`,
    () =>
      `((self) => Object.assign(self, { v: ${inner()}, ring: ${pick(["self", "[self]", "new Set([{ self }])"])} }))(${pick(["{}", "[]", "() => {}"])})`,
  ];
  return pick(below(2) ? common : rare)();
}
