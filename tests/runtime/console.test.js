import assert from "node:assert/strict";
import { test } from "node:test";
import { load, newRealm, printedByNode } from "./support/runtime.js";
import { CASES, dice, valueSource } from "./support/values.js";
import { isExplained, sameText } from "./support/versions.js";

const { createConsole, watchIterators } = await load("console/index.ts");
const realm = newRealm();
watchIterators(realm.global);

/** What a program prints with our console and with Node's, and what we doubted. */
function printed(source, { global, host, run } = realm) {
  const program = run(`(console) => { ${source} }`);
  Object.assign(host, { written: "", doubts: [] });
  program(createConsole(global, host, () => 0));
  return { ours: host.written, nodes: printedByNode(program), doubts: host.doubts };
}

function assertSameText(ours, nodes, source) {
  if (sameText(ours, nodes) || isExplained(source)) return;
  const first = nodes.split("\n").findIndex((line, index) => line !== ours.split("\n")[index]);
  const near = (text) =>
    text
      .split("\n")
      .slice(Math.max(first - 2, 0), first + 6)
      .join("\n");
  assert.fail(`${source}\nprints\n${near(ours)}\nbut in Node\n${near(nodes)}`);
}

function assertAsNode(source) {
  const { ours, nodes, doubts } = printed(source);
  assert.deepEqual(doubts, [], source);
  assertSameText(ours, nodes, source);
}

/** Holds generated programs against Node. No more than a share of them may be left to Node to decide. */
function assertGeneratedAsNode(count, doubtedShare, generate) {
  let doubted = 0;
  for (let seed = 0; seed < count; seed++) {
    const source = generate(dice(seed));
    const { ours, nodes, doubts } = printed(source);
    if (doubts.length) doubted++;
    else assertSameText(ours, nodes, source);
  }
  assert.ok(doubted <= count * doubtedShare, `doubted ${doubted} of ${count}`);
}

test("generated values print as in Node, without a doubt", () => {
  assertGeneratedAsNode(CASES, 0, (random) => `console.log(${valueSource(random)})`);
});

test("generated values print as in Node under the options of console.dir", () => {
  const options =
    `depth:null depth:0 depth:-1 depth:5 compact:false compact:1 breakLength:40 breakLength:Infinity
    maxArrayLength:3 maxArrayLength:null maxStringLength:4 sorted:true colors:false`.split(/\s+/);
  assertGeneratedAsNode(CASES / 2, 0.1, (random) => {
    return `console.dir(${valueSource(random, 5)}, { ${random.times(2, () => random.pick(options))} })`;
  });
});

test("generated values fill format specifiers as in Node", () => {
  assertGeneratedAsNode(CASES / 2, 0.2, (random) => {
    const pattern = random.times(random.below(4), () =>
      random.pick("%s %s %d %i %f %j %o %O %c %% %x % a".split(" ")),
    );
    const values = random.times(random.below(4), () => valueSource(random, 2));
    return `try { console.log("${pattern.join("")}", ${values}); } catch {}`;
  });
});

test("generated tables print as in Node", () => {
  assertGeneratedAsNode(CASES / 4, 0.2, (random) => {
    return `console.table(${valueSource(random, 3)}, ${random.pick(["", "", "", '["name", "0", "a"]'])})`;
  });
});

