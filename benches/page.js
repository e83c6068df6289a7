// How long a learner waits in Chromium, for an output, a first search and the contents: `node benches/page.js`.

import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { launch } from "../tests/browser/support/chromium.js";
import { step, write } from "./lessons.js";
import { medians, SCRATCH, TICKBOOK, time } from "./measure.js";

const RUN_TARGET_MS = 50;
const STEPS = 6;
/** How long the learner reads before acting. */
const READING_MS = 1000;

/** Builds a course whose first lesson has a program. The others have listings, which search treats alike. */
function course(size) {
  const folder = join(SCRATCH, `${size}`);
  const listing = (n) => step(n, "text").replace(/```output[^`]*```/, "");
  write(join(folder, "lessons/0.md"), `# Lesson 0\n\n${step(10000, "js run")}`);
  for (let lesson = 1; lesson < size; lesson++) {
    const steps = Array.from({ length: STEPS }, (_, index) => listing(10000 + lesson * STEPS + index));
    const last = lesson === size - 1 ? "The needle is here.\n" : "";
    write(join(folder, `lessons/${lesson}.md`), `# Lesson ${lesson}\n\n${steps.join("")}${last}`);
  }
  time(folder, TICKBOOK, "build", "--out", "site");
  return pathToFileURL(join(folder, "site/0.html")).href;
}

/** In the page: the milliseconds from a click, with any words typed, until `awaited` is drawn. */
async function wait({ clicked, typed, awaited }) {
  const started = performance.now();
  document.querySelector(clicked).click();
  if (typed) document.querySelector("[type=search]").value = typed;
  while (!document.querySelector(awaited)?.textContent) await new Promise(requestAnimationFrame);
  return performance.now() - started;
}

const [small, large] = [course(200), course(2000)];
const browser = await launch();

/** Gives what times an action on a freshly opened page. */
const timed = (url, action) => async () => {
  const page = await browser.newPage();
  await page.goto(url);
  await page.mouse.move(1, 1);
  await page.waitForTimeout(READING_MS);
  const milliseconds = await page.evaluate(wait, action);
  await page.close();
  return milliseconds;
};

const search = { clicked: "[data-open=search]", typed: "needle", awaited: ".search li" };
const contents = { clicked: "[data-contents]", awaited: ".side [aria-current=page]" };
const { run, few, many, short, long } = await medians({
  run: timed(small, { clicked: "[data-do=run]", awaited: ".output" }),
  few: timed(small, search),
  many: timed(large, search),
  short: timed(small, contents),
  long: timed(large, contents),
});
await browser.close();

console.log(`Run to output: ${run.toFixed(0)} ms (target: ${RUN_TARGET_MS} ms)`);
console.log(`First search result, 200 lessons: ${few.toFixed(0)} ms`);
console.log(
  `First search result, 2,000 lessons: ${many.toFixed(0)} ms, ${(many / few).toFixed(1)} times as long`,
);
console.log(`Opening the contents, 200 and 2,000 lessons: ${short.toFixed(0)} ms, ${long.toFixed(0)} ms`);
