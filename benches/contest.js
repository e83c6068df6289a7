// A challenger's 600 games against a full table of simple bots, and against a tenth of it: `node benches/contest.js`.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { write } from "./lessons.js";
import { medians, REPOSITORY, SCRATCH, TICKBOOK, time } from "./measure.js";

const TARGET_SECONDS = 10;
const wanderer = readFileSync(join(REPOSITORY, "lessons/contest/bots/wanderer.js"), "utf8");

/** Makes a contest with this many members and one challenger, and gives what times its ranking. */
function contest(size) {
  const folder = join(SCRATCH, `${size}`);
  const names = Array.from({ length: size + 1 }, (_, index) => `bot${index}`);
  for (const [index, name] of names.entries()) {
    write(join(folder, `${name}.js`), wanderer.replace("0.05", `${(index + 20) / 700}`));
    time(folder, TICKBOOK, "contest", "submit", `${name}.js`, "--author", "bench");
  }
  // The members' games against each other are not what is measured, so they are left out.
  const standings = JSON.stringify({ ladder: { members: names.slice(0, size), pairings: [] }, out: [] });
  return () => {
    write(join(folder, "contest/standings.json"), standings);
    return time(folder, TICKBOOK, "contest", "rank");
  };
}

const { small, full } = await medians({ small: contest(3), full: contest(30) });
console.log(`60 games: ${small.toFixed(2)} s`);
console.log(
  `600 games: ${full.toFixed(2)} s, ${(full / small).toFixed(1)} times as long (target: ${TARGET_SECONDS} s)`,
);
