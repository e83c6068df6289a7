// The generated files of the contest's course. `node scripts/contest/generate.js` writes them,
// and `tests/lessons/contest.test.js` fails if they are out of date.

import { writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { FIGURES } from "./figures.js";
import { roundRobin } from "./match.js";

const BOTS = ["jitter", "mower", "mapper", "wanderer", "explorer", "fencer"];

function results() {
  const lines = roundRobin(BOTS, 100).map((pairing) => `  ${JSON.stringify(pairing)}`);
  return `[\n${lines.join(",\n")}\n]\n`;
}

export const COURSE = new URL("../../lessons/contest/", import.meta.url);

/** For each file of the course, the function that gives its text. */
export const GENERATED = {
  "results.json": results,
  ...Object.fromEntries(Object.entries(FIGURES).map(([name, draw]) => [`figures/${name}.svg`, draw])),
};

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  for (const [path, make] of Object.entries(GENERATED)) writeFileSync(new URL(path, COURSE), make());
}
