import assert from "node:assert/strict";
import { test } from "node:test";
import { load, newBrowser } from "./support/runtime.js";
import { APPLYING, DIFFERENCES, exampleOf } from "./support/versions.js";

const { createAssert } = await load("assert.ts");
const browser = await newBrowser();

/** The version whose output the table gives as expected. */
const REFERENCE = "v24.16.";

// The other tests make allowances for these, so here they are held to Node 24's result under every version.
for (const row of DIFFERENCES) {
  test(`as in Node 24, ${row.what}`, () => {
    const example = exampleOf(row, browser, createAssert(browser.global, browser.host));
    assert.equal(browser.printed(example), `${row.expected}\n`);
    assert.ok(
      !(process.version.startsWith(REFERENCE) && APPLYING.includes(row)),
      "Node 24 disagrees with the table",
    );
  });
}
