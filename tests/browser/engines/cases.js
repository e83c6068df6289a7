// Programs on which a page and the checker could easily disagree.

export const FILES = {
  "n.js": "export const n = 7;\n",
  "lib/twice.js": "export const twice = async () => (await import(`../n.js`)).n * 2;\n",
};

/**
 * Each prints `output`, in the checker and in the page, whatever its badge says. With `mayDiffer`, the page may
 * print something else if the badge says that the output is engine-defined.
 */
export const OUTPUTS = {
  "an import": { code: 'import { n } from "./n.js";\nconsole.log(n);', output: "7" },
  "top-level await": {
    code: "console.log(await new Promise((done) => setTimeout(done, 5, 7)));",
    output: "7",
  },
  "import() in a script": { code: 'import("./n.js").then(({ n }) => console.log(n));', output: "7" },
  "import() of a template literal": { code: "console.log((await import(`./n.js`)).n);", output: "7" },
  "import() inside a template literal": {
    code: `console.log(\`n is \${(await import("./n.js")).n}\`);`,
    output: "n is 7",
  },
  "import() in an imported file": {
    code: 'import { twice } from "./lib/twice.js";\nconsole.log(await twice());',
    output: "14",
  },
  "an import with a comment in it": {
    code: 'import { n } from /* seven */ "./n.js";\nconsole.log(n);',
    output: "7",
  },
  "text that looks like an import": {
    code: `import { n } from "./n.js";\nconst find = () => { return /from "./.test("") + ' from "./n.js"'; };\nconsole.log(n, find());`,
    output: '7 false from "./n.js"',
  },

  "a claim on a call straight after a slash": {
    code: "const two = () => 2;\nsetTimeout(() => console.log(8/two())); // => 4",
    output: "4",
  },

  "the order of promises, generators and timers": {
    code: `const log = [];
const note = (text) => () => log.push(text);
async function* count() { try { yield 1; yield* [2]; return; } finally { log.push("closed"); } }
async function walk() { for await (const n of count()) { if (n === 1) continue; log.push("n" + n); } log.push("walked"); }
const wrap = async () => Promise.resolve();
const fail = async () => { await Promise.reject(1); };
setTimeout(() => console.log(log.join()));
walk(); wrap().then(note("wrapped")); fail().catch(note("caught"));
(async () => { log.push(8/await { then: (done) => done(4) }); })();
let chain = Promise.resolve();
for (let turn = 0; turn < 12; turn++) chain = chain.then(note(turn));`,
    output: "0,caught,2,1,wrapped,2,3,n2,4,5,closed,6,walked,7,8,9,10,11",
    // It takes one more turn for `yield*` of an array than the other engines do.
    inWebKit: "0,caught,2,1,wrapped,2,3,4,n2,5,6,closed,7,walked,8,9,10,11",
  },
  "names, this, hoisting and the text of functions": {
    code: `const arrow = (a, b = () => 1) => ({ a })
const object = { method() { return (() => this === object)() }, field: function () {} }
function sloppy() { return this === globalThis }
function strict() { "use strict"
  return this }
function twice() { var both = typeof both; function both() {} return both }
function early() { try { late } catch (error) { return error.name } let late }
class Base { #secret = 1; static made = new Base(); constructor() { this.by = new.target.name } }
class Child extends Base { constructor() { const before = 1; super(before) } }
outer: for (const row of [1, 2]) for (;;) if (row) continue outer; else break
do var once = 1; while (false)
switch (once) { case 1: let inside = 2; default: once += inside }
console.log(arrow.name, arrow.length, object.field.name, object.method(), sloppy(), strict(), twice(), early(), once)
console.log(new Child().by, String(arrow), String(sloppy))`,
    output:
      "arrow 1 field true true undefined function ReferenceError 3\nChild (a, b = () => 1) => ({ a }) function sloppy() { return this === globalThis }",
  },
  "values that notice being looked at": {
    code: `let looks = 0;
const look = () => { looks++; return "seen"; };
const traps = new Proxy({}, { get: (_, trap) => (...args) => (look(), Reflect[trap](...args)) });
const proxy = new Proxy({ a: 1 }, traps), list = new Proxy([], traps), callable = new Proxy(() => {}, traps);
const heir = Object.create(proxy);
const loud = { get a() { return look(); }, toString: look, valueOf: look, toJSON: look, get [Symbol.toStringTag]() { return look(); } };
class Named { static get name() { return look(); } get constructorName() { return look(); } }
class Bag extends Map { get size() { return look(); } entries() { look(); } [Symbol.iterator]() { look(); } }
const all = [new Named(), new Bag().set(loud, proxy), Object.defineProperty([], 0, { get: look }), Object.create(Map.prototype)];
const error = Object.defineProperty(new Error(), "message", { get: look });
const gone = Proxy.revocable({}, {});
gone.revoke();
console.log(looks);`,
    output: "0",
  },

  "a carriage return": { code: 'console.log("50%\\r100%");', output: "50%\n100%" },

  "recursion 4,900 deep": {
    code: "const sum = (n) => (n ? n + sum(n - 1) : 0);\nconsole.log(sum(4900));",
    output: "12007450",
    mayDiffer: true,
  },
  "recursion 2,000 deep through map": {
    code: "const depth = (n) => (n ? [n - 1].map((m) => depth(m))[0] + 1 : 0);\nconsole.log(depth(2000));",
    output: "2000",
    mayDiffer: true,
  },
  "recursion 500 deep": {
    code: "const sum = (n) => (n ? n + sum(n - 1) : 0);\nconsole.log(sum(500));",
    output: "125250",
  },
  "a stack overflow that the lesson expects": {
    options: "throws",
    code: "const down = () => 1 + down();\ndown();",
    output: "Uncaught RangeError",
    mayDiffer: true,
  },
  "an error that the lesson expects": {
    options: "throws",
    code: 'console.log("before");\nfoo();',
    output: "before\nUncaught ReferenceError",
  },

  "a spy on Array.prototype.push": {
    code: `const { push } = Array.prototype;
let calls = 0;
Array.prototype.push = function (...items) {
  calls++;
  return push.apply(this, items);
};
const list = [1];
list.push({ a: [2] });
console.log(list);
console.log(calls);`,
    output: "[ 1, { a: [ 2 ] } ]\n1",
  },
  "the program's own Array.prototype.map": {
    code: 'Array.prototype.map = () => ["mine"];\nconsole.log([1, 2], { a: [3] }, [4].map(String));',
    output: "[ 1, 2 ] { a: [ 3 ] } [ 'mine' ]",
  },
  "other replaced built-ins, and a timer": {
    code: `Array.prototype.join = () => "joined";
Array.prototype.shift = Array.prototype.splice = String.prototype.slice = () => "cut";
Object.keys = () => [];
setTimeout(() => console.log({ a: [1, 2] }, new Map([[1, 2]])), 1);`,
    output: "{ a: [ 1, 2 ] } Map(1) { 1 => 2 }",
  },

  "a date through Intl.DateTimeFormat": {
    code: 'console.log(new Intl.DateTimeFormat("en-US").format(new Date(2024, 0, 15)));',
    output: "1/15/2024",
  },
  "the time zone that Intl reports": {
    code: `const format = Intl.DateTimeFormat("en-US", { day: "numeric" });
console.log(format.resolvedOptions().timeZone, format.formatToParts(new Date(2024, 0, 15))[0].value);`,
    output: "UTC 15",
  },
  "a date through its own methods": {
    code: `const date = new Date(2024, 0, 15);
console.log(date, date.getDate(), date.getTimezoneOffset(), date.toLocaleDateString("en-US"));`,
    output: "2024-01-15T00:00:00.000Z 15 0 1/15/2024",
  },
  "the pinned clock through Intl.DateTimeFormat": {
    options: "seed=1",
    code: 'console.log(new Intl.DateTimeFormat("en-US").format());',
    output: "1/1/2026",
  },
  "the real clock": { options: "varies", code: "console.log(Date.now() > 1e12);", output: "true" },

  "a URLSearchParams": {
    code: 'console.log(new URLSearchParams("a=1&b=2"));',
    output: "URLSearchParams { 'a' => '1', 'b' => '2' }",
  },
  "a URL": {
    code: 'console.log(new URL("https://example.com/a?b=1#c"));',
    output: `URL {
  href: 'https://example.com/a?b=1#c',
  origin: 'https://example.com',
  protocol: 'https:',
  username: '',
  password: '',
  host: 'example.com',
  hostname: 'example.com',
  port: '',
  pathname: '/a',
  search: '?b=1',
  searchParams: URLSearchParams { 'b' => '1' },
  hash: '#c'
}`,
  },
};

