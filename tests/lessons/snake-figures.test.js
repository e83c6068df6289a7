import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { FIGURES, FOLDER } from "../../scripts/snake-figures.js";

test("the Snake course's figures show what its code does", () => {
  assert.deepEqual(readdirSync(FOLDER).sort(), Object.keys(FIGURES).sort());
  for (const [name, svg] of Object.entries(FIGURES)) {
    const saved = readFileSync(new URL(name, FOLDER), "utf8").replaceAll("\r\n", "\n");
    assert.ok(saved === svg, `${name} is out of date: run \`node scripts/snake-figures.js\``);
  }
});
