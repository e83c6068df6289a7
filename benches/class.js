// A class of 30 uploads at once, with five bots that loop or throw, against 30 sound ones: `node benches/class.js`.

import { mkdtempSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { FEW_ROUNDS, medians, REPOSITORY, SCRATCH, serve, TICKBOOK } from "./measure.js";

const TARGET_RATIO = 1.5;
const wanderer = readFileSync(join(REPOSITORY, "lessons/contest/bots/wanderer.js"), "utf8");
const sound = Array.from({ length: 30 }, (_, index) => wanderer.replace("0.05", `${(index + 20) / 700}`));

/** What goes wrong, by the place in the class. */
const FAULTS = {
  0: "while (moves === 2);",
  7: "while (moves === 1);",
  13: "if (moves === 3000) throw new Error('late');",
  21: "while (moves === 4000);",
  28: "if (Math.random() < 0.00005) for (;;);",
};
const spoil = (code, fault) => `${code}
const move = onmessage;
let moves = 0;
onmessage = (event) => { moves++; ${fault} move(event); };`;
const mixed = sound.map((code, index) => (FAULTS[index] ? spoil(code, FAULTS[index]) : code));

/** The seconds from the uploads until no challenger is left, with this many bots still in the table. */
async function rank(bots, members) {
  const folder = mkdtempSync(join(SCRATCH, "class-"));
  const { child, port, until } = await serve(folder, TICKBOOK, "contest", "serve");
  await until("/top.html", "Top 30");
  const ask = (path, options) =>
    fetch(`http://127.0.0.1:${port}${path}`, options).then((answer) => answer.text());
  const started = performance.now();
  await Promise.all(
    bots.map((body, index) => ask(`/upload?name=bot${index}&author=bench`, { method: "POST", body })),
  );
  while ((await ask("/top.html")).includes('class="challengers"')) await sleep(250);
  const seconds = (performance.now() - started) / 1000;
  child.kill();
  const { ladder } = JSON.parse(readFileSync(join(folder, "contest/standings.json"), "utf8"));
  if (ladder.members.length !== members) throw new Error(`the table has ${ladder.members.length} bots`);
  return seconds;
}

const times = await medians({ sound: () => rank(sound, 30), mixed: () => rank(mixed, 26) }, FEW_ROUNDS);
console.log(`30 sound bots: ${times.sound.toFixed(1)} s`);
console.log(
  `Five of them faulty: ${times.mixed.toFixed(1)} s, ${(times.mixed / times.sound).toFixed(2)} times as long (target: ${TARGET_RATIO})`,
);
