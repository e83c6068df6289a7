import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";
import { newRealm, script } from "./support/runtime.js";
import { CASES, dice, valueSource } from "./support/values.js";

const RUNTIME =
  script(`export * from "./assert.ts"; export * from "./clone.ts"; export * from "./console/index.ts";
  export * from "./date.ts"; export * from "./intl.ts"; export * from "./proxies.ts"; export * from "./shield.ts";`);

/** A realm that holds both the runtime and the program, as a page's worker does. */
function newPage() {
  const { global, host, run } = newRealm();
  const runtime = run(`(() => { ${RUNTIME}; return runtime; })()`);
  host.promise = undefined;
  host.proxyTarget = runtime.watchProxies(global);
  runtime.watchIterators(global);
  runtime.installDate(global, host, () => 0);
  runtime.installIntl(global);
  global.console = runtime.createConsole(global, host, () => 0);
  global.structuredClone = (value) => runtime.clone(global, value, host);
  global.createAssert = () => runtime.createAssert(global, host);
  host.shield = runtime.createShield(global);
  return { global, host, run };
}

/**
 * Replaces every method, getter and constructor of the language with a spy. Gives the names of those that are called.
 * It finds them itself, so that it also notices any that the shield has left out.
 */
function spyOnEverything({ global, run }) {
  const called = new Set();
  const names = Object.getOwnPropertyNames(run("globalThis")).filter(
    (name) => /^[A-Z]/.test(name) && global[name],
  );
  const hidden = run(
    `[[].values(), new Map().keys(), new Set().keys(), ""[Symbol.iterator](), Int8Array.prototype]`,
  );
  const owners = new Set([
    ...names.flatMap((name) => [global[name], global[name].prototype]),
    ...Array.from(hidden, Object.getPrototypeOf),
  ]);
  const spy = (native, name) =>
    new Proxy(native, {
      apply: (...args) => called.add(name) && Reflect.apply(...args),
      construct: (...args) => called.add(name) && Reflect.construct(...args),
    });
  for (const owner of [...owners].filter((owner) => Object(owner) === owner)) {
    for (const key of Reflect.ownKeys(owner)) {
      const descriptor = Object.getOwnPropertyDescriptor(owner, key);
      const field = descriptor.get ? "get" : "value";
      if (key === "constructor" || typeof descriptor[field] !== "function") continue;
      Reflect.defineProperty(owner, key, { [field]: spy(descriptor[field], String(key)) });
    }
  }
  for (const name of ["Array", "Map", "Number", "Object", "Promise", "Set", "String"])
    global[name] = spy(global[name], name);
  return called;
}

/** Uses the console, `assert` and `structuredClone` on two values, and calls no built-in itself. */
const USES = `(a, b) => {
  const assert = createAssert();
  const attempt = (action) => { try { action(); } catch (error) { console.log(error.message); } };
  console.group("%d%% of %O", 5, a); console.log(a, "text", 1.5); console.dir(a, { depth: 0 }); console.table(a, ["a"]);
  console.groupEnd(); console.assert(false, a); console.count(); console.time(); console.timeLog(undefined, a); console.timeEnd();
  attempt(() => console.log(structuredClone(a)));
  attempt(() => assert.deepEqual(a, b));
  attempt(() => assert.equal(a, b));
  attempt(() => assert.match("abc", /x/));
  attempt(() => assert.throws(() => { throw { a }; }, { a: b }));
  attempt(() => assert.throws(() => { throw "text"; }, /x/));
  attempt(() => assert.throws(() => { throw a; }, () => false));
  assert.doesNotReject(async () => {});
}`;

/** What the generated programs print in a page, after `tamper` has changed it. */
async function printedAfter(tamper) {
  const page = newPage();
  const pairs = Array.from({ length: CASES / 40 }, (_, seed) => {
    const source = valueSource(dice(seed), 3);
    return [page.run(source), page.run(source)];
  });
  const use = page.run(USES);
  const result = tamper(page);
  for (const [a, b] of pairs) use(a, b);
  await new Promise(setImmediate);
  return { text: page.host.written, result };
}

const { text: EXPECTED } = await printedAfter(() => {});

test("the console, assert and structuredClone call none of the program's replacements", async () => {
  const { text, result: called } = await printedAfter(spyOnEverything);
  assert.deepEqual([...called], []);
  assert.ok(text === EXPECTED);
});

test("deleted methods and globals change nothing", async () => {
  const { text } = await printedAfter(({ run }) => run("delete Array.prototype.push; delete globalThis.Map"));
  assert.ok(text === EXPECTED);
});

// In a process of its own, since Node aborts on the descriptors of a `vm` context's globals after these additions.
test("additions to Object.prototype are not taken for the runtime's own fields", () => {
  const input = `${RUNTIME}
    let text = "";
    const host = { write: (more) => { text += more; }, doubt() {}, shield: runtime.createShield(globalThis) };
    const ours = runtime.createConsole(globalThis, host, () => 0);
    const names = ["get", "set", "value", "label", "open", "list", "items", "text"];
    for (const name of names) Object.prototype[name] = () => {};
    Array.prototype.join = null;
    ours.log(runtime.clone(globalThis, { a: [1], b: new Map(), c: /x/ }, host), Promise.resolve(1));
    for (const name of names) delete Object.prototype[name];
    setImmediate(() => process.stdout.write(text));`;
  const printed = execFileSync(process.execPath, { input, encoding: "utf8" });
  assert.equal(printed, "{ a: [ 1 ], b: Map(0) {}, c: /x/ } Promise { 1 }\n");
});

test("the runtime's patches of built-ins call none of the program's replacements", () => {
  const page = newPage();
  const program = page.run(`const keys = new Set([1]).keys(), date = new Date(0);
    () => [new Proxy({}, {}), keys.next(), new Date("2024-01-15"), date.toDateString(), (1).toLocaleString("de")]`);
  const called = spyOnEverything(page);
  program();
  assert.deepEqual([...called], ["next", "toDateString", "toLocaleString"]);
});

test("the program keeps its own versions, also after an error and inside the callbacks of assert", () => {
  const { host, run } = newPage();
  run(`Array.prototype.map = () => "mine"; delete Array.prototype.push;
    const report = () => console.log([].map(), typeof [].push) ?? true;
    try { structuredClone(report); } catch {}
    report();
    createAssert().throws(() => { throw report(); }, report);`);
  assert.equal(host.written, "mine undefined\n".repeat(3));
});

test("%j still uses the program's toJSON", () => {
  const { host, run } = newPage();
  run(`Date.prototype.toJSON = () => "today"; JSON.stringify = null; console.log("%j", new Date(0));`);
  assert.equal(host.written, '"today"\n');
});
