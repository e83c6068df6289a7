// The Survivors course's figures show what the game's code does today.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { FIGURES, FOLDER } from "../../scripts/survivors-figures.js";

for (const [name, picture] of Object.entries(FIGURES)) {
  test(`${name} is current`, () => {
    const stored = readFileSync(new URL(name, FOLDER), "utf8").replaceAll("\r\n", "\n");
    assert.equal(stored, picture, "run `node scripts/survivors-figures.js`");
  });
}