const CLAIMS = {
  "methods work apart from the console": `const { log } = console; log(); log(1); ["a"].forEach(console.warn);`,
  "groups indent every line": `console.group("a", 1); console.groupCollapsed(); console.error("x\\ny"); console.table([1]);
    console.dir({ a: 1 }); console.log(); console.groupEnd(); console.info(2); console.groupEnd(); console.groupEnd(); console.debug(3);`,
  "counters count by label": `console.count(); console.count("__proto__"); console.count(); console.count(1); console.count("1");
    console.countReset(); console.count(); console.clear(); console.dirxml([1]);`,
  "only failed assertions print": `console.assert(1, "no"); console.assert(); console.assert(0, "%d left", 2, [3]); console.assert("", {});`,
  "a long string is cut": `console.log(["ab\\n".repeat(4000)], ["x".repeat(10001)], new String("ab\\n".repeat(40)));`,
  "a huge sparse array prints at once": `const a = []; a[4e9] = 1; a[-1] = 2; a[1.5] = 3; console.log(a, new Array(5));`,
  "prototypes are named as in Node": `class A {} class B extends A {} function F() {}
    console.log(A.prototype, B.prototype, F.prototype, new F(), Object.prototype, Array.prototype,
      Map.prototype, Set.prototype, Promise.prototype, Date.prototype, String.prototype, Number.prototype, RegExp.prototype, Symbol.prototype,
      Object.create({ a: 1 }), Object.setPrototypeOf([1], {}), Object.create([]), Object.create(new Map()), Object.create(new Date()), { constructor: F }, new (class {})());`,
  "classes and functions are named as in Node": `class A { static n = 1; static name = "Z"; } class N extends null {}
    console.log(A, N, class extends A {}, class Map {}, (async () => {}).constructor, Symbol, Promise, Object.freeze(function f() {}), { class() {} },
      Object.setPrototypeOf(() => {}, null), Object.setPrototypeOf(class Q {}, null));`,
  "a function is still one with a plain prototype":
    "console.log(Function.prototype, Object.setPrototypeOf(function g() {}, {}));",
  "a tag is left out where the class's name has it as a word": `class SortedSet extends Set {} class Settings extends Set {} class Map2 extends Map {}
    console.log(new SortedSet([1]), [[[new SortedSet([1])]]], new Settings(), new Map2());`,
  "a collection's own iterator says what it holds, up to its size": `class M extends Map { *[Symbol.iterator]() { yield [9, 8]; yield "ab"; } }
    class Endless extends Set { *[Symbol.iterator]() { for (let n = 0; ; n++) yield n; } }
    class Sorted extends Set { [Symbol.iterator]() { return [...this.values()].sort().values(); } }
    console.log(new M(), new M([[1, 2]]), new M([[1, 2], [3, 4], [5, 6]]), new Endless("ab"), new Sorted("cab"));
    console.log(Object.assign(new Set([1]), { [Symbol.iterator]: () => [2].values() }).add(3));
    console.dir(new Endless("abc"), { maxArrayLength: 2 }); console.table(new M()); console.table(new Sorted("cab"));`,
  "a subclass's other overrides count only where Node asks them": `class A extends Array { *[Symbol.iterator]() { yield 9; } }
    class M extends Map { get size() { return 7; } *entries() {} } class S extends Set { get size() { return 0; } *values() {} }
    class R extends RegExp { toString() { return "r"; } } class Q extends RegExp { get source() { return "s"; } get flags() { return "f"; } }
    class D extends Date { toString() { return "d"; } toISOString() { return "iso"; } getTime() { return 1; } }
    class N extends Number { valueOf() { return 3; } } class T extends String { toString() { return "t"; } }
    class B extends ArrayBuffer { get byteLength() { return 9; } }
    for (const value of [A.of(1, 2), new M([[1, 2]]), new S([1]), new R("a"), new Q("a"), new D(0), new D(NaN), new N(1), new T("a"), new B(1)]) {
      console.log(value); console.log([[[value]]]); console.table(value); }
    console.log("%s %s", new R("a"), new D(0));`,
  "a tag does not make a built-in": `for (const tag of ["Map", "Date", "Promise", "Error", "Array", "Set Iterator", "", 5]) {
    console.log({ [Symbol.toStringTag]: tag }, Object.create({ [Symbol.toStringTag]: tag })); }
    console.log(new (class M extends Map { get [Symbol.toStringTag]() { return "T"; } })([[1, 2]]));`,
  "built-ins with no prototype keep their contents": `for (const value of [[1], new Map([[1, 2]]), new Number(1)])
    console.log(Object.setPrototypeOf(value, null));`,
  "odd keys are quoted": `console.log({ ["__proto__"]: 1, "a\\nb": 2, [Symbol("it's\\n")]: 3, [Symbol()]: 4, "1a": 5 });`,
  "several cycles are numbered": `const a = {}, b = { a }; a.b = b; b.b = b; a.a = [a]; console.log(a, [a, b]);
    const e = new Error("x"); e.cause = e; console.log(e);`,
  "getters and traps are not run": `const trap = () => console.log("ran");
    console.log({ get a() { trap(); } }, Object.defineProperty([1], 0, { get: trap }), proxy([1], { get: trap, ownKeys: trap }));`,
  "a table runs a proxy's traps as Node does": `const get = (target, key) => (console.log(key), target[key]);
    console.table(proxy([proxy({ a: proxy({}, { get }) }, { get })], { get }));`,
  "a custom inspect method decides": `const hook = Symbol.for("nodejs.util.inspect.custom");
    class A { [hook](depth) { return "A\\n" + depth; } } class B { [hook]() { return { b: 1 }; } } class C { [hook]() { return this; } }
    console.log(new A(), { a: [new A()] }, new B(), new C(), A.prototype); console.dir(new A());`,
  "%s uses a program's own toString": `class A { toString() { return "a"; } } class B extends A {}
    console.log("%s %s %s", new B(), { toString: () => "b" }, { a: { b: 1 } });`,
  "%s uses a program's own conversion to a primitive": `console.log("%s", { [Symbol.toPrimitive]: () => "c" });`,
  "printing an iterator does not use it up": `const map = new Map([["a", 1], ["b", 2], ["c", 3]]), keys = map.keys();
    for (const key of keys) { console.log(key, keys); if (key === "a") { map.delete("a"); map.set("d", 4); } }
    map.set("e", 5); console.log(keys, keys.next(), map[Symbol.iterator](), map.keys, map.entries === map[Symbol.iterator]);`,
};
for (const [claim, source] of Object.entries(CLAIMS)) test(claim, () => assertAsNode(source));

