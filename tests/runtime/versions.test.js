import assert from "node:assert/strict";
import { test } from "node:test";
import { load, newBrowser } from "./support/runtime.js";
import { CASES, dice, valueSource } from "./support/values.js";
import { APPLYING, EQUALITY, exampleOf, isExplained, PRINTING } from "./support/versions.js";

const { createAssert } = await load("assert.ts");
const browser = await newBrowser();

/** The version whose output the table gives as expected. */
const REFERENCE = "v24.16.";

// The other tests make allowances for these, so here they are held to Node 24's result under every version.
for (const row of [...PRINTING, ...EQUALITY]) {
  test(`as in Node 24, ${row.what}`, () => {
    const example = exampleOf(row, browser, createAssert(browser.global, browser.host));
    assert.equal(browser.printed(example), `${row.expected}\n`);
    assert.ok(
      !(process.version.startsWith(REFERENCE) && APPLYING.includes(row)),
      "Node 24 disagrees with the table",
    );
  });
}

test("the table lets few generated cases differ from this Node", () => {
  const share = (explained) =>
    Array.from({ length: CASES }, (_, seed) => dice(seed)).filter(explained).length / CASES;
  assert.equal(
    share((random) => isExplained(`console.log(${valueSource(random)})`)),
    0,
  );
  const pair = (source) => `${source}, ${source}`;
  assert.ok(share((random) => isExplained(pair(valueSource(random, 2)), EQUALITY)) < 0.15);
});