const OVERFLOW = /^Uncaught (RangeError|InternalError)/;

/** A learner's code, what the page must print for it, and the line that it must name and mark. */
export const ERRORS = {
  "a missing function": ["1;\nfoo();\n3;", /^Uncaught ReferenceError.*foo/, 2],
  "a missing function in a module": ["await 1;\nfoo();\n3;", /^Uncaught ReferenceError.*foo/, 2],
  "an error in a timer": ["setTimeout(() => {\nnull.x;\n});", /^Uncaught TypeError/, 2],
  "an unhandled rejection": ['1;\nPromise.reject(new Error("no"));\n3;', /^Uncaught Error: no$/, 2],
  "an error after an await": ["(async () => {\nawait 1;\nfoo();\n})();", /^Uncaught ReferenceError/, 3],
  "a syntax error": ["1;\nlet 1x;\n3;", /^Uncaught SyntaxError/, 2],
  "a syntax error in a module": ["await 1;\nlet 1x;\n3;", /^Uncaught SyntaxError/, 2],
  "endless recursion": ["1;\nconst down = () => 1 + down();\ndown();", OVERFLOW, 2],
  "endless recursion in a module": ["await 1;\nconst down = () => 1 + down();\ndown();", OVERFLOW, 2],
  "endless recursion in a timer": ["1;\nconst down = () => 1 + down();\nsetTimeout(down);", OVERFLOW, 2],
};

/** TypeScript that becomes code, where two compilers could differ. */
export const TYPESCRIPT = [
  `enum Way { Up = 1, Down, Left = Up << 2, Size = "abc".length, Name = "n" }
const enum Flag { On = 4, Off }
enum Way { Extra = 9 }
console.log(Way, Flag.Off, Way[2]);`,
  `class Base { constructor(protected readonly id: number) {} }
class Point extends Base {
  first = 0;
  unset?: string;
  declare absent: number;
  static count: number;
  constructor(public x: number, private y = x * 2) { console.log("before"); super(1); }
}
console.log(new Point(3), Object.keys(Point));`,
  `namespace Game.Rules { export const size = 3; export function area() { return size ** 2; } }
namespace Game { export class Board {} type Hidden = 1; }
declare namespace Nothing { const a: 1; }
console.log(Game, Game.Rules.area());`,
  `abstract class Shape { abstract area(): number; abstract sides: number; name = "shape" }
class Square extends Shape { sides = 4; override area() { return <number>1; } }
function pick(a: string): string;
function pick<T>(this: void, a: T, b?: T) { return a! satisfies T; }
console.log(new Square(), pick.length, (<const T,>(a: T) => a)<string>("a"));`,
  `try { (Object.freeze({ a: 1 }) as { a: number }).a = 2; } catch { console.log("strict"); }
console.log(await Promise.resolve<number>(1));`,
];
