// How soon Step through opens in Chromium, and whether dragging keeps up with the screen: `node benches/stepper.js`.

import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { launch } from "../tests/browser/support/chromium.js";
import { write } from "./lessons.js";
import { medians, SCRATCH, TICKBOOK, time } from "./measure.js";

const OPEN_TARGET_MS = 250;
const FRAME_MS = 1000 / 60;

/** Moves a snake of objects through a grid, with a call and a print for each move. */
const snake = (moves) => `const snake = [{ x: 2, y: 0 }, { x: 1, y: 0 }, { x: 0, y: 0 }];
const fruits = new Set(["4,0", "7,0"]);
function move(body, way) {
  const head = { x: body[0].x + way.x, y: body[0].y + way.y };
  body.unshift(head);
  if (!fruits.delete(head.x + "," + head.y)) body.pop();
  return head;
}
for (let tick = 0; tick < ${moves}; tick++) {
  const head = move(snake, { x: 1, y: 0 });
  console.log(tick, head, snake.length);
}`;

const SIZES = { lesson: 20, longest: 2000 };
for (const [name, moves] of Object.entries(SIZES))
  write(join(SCRATCH, `lessons/${name}.md`), `\`\`\`js run\n${snake(moves)}\n\`\`\`\n`);
time(SCRATCH, TICKBOOK, "build", "--out", "site");

/** In the page: the milliseconds from the first click until the first step is drawn. */
async function open() {
  const started = performance.now();
  document.querySelector("[data-do=step]").click();
  while (!document.querySelector(".stepper .now")) await new Promise(requestAnimationFrame);
  return performance.now() - started;
}

/** In the page: what a move of the slider takes with its layout, at the 95th percentile of one drag. */
async function drag() {
  const [slider, times] = [document.querySelector(".stepper input"), []];
  for (let part = 1; part <= 100; part++) {
    await new Promise(requestAnimationFrame);
    const started = performance.now();
    slider.value = (slider.max * part) / 100;
    slider.dispatchEvent(new Event("input"));
    document.body.getBoundingClientRect();
    times.push(performance.now() - started);
  }
  return times.sort((a, b) => a - b)[94];
}

const browser = await launch();
for (const name of Object.keys(SIZES)) {
  let page;
  const { opening, dragging } = await medians({
    async opening() {
      await page?.close();
      page = await browser.newPage();
      await page.goto(pathToFileURL(join(SCRATCH, `site/${name}.html`)).href);
      await page.mouse.move(1, 1);
      await page.waitForTimeout(1000);
      return page.evaluate(open);
    },
    dragging: () => page.evaluate(drag),
  });
  const steps = await page.getAttribute(".stepper input", "max");
  const target = name === "lesson" ? ` (target: ${OPEN_TARGET_MS} ms)` : "";
  console.log(`${steps} steps: opens in ${opening.toFixed(0)} ms${target}`);
  console.log(
    `  a move of the slider: ${dragging.toFixed(1)} ms, ${(dragging / FRAME_MS).toFixed(2)} of a frame at 60 Hz`,
  );
  await page.close();
}
await browser.close();
