// tickbook against mdBook, Hugo and Deno, whichever are on PATH, on the same lessons: `node benches/peers.js`.

import { appendFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { generate } from "./lessons.js";
import {
  FEW_ROUNDS,
  isInstalled,
  medians,
  peakMemory,
  remove,
  SCRATCH,
  serve,
  TICKBOOK,
  time,
} from "./measure.js";

const has = Object.fromEntries(["mdbook", "hugo", "deno"].map((peer) => [peer, isInstalled(peer)]));
const at = (count, path) => join(SCRATCH, String(count), path);
for (const count of [16, 200, 2000]) generate(at(count, ""), count);

function report(what, ours, peer, theirs) {
  const comparison = theirs
    ? `${theirs.toFixed(3)} s, ${(theirs / ours).toFixed(1)} times as long`
    : "is not on PATH";
  console.log(`${what.padEnd(42)} ${ours.toFixed(3)} s   ${peer} ${comparison}`);
}

function cold(count, tool, output, ...command) {
  remove(at(count, `${tool}/${output}`), process.env.TICKBOOK_CACHE);
  return time(at(count, tool), ...command);
}

let edits = 0;
/** Adds a sentence and a program to a lesson, and gives a word that only the new version has. */
function edit(path, info) {
  const word = `edit${++edits}x`;
  appendFileSync(at(200, path), `\nThe ${word}.\n\n\`\`\`${info}\nconsole.log(${edits});\n\`\`\`\n`);
  return word;
}

const builds = {};
for (const count of [16, 200, 2000]) {
  const measurements = {
    ours: () => cold(count, "tickbook", "dist", TICKBOOK, "build"),
    mdbook: has.mdbook && (() => cold(count, "mdbook", "book", "mdbook", "build")),
    hugo: has.hugo && (() => cold(count, "hugo", "public", "hugo", "build")),
  };
  const { ours, mdbook, hugo } = await medians(measurements, count === 2000 ? FEW_ROUNDS : undefined);
  builds[count] = ours;
  report(`Cold build, ${count} lessons`, ours, "mdBook", mdbook);
  report("", ours, "Hugo", hugo);
}

time(at(200, "tickbook"), TICKBOOK, "build");
const changed = await medians({
  ours: () => edit("tickbook/lessons/7.md", "js run") && time(at(200, "tickbook"), TICKBOOK, "build"),
  mdbook: has.mdbook && (() => edit("mdbook/src/7.md", "js") && time(at(200, "mdbook"), "mdbook", "build")),
});
report("Build after one change, 200 lessons", changed.ours, "mdBook", changed.mdbook);

// Deno keeps its own cache from round to round, which can only help it.
const checks = await medians({
  ours: () => cold(16, "tickbook", "dist", TICKBOOK, "check"),
  deno: has.deno && (() => time(at(16, "deno"), "deno", "test", "--doc", "--no-check", ".")),
});
report("Cold check, 16 lessons", checks.ours, "deno test --doc", checks.deno);

async function saving(tool, file, info, page, ...command) {
  const server = await serve(at(200, tool), ...command);
  await server.until(page, "Lesson 7");
  return async () => {
    // A random wait, so that saves do not fall in step with a watcher's own timer.
    await sleep(700 + Math.random() * 500);
    const started = performance.now();
    await server.until(page, edit(`${tool}/${file}`, info));
    return (performance.now() - started) / 1000;
  };
}
const saves = await medians({
  ours: await saving("tickbook", "lessons/7.md", "js run", "/7.html", TICKBOOK, "serve"),
  hugo: has.hugo && (await saving("hugo", "content/7.md", "js", "/7/", "hugo", "server")),
});
report("Save to served page, 200 lessons", saves.ours, "hugo server", saves.hugo);

remove(at(2000, "tickbook/dist"), process.env.TICKBOOK_CACHE);
const memory = await peakMemory(at(2000, "tickbook"), TICKBOOK, "build");
const growth = (builds[2000] / builds[200]).toFixed(1);
console.log(`2,000 lessons take ${growth} times as long as 200, and ${memory.toFixed(0)} MB in all`);
process.exit();
