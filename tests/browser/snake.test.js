// The Snake of the first lesson, played by keys and watched through its canvas.

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { BLUE, LIME, PALETTE, PINE, RED, SLATE, YELLOW } from "../../lessons/snake/game/palette.js";
import { playFor } from "./support/game.js";
import { button, stopClock } from "./support/learner.js";
import { buildFrom, open, REPOSITORY } from "./support/site.js";

const COURSE = join(REPOSITORY, "lessons/snake");
const filesIn = (folder) => readdirSync(join(COURSE, folder)).map((name) => `${folder}/${name}`);
const paths = ["01-the-game.md", ...filesIn("game"), ...filesIn("figures")];
const site = buildFrom(
  "snake",
  Object.fromEntries(paths.map((path) => [path, readFileSync(join(COURSE, path), "utf8")])),
);

/** The milliseconds between a new snake's steps. */
const STEP = 8000 / 30;

/** Opens a day's challenge, on a clock that only the test moves, and counts its sounds. */
async function openDay(t, date) {
  const prepare = () => {
    const { start } = AudioBufferSourceNode.prototype;
    globalThis.sounds = 0;
    AudioBufferSourceNode.prototype.start = function (when) {
      globalThis.sounds++;
      start.call(this, when);
    };
  };
  const page = await open(t, `${site.url}01-the-game.html`, { prepare });
  await stopClock(page, Date.parse(`${date}T12:00Z`));
  await button(page, "Play").click();
  return page;
}

/** Taps a key, if one is given, and lets that many steps go by. */
async function steer(page, key, steps) {
  if (key) await page.keyboard.press(key);
  await playFor(page, Math.round(steps * STEP));
}

/** The cells, as "x,y", whose middle pixel has that colour. */
function cells(page, colour) {
  return page.locator("canvas.game").evaluate((canvas, hex) => {
    const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
    const pixels = new DataView(data.buffer);
    const colourAt = (x, y) => pixels.getUint32(((11 + y * 8) * canvas.width + 3 + x * 8) * 4) >>> 8;
    const all = Array.from({ length: 16 * 17 }, (_, index) => [index % 16, index >> 4]);
    return all.filter(([x, y]) => colourAt(x, y) === Number.parseInt(hex.slice(1), 16)).map(String);
  }, PALETTE[colour]);
}

test("a game of Snake is eaten, lost, replayed, and raced as a ghost", async (t) => {
  const page = await openDay(t, "2027-03-18");
  await steer(page, null, 3);
  assert.deepEqual(await cells(page, LIME), ["4,8"], "it waits for a key");
  assert.deepEqual(await cells(page, RED), ["9,6"]);

  await steer(page, "ArrowUp", 2.5);
  await steer(page, "ArrowRight", 4);
  assert.deepEqual(await cells(page, LIME), ["8,6"], "it steps every 8 ticks of 30 a second");
  await steer(page, null, 1);
  assert.deepEqual(await cells(page, PINE), ["6,6", "7,6", "8,6"], "the fruit adds a cell");
  assert.equal(await page.evaluate(() => globalThis.sounds), 7, "each step has its beat");

  await steer(page, null, 10);
  assert.ok((await cells(page, RED)).includes("15,6"), "the edge ends it");
  await steer(page, "ArrowLeft", 4.5);
  assert.deepEqual(await cells(page, LIME), ["6,6"], "the replay takes the same turns");

  await steer(page, null, 13);
  await steer(page, "Space", 1);
  await steer(page, "ArrowDown", 3.5);
  assert.deepEqual(await cells(page, LIME), ["4,11"]);
  assert.ok((await cells(page, BLUE)).includes("5,6"), "the ghost goes the old way");
});

test("an arrow starts Snake unclicked, eating is cheered, and the best game outlasts a reload", async (t) => {
  const page = await openDay(t, "2027-03-18");
  const yellow = () =>
    page.locator("canvas.game").evaluate((canvas, hex) => {
      const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
      const pixels = new DataView(data.buffer);
      const colour = Number.parseInt(hex.slice(1), 16);
      return Array.from({ length: data.length / 4 }).filter(
        (_, at) => pixels.getUint32(at * 4) >>> 8 === colour,
      ).length;
    }, PALETTE[YELLOW]);
  await steer(page, "ArrowUp", 2.5);
  await steer(page, "ArrowRight", 4);
  assert.equal(await yellow(), 0);
  await steer(page, null, 1);
  assert.ok((await yellow()) > 0, "the fruit's points rise from it");
  await steer(page, null, 10);

  await page.reload();
  await button(page, "Play").waitFor();
  assert.doesNotMatch(await page.locator(".keys").textContent(), / A /);
  await steer(page, "ArrowRight", 3.5);
  assert.match(await page.locator(".counter").textContent(), /^1\//);
  assert.deepEqual(await cells(page, LIME), ["7,8"]);
  assert.ok((await cells(page, BLUE)).includes("5,6"), "the ghost goes the old way");
});

test("each day adds four walls of its own to Snake", async (t) => {
  const wallsOn = async (date) => {
    const page = await openDay(t, date);
    await steer(page, "ArrowRight", 0.5);
    return cells(page, SLATE);
  };
  const walls = await wallsOn("2027-03-18");
  assert.equal(walls.length, 20 + 4);
  assert.notDeepEqual(await wallsOn("2027-03-19"), walls);
});
