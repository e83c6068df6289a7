// A downloaded program prints in Node what it prints in the page.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { runDownload } from "../support/download.js";
import { block, button, program, run, write } from "../support/learner.js";
import { buildFrom, open } from "../support/site.js";

const CLOCK = `console.log(Math.random(), new Date().toString(), new Date(2024, 0, 15).getTime());
for (const start = Date.now(); Date.now() < start + 3; );
console.log(performance.now());
let ticks = 0;
const interval = setInterval(() => {
  console.log(Date.now(), Math.random());
  if (++ticks === 3) clearInterval(interval);
}, 10);
setTimeout(() => Promise.resolve().then(() => console.log("microtask")), 20);
setImmediate(() => console.log("immediate"));
setTimeout(() => console.log(performance.now()), 1050);
setTimeout(() => console.log("never"), 2000).unref();`;

/** A title, the block's options and its code; then the file to run, and the others in the download. */
const CASES = [
  ["its setup", "use=shared", "console.log(one);", "lesson.js", []],
  ["top-level await", "", "console.log(await 1);", "lesson.mjs", []],
  [
    "an import",
    "",
    'import { two } from "./lib/two.js";\nconsole.log(two);',
    "lesson.js",
    ["lib/two.js", "package.json"],
  ],
  ["a seed and timers", "seed=7", CLOCK, "lesson.js", ["package.json", "seed.cjs"]],
  [
    "a seed that an import draws from",
    "seed=8",
    `import { roll } from "./seed.js";
await new Promise((later) => setTimeout(later, 30));
console.log(roll, Math.random(), new Date());`,
    "lesson.js",
    ["package.json", "seed.cjs", "seed.js"],
  ],
  [
    "a seed in a script that imports",
    "seed=9",
    'import("./seed.js").then(({ roll }) => console.log(roll, this));',
    "lesson.cjs",
    ["package.json", "seed.cjs", "seed.js"],
  ],
  [
    "a seed in a strict script",
    "seed=0",
    '#!/usr/bin/env node\n"use strict";\nconsole.log(Math.random(), (function () { return this; })());',
    "lesson.js",
    ["package.json", "seed.cjs"],
  ],
  [
    "dates and no seed",
    "",
    'console.log(new Date(2024, 0, 15), new Date(0).getHours(), new Date("2024-01-15T10:00"));',
    "lesson.js",
    ["package.json", "seed.cjs"],
  ],
];

const site = buildFrom("downloading", {
  "lib/two.js": "export const two = 2;\n",
  "seed.js": "export const roll = Math.random();\n",
  "rival.js": 'onmessage = ({ data }) => postMessage({ id: data.id, direction: "up" });\n',
  "a.md": [
    "# A\n\n",
    block("js setup name=shared", "const one = 1;"),
    ...CASES.map(([, options, code], index) => `## Case ${index}\n\n${block(`js run ${options}`, code)}`),
    "## Exercise\n\n",
    block("js exercise", "const n = 0;"),
    block("js solution", "const n = 1;"),
    block("js tests", 'test("is one", () => assert.equal(n, 1));'),
    "## Bot\n\n",
    block(
      "js bot against=rival.js seed=3",
      'onmessage = ({ data }) => postMessage({ id: data.id, direction: Date.now() ? "up" : "left" });',
    ),
  ].join(""),
});

async function download(page) {
  const [file] = await Promise.all([
    page.waitForEvent("download"),
    button(program(page), "Download").click(),
  ]);
  return [file.suggestedFilename(), readFileSync(await file.path())];
}

for (const [index, [title, , , entry, others]] of CASES.entries()) {
  test(`a download with ${title} prints the verified output in Node`, async (t) => {
    const page = await open(t, `${site.url}a.html#case-${index}`);
    assert.deepEqual(runDownload(...(await download(page)), entry), {
      files: [entry, ...others].sort(),
      output: await program(page).locator("samp").textContent(),
    });
  });
}

test("a download holds the learner's edit, and an exercise's seed once the code needs it", async (t) => {
  const page = await open(t, `${site.url}a.html#exercise`);
  assert.equal((await download(page))[0], "lesson.js");
  await write(program(page), "const n = await 1;\nconsole.log(Math.random());");
  const { output } = await run(program(page));
  assert.match(output, /^0\.\d+$/);
  assert.equal(runDownload(...(await download(page)), "lesson.js").output, output);
});

test("a bot is downloaded as one plain file, which the arena can take", async (t) => {
  const [name, bytes] = await download(await open(t, `${site.url}a.html#bot`));
  assert.equal(name, "bot.js");
  assert.match(String(bytes), /^onmessage = /);
});
