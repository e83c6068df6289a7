// Games, widgets and replays.

import assert from "node:assert/strict";
import { test } from "node:test";
import { playFor, printed, settled } from "../support/game.js";
import { block, button, sees, stopClock } from "../support/learner.js";
import { buildFrom, open } from "../support/site.js";

const site = buildFrom("playing", {
  "game.js": `export const game = {
  width: 100, height: 50, rate: 10, players: 5,
  create: (seed) => (globalThis.seen = { seed, ticks: [] }),
  update: (state, inputs) => state.ticks.push(inputs),
  draw: (state) => console.log(JSON.stringify(state)),
  sound: () => new Float32Array(2400),
};\n`,
  "a.md": [
    "# A\n\n## Game\n\n",
    block("js play", 'export { game as default } from "./game.js";'),
    "## Widget\n\n",
    block(
      "js widget",
      'import { game } from "./game.js";\nexport const mount = (element, { play }) => play(element, game);',
    ),
    "## Scene\n\n",
    block("js run", "console.log(1);"),
    block(
      "js replay",
      "show([0, 1, 2].map((n) => ({ tick: n * 10, score: n, hp: [30, 100], ships: [{ x: n, y: 0 }], rocks: [{ x: 1, y: 9 }] })));",
    ),
  ].join(""),
});

/** Opens the game on a clock that only the test moves. */
async function openGame(t, prepare) {
  const page = await open(t, `${site.url}a.html`, { prepare });
  await stopClock(page);
  await button(page, "Play").click();
  return { page, seen: async () => JSON.parse((await printed(page)).at(-1)) };
}

test("a game keeps its tick rate, pauses when it is left, and restarts with a new seed", async (t) => {
  const { page, seen } = await openGame(t);
  await playFor(page, 2050);
  assert.equal((await seen()).ticks.length, 20);
  await page.getByRole("heading", { name: "Game" }).click();
  await playFor(page, 1000);
  await sees(page, "Paused");
  const before = await seen();
  assert.equal(before.ticks.length, 20);
  await button(page, "Restart").click();
  await settled(page);
  assert.deepEqual((await seen()).ticks, []);
  assert.notEqual((await seen()).seed, before.seed);
  assert.equal((await page.locator(".game").boundingBox()).width % 100, 0);
});

test("five players share the keyboard, and taps between ticks all count, in order", async (t) => {
  const { page, seen } = await openGame(t);
  for (const key of ["ArrowLeft", "ArrowUp", "KeyQ", "KeyQ", "KeyK", "KeyH"]) await page.keyboard.press(key);
  await page.keyboard.down("Digit8");
  await playFor(page, 450);
  assert.deepEqual((await seen()).ticks, [
    [4, 16, 2, 8, 1],
    [1, 0, 0, 0, 1],
    [0, 16, 0, 0, 1],
    [0, 0, 0, 0, 1],
  ]);
  assert.equal(await page.locator(".counter").textContent(), "1/3");
});

test("each tick's sound starts where the last one's ended, until it is muted", async (t) => {
  const { page } = await openGame(t, () => {
    globalThis.starts = [];
    Object.defineProperty(BaseAudioContext.prototype, "currentTime", { get: () => performance.now() / 1000 });
    AudioBufferSourceNode.prototype.start = function (time) {
      globalThis.starts.push([time, time + this.buffer.duration].map((edge) => Math.round(edge * 24_000)));
    };
  });
  await playFor(page, 350);
  await button(page, "Sound").click();
  await playFor(page, 300);
  const [first, second, third, ...rest] = await page.evaluate(() => globalThis.starts);
  assert.deepEqual([second[0], third[0], rest], [first[1], second[1], []]);
});

test("the label of a paused game covers none of it", async (t) => {
  const page = await open(t, `${site.url}a.html`);
  const label = await page.getByText("Press to play").boundingBox();
  const game = await page.locator(".game").boundingBox();
  assert.ok(label.y >= game.y + game.height);
});

test("a widget has its imports and the player", async (t) => {
  const page = await open(t, `${site.url}a.html#widget`);
  await button(page, "Play").click();
  await page.waitForFunction(() => globalThis.seen.ticks.length > 0);
});

test("a replay draws a game that is not a grid, and can be scrubbed and played", async (t) => {
  const page = await open(t, `${site.url}a.html#scene`);
  const picture = () => page.locator(".replay canvas").evaluate((canvas) => canvas.toDataURL());
  const first = await picture();
  assert.deepEqual(await page.locator(".legend li").allTextContents(), ["ships", "rocks"]);
  await page.locator(".replay").getByRole("slider").fill("1");
  await sees(page, "Tick 10");
  assert.notEqual(await picture(), first);
  await button(page, "Play").click();
  await sees(page, "score: 2");
  await sees(page, "hp: 30 | 100");
});
