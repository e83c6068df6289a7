import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { describe, test } from "node:test";
import { promisify } from "node:util";
import { newRealm, script } from "./support/runtime.js";
import { play, scheduleSource } from "./support/schedules.js";
import { CASES, dice } from "./support/values.js";

const RUNTIME = script(
  `export * from "./clock.ts"; export * from "./timer-globals.ts"; export * from "./timers.ts";`,
);
const BUSY = "(ms) => { for (const end = now() + ms; now() < end; ); }";
const UNIT_MS = 20;

/** Runs a program in the runtime's own realm, as the page does. Gives the program's value and what it logged. */
async function runVirtually(source, clock = "pinnedClock") {
  const { global, run } = newRealm();
  const runtime = run(`${RUNTIME}; runtime`);
  const timers = new runtime.Timers();
  const logged = [];
  runtime.installTimers(global, timers, () => {});
  const performance = { now: runtime[clock](timers).elapsed };
  Object.assign(global, { performance, queueMicrotask, log: (text) => logged.push(text) });
  const value = run(
    `const { now } = performance, busy = ${BUSY}, say = (text) => () => log(text); ${source}`,
  );
  for (await new Promise(setImmediate); timers.wait() !== undefined; await new Promise(setImmediate))
    timers.fire();
  return { value, text: logged.join(" ") };
}

/** The order of a program's prints on Node's timers. A disturbed run is repeated, and the gaps grow wider. */
async function orderInNode(source) {
  for (let attempt = 0; attempt < 12; attempt++) {
    const unit = UNIT_MS * Math.min(Math.ceil(1.5 ** attempt), 25);
    // Node cannot tell a sleeping thread from a busy one.
    const code = `const cell = new Int32Array(new SharedArrayBuffer(4));
      const record = (${play})(${JSON.stringify(source)}, ${unit}, (ms) => Atomics.wait(cell, 0, 0, ms));
      process.on("exit", () => console.log(JSON.stringify(record)));`;
    const { order, disturbed } = JSON.parse(
      (await promisify(execFile)(process.execPath, ["-e", code])).stdout,
    );
    if (!disturbed) return order.join(" ");
  }
  assert.fail(`every run in Node was disturbed: ${source}`);
}

const programs = [];
for (let seed = 0; programs.length < CASES / 50; seed++) {
  assert.ok(seed < CASES * 2, "too few generated programs are free of races");
  const source = scheduleSource(dice(seed));
  const { value } = await runVirtually(`(${play})(${JSON.stringify(source)}, ${UNIT_MS}, busy)`);
  const { order, races, units } = value;
  if (!races && units <= 25 && order.length >= 8) programs.push({ seed, source, order: order.join(" ") });
}

describe("generated programs print in the order of Node's real timers", { concurrency: 4 }, () => {
  for (const { seed, source, order } of programs) {
    test(`seed ${seed}`, async () => {
      const nodes = await orderInNode(source);
      assert.equal(order, nodes, `${source}\nprints ${order}\nbut in Node ${nodes}`);
    });
  }
});

