// What claims, TypeScript, chains and packages cost, each against its plain twin: `node benches/tutorials.js`.
// The packages are those of examples/larder, so run `npm ci` there first.

import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { step, write } from "./lessons.js";
import { medians, REPOSITORY, SCRATCH, TICKBOOK, time } from "./measure.js";

const times = (count, make) => Array.from({ length: count }, (_, index) => make(index)).join("");
const block = (info, code) => `\`\`\`${info}\n${code}\n\`\`\`\n\n`;

/** Writes a project, and gives a way to time a cold build of it. */
function project(name, lessons, lesson) {
  const folder = join(SCRATCH, name);
  times(lessons, (number) => write(join(folder, `lessons/${number}.md`), lesson(number)));
  symlinkSync(join(REPOSITORY, "examples/larder/node_modules"), join(folder, "node_modules"), "junction");
  return () => time(folder, TICKBOOK, "build", "--no-cache");
}

/** A usual program without its own prints, and three results of which `end` makes the rest of the block. */
function withResults(number, end) {
  const [, code] = /```js\n(.*?)```/s.exec(step(10000 + number, "js"));
  const results = [
    [`console.log(${number} + 1);`, `${number + 1}`],
    [`console.log("size", [${number}].length);`, "size 1"],
    [`console.log([${number}, "a"]);`, `[ ${number}, 'a' ]`],
  ];
  return end(code.replaceAll("console.log", "Array.of"), results);
}

const sixOf = (program) => (lesson) => times(6, (index) => program(lesson * 6 + index));
const outputs = (code, results) =>
  block("js run", code + results.map(([print]) => print).join("\n")) +
  block("output", results.map(([, text]) => text).join("\n"));
const claims = (code, results) =>
  block(
    "js run",
    code + results.map(([print, text], index) => `${print} // ${index ? "=> " : ""}${text}`).join("\n"),
  );
const typed = (number) =>
  step(10000 + number, "ts run")
    .replace("```ts run\n", `$&interface Step${number} { n: number }\n`)
    .replace(/^let (\w+)/gm, "$&: number");
const chain = (length) => () =>
  block("js run", "let total = 0;") +
  times(length - 1, (n) =>
    block(
      "js run continue",
      `const part${n} = [${n}];\ntotal += part${n}.length;\nconsole.log(total); // ${n + 1}`,
    ),
  );
const packaged = (first) => () =>
  times(50, (n) => block("js run", `${first}\nchunk([${n}, 1], 1).length; // => 2`));

const PAIRS = {
  "1,200 programs with three claims, against output blocks": [
    project(
      "claims",
      200,
      sixOf((number) => withResults(number, claims)),
    ),
    project(
      "outputs",
      200,
      sixOf((number) => withResults(number, outputs)),
    ),
  ],
  "1,200 programs in TypeScript, against JavaScript": [
    project("typescript", 200, sixOf(typed)),
    project(
      "javascript",
      200,
      sixOf((number) => step(10000 + number, "js run")),
    ),
  ],
  "A chain of 200, against a chain of 20": [project("long", 1, chain(200)), project("short", 1, chain(20))],
  "50 programs that import from lodash-es, against their own function": [
    project("package", 1, packaged('import { chunk } from "lodash-es";')),
    project("own", 1, packaged("export const chunk = (list) => list.map((item) => [item]);")),
  ],
};

for (const [name, [measured, plain]] of Object.entries(PAIRS)) {
  const seconds = await medians({ measured, plain });
  console.log(
    `${name.padEnd(68)} ${seconds.measured.toFixed(3)} s, ${(seconds.measured / seconds.plain).toFixed(2)} times`,
  );
}