test("what cannot be known is left to Node", () => {
  const sources = [
    "console.log(globalThis)",
    "console.log(console)",
    "console.trace()",
    "console.log(new (class extends Uint8Array { get length() { return 5; } })(3))",
    "console.log(Object.create(proxy({})))",
    "console.log(proxy(proxy({})))",
    "console.dir({}, { colors: true })",
    "console.log('%o', () => {})",
    "console.log(new Map().keys())",
    "console.log(Object.create(Error.prototype))",
    "console.log(Object.create(Object.create(null)))",
    "console.table([[new Error('x')]])",
    "console.table(['\u0f40'])",
    "const e = new Error('a'); console.log(e); e.message = 'b'; console.log(e)",
  ];
  for (const source of sources) assert.notDeepEqual(printed(source, newRealm()).doubts, [], source);
});

test("every character that raises no doubt is as wide as in Node", () => {
  const { global, host } = newRealm();
  const console = createConsole(global, host, () => 0);
  const blocks = [
    [0, 0x3200],
    [0x4d00, 0x4e10],
    [0x9ff0, 0xac10],
    [0xd790, 0xd810],
    [0xfe00, 0x10000],
    [0x1f000, 0x1fb00],
  ];
  const wrong = [];
  for (const [first, end] of blocks) {
    for (let code = first; code < end; code++) {
      const data = { [`long enough ${String.fromCodePoint(code)}`]: {} };
      Object.assign(host, { written: "", doubts: [] });
      console.table(data);
      if (!host.doubts.length && host.written !== printedByNode((node) => node.table(data)))
        wrong.push(code.toString(16));
    }
  }
  assert.equal(wrong.join(" "), "");
});

test("a module namespace prints as in Node", async () => {
  realm.global.modules = await Promise.all(
    ["export let a = 1", ""].map((text) => import(`data:text/javascript,${text}`)),
  );
  assertAsNode("console.log(...modules, [[modules]])");
});

test("an error's stack is never read", () => {
  const { global, host, run } = newRealm();
  const error = run(`Object.defineProperty(new Error("boom"), "stack", { get() { throw 1; } })`);
  createConsole(global, host, () => 0).log([error]);
  assert.equal(host.written, "[\n  Error: boom\n]\n");
});

test("timers print the time since they started, and only they read the clock", () => {
  const { global, host } = newRealm();
  const readings = [10, 11.23456, 1510, 90010, 3723014];
  const console = createConsole(global, host, () => readings.shift());
  console.log("start");
  console.time();
  for (let lap = 1; lap < 4; lap++) console.timeLog(undefined, lap);
  console.timeEnd();
  const laps = ["1.235ms 1", "1.500s 2", "1:30.000 (m:ss.mmm) 3", "1:02:03.004 (h:mm:ss.mmm)"];
  assert.equal(host.written, `start\n${laps.map((lap) => `default: ${lap}\n`).join("")}`);
  assert.deepEqual(host.doubts, []);
});

test("the console is made of the program's own built-ins", () => {
  const { global, host } = newRealm();
  const console = createConsole(global, host, () => 0);
  assert.ok(console instanceof global.Object && console.log instanceof global.Function);
});

test("with no way to look into promises, their state at the time still prints, in order", async () => {
  const source = `let finish; const later = pending((resolve) => { finish = resolve; }), list = [1];
    console.group("first"); console.log(later, list, settled("rejected", [settled("fulfilled", 2)])); console.groupEnd();
    finish(1); list.push(2); console.log(list); console.log(later);`;
  const browser = newRealm();
  browser.host.promise = undefined;
  const { nodes } = printed(source, browser);
  await new Promise(setImmediate);
  assert.equal(browser.host.written, nodes);
});