/** A claim, a program, and what it logs. */
const CLAIMS = [
  ["a busy wait passes for timers", `setTimeout(say("A"), 50); busy(100); setTimeout(say("B"), 10)`, "A B"],
  ["an overdue timer fires at once", "setTimeout(() => log(now()), 100); busy(200)", "200"],
  ["a shorter busy wait does not delay a timer", "setTimeout(() => log(now()), 100); busy(50)", "100"],
  [
    "an interval counts from its last beat, and drops those that it missed",
    "const beat = setInterval(() => { log(now()); busy(10); if (now() > 120) beat.close(); }, 30); busy(70)",
    "70 100 130",
  ],
  [
    "overdue timers of one delay fire together",
    `setTimeout(say("a"), 20); setTimeout(say("c"), 30); busy(20); setTimeout(say("b"), 20); busy(60)`,
    "a b c",
  ],
  [
    "of timers due together, the one set first fires first",
    `setTimeout(say("a"), 30); setTimeout(() => setTimeout(say("c"), 10), 20); setTimeout(() => setTimeout(say("b"), 20), 10)`,
    "a b c",
  ],
  [
    "an immediate of the top level loses its race with a timer, but not with one that a timer sets",
    `setImmediate(say("i")); setTimeout(() => { log("t"); setTimeout(say("u")); setImmediate(say("j")); })`,
    "t i j u",
  ],
  [
    "an unreferenced immediate waits until something else wakes the loop",
    "setTimeout(() => setImmediate(() => log(now())).unref(), 10); setTimeout(() => setImmediate(say('never')).unref(), 50)",
    "50",
  ],
  [
    "a microtask can clear the next timer that is due, but not put it off",
    `setTimeout(() => queueMicrotask(() => a.refresh()), 10);
    const a = setTimeout(() => { log(now()); queueMicrotask(() => b.close()); }, 10), b = setTimeout(say("b"), 10)`,
    "10",
  ],
  [
    "immediates that wait for a timer end",
    `let done; setTimeout(() => { done = true; }, 3); (function spin() { done ? log("done") : setImmediate(spin); })()`,
    "done",
  ],
  [
    "a timer is cleared by its id, but not as an immediate, nor the other way round",
    `clearTimeout(+setTimeout(say("a"))); clearTimeout(String(setTimeout(say("b")))); clearTimeout(null);
    clearImmediate(setTimeout(say("c"))); clearTimeout(setImmediate(say("d")))`,
    "c d",
  ],
  [
    "glances at the clock move it on a microsecond each, and leave the timers alone",
    `let beats = 0; const beat = setInterval(() => {
      log(now()); for (let glance = 0; glance < 399; glance++) now(); if (++beats === 6) beat.close();
    }, 100)`,
    "100 200 300 401 501 602",
  ],
];
for (const [claim, source, expected] of CLAIMS)
  test(claim, async () => assert.equal((await runVirtually(source)).text, expected));

test("a busy wait on the real clock passes for timers", async () => {
  const source = `setTimeout(say("A"), 15); busy(30); setTimeout(say("B"), 1)`;
  assert.equal((await runVirtually(source, "realClock")).text, "A B");
});

test("a long busy wait takes few readings, and ends on time", async () => {
  const { value, text } = await runVirtually(
    "let count = 0; while (now() < 5000) count++; log(now()); count",
  );
  assert.equal(text, "5000");
  assert.ok(value < 120_000, `${value} readings`);
});

test("timers and clocks need none of the built-ins that a program can replace", async () => {
  const source = `const { ownKeys, deleteProperty } = Reflect;
    const owners = [Array.prototype, Function.prototype, Map.prototype, Set.prototype, Math, Reflect, Object, Date];
    for (let at = 0; at < owners.length; at++)
      for (let keys = ownKeys(owners[at]), key = 0; key < keys.length; key++) deleteProperty(owners[at], keys[key]);
    Number = Object = Map = undefined;
    const beat = setInterval((word) => { log(word); clearInterval(+beat); }, 2.5, "beat");
    setImmediate(log, "immediate"); clearTimeout(setTimeout(log, 1, "never").unref().refresh()); busy(5);`;
  for (const clock of ["pinnedClock", "realClock"])
    assert.equal((await runVirtually(source, clock)).text, "beat immediate");
});

test("ten times the timers cost far less than a hundred times as much", () => {
  const cost = (count) => {
    const { run } = newRealm();
    const before = process.cpuUsage();
    const fired =
      run(`${RUNTIME}; const timers = new runtime.Timers(); runtime.installTimers(globalThis, timers);
      let fired = 0;
      const handles = Array.from({ length: ${count} }, (_, at) => setTimeout(() => fired++, at % 3 ? ${count} - at : 5));
      handles.forEach((handle, at) => at % 2 ? clearTimeout(handle) : at < ${count / 2} && handle.unref());
      setTimeout(() => {}, ${count * 2});
      while (timers.wait() !== undefined) timers.fire();
      fired`);
    assert.equal(fired, count / 2);
    const { user, system } = process.cpuUsage(before);
    return user + system;
  };
  assert.ok(cost(100_000) < 30 * cost(10_000));
});
