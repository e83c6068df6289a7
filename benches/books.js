// What diagrams add to a save, and how a book without them builds against `$BASELINE`, another tickbook binary:
// `node benches/books.js`.

import { appendFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { generate, write } from "./lessons.js";
import { medians, remove, SCRATCH, serve, TICKBOOK, time } from "./measure.js";

const compare = (what, { ours, other }, name) =>
  console.log(`${what}: ${ours.toFixed(3)} s, ${(ours / other).toFixed(2)} times ${name}`);

if (process.env.BASELINE) {
  generate(join(SCRATCH, "plain"), 200);
  const folder = join(SCRATCH, "plain/tickbook");
  const build = (binary, name, isCold) => () => {
    process.env.TICKBOOK_CACHE = join(SCRATCH, `${name}-cache`);
    if (isCold) remove(join(folder, name), process.env.TICKBOOK_CACHE);
    return time(folder, binary, "build", "--out", name);
  };
  for (const isCold of [true, false]) {
    const builds = {
      ours: build(TICKBOOK, "ours", isCold),
      other: build(process.env.BASELINE, "other", isCold),
    };
    compare(
      `${isCold ? "Cold" : "Cached"} build of 200 plain lessons`,
      await medians(builds),
      "the baseline's",
    );
  }
}

const diagram = (n) => {
  const arrows = Array.from({ length: 12 }, (_, to) => `N${to >> 1} -->|${n}| N${to + 1}[Step ${to + 1}]`);
  return `\`\`\`mermaid\nflowchart TD\n${arrows.join("\n")}\n\`\`\`\n\n$$\\sum_{i=1}^{${n}} i^2$$\n\n`;
};
const book = join(SCRATCH, "book");
write(
  join(book, "lessons/drawn.md"),
  `# Drawn\n\n${Array.from({ length: 10 }, (_, n) => diagram(n)).join("")}`,
);
write(join(book, "lessons/plain.md"), "# Plain\n");
const server = await serve(book, TICKBOOK, "serve");
await server.until("/drawn.html", "Drawn");
let saves = 0;
const save = (name) => async () => {
  await sleep(300);
  const [word, started] = [`save${++saves}x`, performance.now()];
  appendFileSync(join(book, `lessons/${name}.md`), `\nThe ${word}.\n`);
  await server.until(`/${name}.html`, word);
  return (performance.now() - started) / 1000;
};
compare(
  "A save with ten diagrams",
  await medians({ ours: save("drawn"), other: save("plain") }),
  "one with none",
);
const build =
  (...options) =>
  () =>
    time(book, TICKBOOK, "build", ...options);
compare("A cached build of them", await medians({ ours: build(), other: build("--no-cache") }), "a cold one");
process.exit();
