// What a learner takes from the Snake course: their parts in the downloaded game, and a Snake of their own.

import assert from "node:assert/strict";
import { cpSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { pixel, until } from "./support/game.js";
import { button, program, run, write } from "./support/learner.js";
import { buildFrom, open, REPOSITORY, scratch } from "./support/site.js";

const COURSE = join(REPOSITORY, "lessons/snake");
for (const folder of ["game", "small"])
  cpSync(join(COURSE, folder), join(scratch, "answers-source/lessons", folder), { recursive: true });

/** A lesson with just one step of the course. */
function only(lesson, heading) {
  const steps = readFileSync(join(COURSE, lesson), "utf8").split(/^(?=## )/m);
  return `# Snake\n\n${steps.find((step) => step.startsWith(`## ${heading}\n`))}`;
}
const site = buildFrom("answers", {
  "rect.md": only("03-pixels.md", "Write rect"),
  "home.md": only("18-your-game.md", "Take it home"),
  "empty.md": only("18-your-game.md", "Snake from an empty file"),
});

test("the downloaded game is drawn by the learner's rect", async (t) => {
  const page = await open(t, `${site.url}rect.html`);
  const whiteInTheGame = readFileSync(join(COURSE, "game/rect.js"), "utf8").replace(
    "= colour;",
    "= screen.width === 128 ? 0xffffffff : colour;",
  );
  await write(program(page), whiteInTheGame);
  assert.match((await run(program(page))).result, /All tests pass/);

  await page.goto(`${site.url}home.html`);
  await page.getByText("rect.js is yours").waitFor();
  const [download] = await Promise.all([page.waitForEvent("download"), button(page, "Download").click()]);
  const file = join(scratch, "downloaded/index.html");
  await download.saveAs(file);
  await page.goto(pathToFileURL(file).href);
  await until("the first picture", async () => (await pixel(page, 0, 143)).some(Boolean));
  assert.deepEqual(await pixel(page, 0, 100), [255, 255, 255]);
});

test("a Snake that is written in another way passes the last exercise", async (t) => {
  const page = await open(t, `${site.url}empty.html`);
  const card = program(page);
  page.setDefaultTimeout(120_000);
  await card.getByRole("tab", { name: "HTML" }).click();
  await write(card, '<canvas width="300" height="200"></canvas>', "html");
  await card.getByRole("tab", { name: "JavaScript" }).click();
  await write(card, readFileSync(join(REPOSITORY, "tests/fixtures/another-snake.js"), "utf8"));
  assert.match((await run(card)).result, /All tests pass/);
});
