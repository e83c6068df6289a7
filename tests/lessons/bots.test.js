// The arena's example bots are the ones that the contest's course builds. The binary has its own copies.

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";

function bots(path) {
  const folder = new URL(`../../${path}/`, import.meta.url);
  const read = (name) => [name, readFileSync(new URL(name, folder), "utf8")];
  return Object.fromEntries(readdirSync(folder).map(read));
}

test("the arena's examples are the course's bots, under the names in the docs", () => {
  const examples = bots("site/contest/bots");
  assert.deepEqual(examples, bots("lessons/contest/bots"));
  assert.deepEqual(
    Object.keys(examples).sort(),
    ["explorer", "fencer", "jitter", "mapper", "mower", "wanderer"].map((name) => `${name}.js`),
  );
});
