// The game that opens the contest's course, in which the learner moves as blind as a bot.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { block, button, stopClock } from "./support/learner.js";
import { buildFrom, open, REPOSITORY } from "./support/site.js";

const read = (path) => readFileSync(join(REPOSITORY, "lessons", path), "utf8");

const site = buildFrom("blind", {
  "snake/game/kit.js": read("snake/game/kit.js"),
  "contest/game/referee.js": read("contest/game/referee.js"),
  "contest/blind.js": /^```js play\b.*?\n(.*?)^```$/ms.exec(read("contest/01-rules.md"))[1],
  // As a widget it draws in the page itself, where the test can read its words.
  "contest/blind.md": block(
    "js widget",
    'import game from "./blind.js";\nexport const mount = (element, { play }) => play(element, game);',
  ),
});

/** Keeps the line of text under the board. */
function prepare() {
  CanvasRenderingContext2D.prototype.fillText = (text) => {
    globalThis.caption = text;
  };
}

function showsOrange(canvas) {
  const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
  return data.some((red, at) => at % 4 === 0 && red > 200 && data[at + 2] < 100);
}

test("a held key makes 7 moves a second, and the opponent is hidden until the last", async (t) => {
  const page = await open(t, `${site.url}contest/blind.html`, { prepare });
  await stopClock(page);
  await button(page, "Play").click();
  const caption = () => page.evaluate(() => globalThis.caption);

  await page.keyboard.down("ArrowUp");
  await page.clock.runFor(2050);
  assert.match(await caption(), /^You \d+, 56 moves left$/);
  assert.equal(await page.locator("canvas").evaluate(showsOrange), false);

  await page.clock.runFor(8100);
  assert.match(await caption(), /^You \d+, opponent \d+$/);
  assert.equal(await page.locator("canvas").evaluate(showsOrange), true);
});
