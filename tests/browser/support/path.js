// Finds the programs that the tests start.

import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

/** The path in the environment variable `variable`, or else the first of `names` on PATH. */
export function findProgram(variable, names) {
  const onPath = process.env.PATH.split(delimiter).flatMap((folder) =>
    names.map((name) => join(folder, name)),
  );
  const found = process.env[variable] ?? onPath.find(existsSync);
  assert.ok(found, `this needs ${names[0]} on PATH, or its path in ${variable}`);
  return found;
}
