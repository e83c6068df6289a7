// Each feature through the command that users call, on a small input and on one ten times the size:
// `node benches/features.js`. A ratio well over 10 means work that grows faster than its input.

import { cpSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { generate, step, write } from "./lessons.js";
import { FEW_ROUNDS, medians, REPOSITORY, remove, SCRATCH, TICKBOOK, time } from "./measure.js";

const times = (count, make) => Array.from({ length: count }, (_, index) => make(index)).join("");

function copy(from, folder, lesson, cases) {
  cpSync(join(REPOSITORY, from), folder, { recursive: true });
  const file = join(folder, "lessons", lesson);
  write(file, readFileSync(file, "utf8").replace(/cases=\d+/, `cases=${cases}`));
}

const PROSE = "Some *prose* with `code` and a [link](#top) in it, as long as a line in a lesson would be.\n";

/** Each makes a project of some size, and names the larger size and the command. */
const FEATURES = {
  "KB of prose in one lesson, build": [
    2000,
    (folder, size) =>
      write(
        join(folder, "lessons/a.md"),
        times(size, (n) => `## Step ${n}\n\n${PROSE.repeat(11)}\n`),
      ),
    "build",
  ],
  "programs in one lesson, build": [
    1000,
    (folder, size) =>
      write(
        join(folder, "lessons/a.md"),
        times(size, (n) => step(10000 + n, "js run")),
      ),
    "build",
  ],
  "lessons without outputs, update": [
    200,
    (folder, size) => {
      const programs = (lesson) =>
        times(6, (n) => step(10000 + lesson * 6 + n, "js run").replace(/```output.*/s, ""));
      times(size, (lesson) => write(join(folder, `lessons/${lesson}.md`), programs(lesson)));
    },
    "update",
  ],
  "parity cases, check": [
    10000,
    (folder, size) => copy("tests/fixtures/example", folder, "01-head-on.md", size),
    "check",
  ],
  "parity cases of an external reference, check": [
    1000,
    (folder, size) => copy("examples/life", folder, "01-glider.md", size),
    "check",
  ],
};

process.env.CARGO_TARGET_DIR = join(SCRATCH, "target");
time(join(REPOSITORY, "examples/life/life"), "cargo", "build", "--examples");

const folder = join(SCRATCH, "project");
for (const [name, [large, make, command]] of Object.entries(FEATURES)) {
  const measure = (size) => () => {
    remove(folder);
    make(folder, size);
    return time(folder, TICKBOOK, command, "--no-cache");
  };
  const { small, big } = await medians({ small: measure(large / 10), big: measure(large) }, FEW_ROUNDS);
  console.log(
    `${`${large} ${name}`.padEnd(52)} ${big.toFixed(3)} s, ${(big / small).toFixed(1)} times a tenth of it`,
  );
}

generate(folder, 1);
const rest = await medians({
  "One small file, check": () =>
    time(join(folder, "tickbook"), TICKBOOK, "check", "--no-cache", "lessons/0.md"),
  "Our three courses, cold build": () =>
    time(REPOSITORY, TICKBOOK, "build", "--no-cache", "--out", join(SCRATCH, "a")),
  "Our three courses, build again": () => time(REPOSITORY, TICKBOOK, "build", "--out", join(SCRATCH, "a")),
});
for (const [name, seconds] of Object.entries(rest)) console.log(`${name.padEnd(52)} ${seconds.toFixed(3)} s`);
