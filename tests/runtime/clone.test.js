import assert from "node:assert/strict";
import { test } from "node:test";
import { everything, load, newRealm } from "./support/runtime.js";
import { CASES, dice, valueSource } from "./support/values.js";

const { clone } = await load("clone.ts");
const { global, host, run } = newRealm();

function outcome(action) {
  try {
    return everything(action());
  } catch (error) {
    return `${error.name} ${error.code}: ${error.message}`;
  }
}

test("generated values are copied or refused as in Node", () => {
  let copied = 0;
  for (let seed = 0; seed < CASES; seed++) {
    const source = valueSource(dice(seed), 2);
    const value = run(source);
    host.doubts = [];
    const ours = outcome(() => clone(global, value, host));
    const nodes = outcome(() => structuredClone(value));
    if (host.doubts.length) {
      assert.equal(ours.startsWith("DataCloneError"), nodes.startsWith("DataCloneError"), source);
      continue;
    }
    assert.equal(ours, nodes, `${source}\n${ours}\n${nodes}`);
    if (!ours.startsWith("DataCloneError")) copied++;
  }
  assert.ok(copied > CASES / 2 && copied < CASES);
});

test("a copy shares nothing with its source, and keeps what was shared inside it", () => {
  const source = run(
    "const bytes = new Uint8Array(2), item = {}; [item, item, bytes, new DataView(bytes.buffer)]",
  );
  const copy = clone(global, source, host);
  assert.equal(copy[0], copy[1]);
  assert.equal(copy[2].buffer, copy[3].buffer);
  assert.notEqual(copy[0], source[0]);
  assert.notEqual(copy[2].buffer, source[2].buffer);
});

test("copies and errors belong to the program's realm", () => {
  for (const name of [
    "Object",
    "Array",
    "Map",
    "Set",
    "Date",
    "RegExp",
    "TypeError",
    "Int8Array",
    "Number",
  ]) {
    assert.ok(clone(global, new globalThis[name](), host) instanceof global[name], name);
  }
  assert.throws(() => clone(global, () => {}, host), global.Error);
});

test("a key named __proto__ stays a key", () => {
  assert.deepEqual(Object.keys(clone(global, JSON.parse('{ "__proto__": {} }'), host)), ["__proto__"]);
});
