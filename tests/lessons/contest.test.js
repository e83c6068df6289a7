// What the contest's course shows but does not run: its figures, and the games that rank its example bots.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { COURSE, GENERATED } from "../../scripts/contest/generate.js";
import { play } from "../../scripts/contest/match.js";

const read = (path) => readFileSync(new URL(path, COURSE), "utf8");

for (const [path, make] of Object.entries(GENERATED)) {
  test(`${path} is what the referee and the bots give`, () => {
    assert.equal(read(path), make(), "run `node scripts/contest/generate.js`");
  });
}

test("the script plays the games that the checker plays", () => {
  const [fencer, explorer] = play(["fencer", "explorer"], 1).fields;
  assert.ok(read("04-fence-and-fill.md").includes(`seed 1: you ${fencer}, explorer ${explorer}\n`));
  const [blue, orange] = play(["wanderer", "wanderer"], 3).fields;
  assert.ok(read("02-first-bot.md").includes(`seed 3: you ${blue}, wanderer ${orange}\n`));
});

test("the course and the docs list the bots from the fewest wins to the most", () => {
  const won = {};
  for (const { bots, wins } of JSON.parse(read("results.json"))) {
    for (const side of [0, 1]) won[bots[side]] = (won[bots[side]] ?? 0) + wins[side];
  }
  const order = Object.keys(won).sort((a, b) => won[a] - won[b]);
  const names = (text, pattern) => [...text.matchAll(pattern)].map((match) => match[1]);
  const [sentence] = /from the weakest to the strongest:.*/.exec(read("../../docs/contest.md"));
  assert.deepEqual(names(sentence, /`(\w+)`/g), order);
  assert.deepEqual(names(read("07-arena.md"), /^\| `(\w+)` \|/gm), order);
});
