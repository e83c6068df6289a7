// Survivors, played by its keys: at one keyboard, and in two tabs.

import assert from "node:assert/strict";
import { cpSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { assertPlayable, block, button, sees, stopClock } from "./support/learner.js";
import { buildFrom, open, PHONE, PHONE_ON_ITS_SIDE, REPOSITORY, scratch } from "./support/site.js";

for (const folder of ["snake/game", "snake/net", "survivors/game"]) {
  const copy = join(scratch, "survivors-source/lessons", folder);
  cpSync(join(REPOSITORY, "lessons", folder), copy, { recursive: true });
}

// As a widget it draws in the page itself, where the test can read its words.
// Without a widget's padding it is as large as in a lesson.
const couch = (scene) =>
  block(
    "js widget",
    `import { survivors } from "./survivors/game/couch.js";
    import { team } from "./survivors/game/team.js";
    export const mount = (element, { play }) => {
      element.style.padding = 0;
      return play(element, survivors(team, ${JSON.stringify(scene)}));
    };`,
  );

const site = buildFrom("survivors", {
  "plain.md": couch({}),
  "offer.md": couch({ xp: 5 }),
  "frail.md": couch({ hp: [1], enemies: [{ id: "bat", x: 0, y: 0 }] }),
  "tabs.md": block(
    "js widget",
    `import { together } from "./snake/net/together.js";
    import { coop } from "./survivors/game/coop.js";
    import { face } from "./survivors/game/face.js";
    const start = (heroIds, seed) => (globalThis.world = Object.assign(coop.start(heroIds, seed), { xp: 5 }));
    export const mount = together({ ...coop, start }, face);`,
  ),
});

/** Keeps the words of the latest frame, with where they stand, and counts its rotated sprites. */
function prepare() {
  const before = (name, note) => {
    const native = CanvasRenderingContext2D.prototype[name];
    CanvasRenderingContext2D.prototype[name] = function (...args) {
      note(this, ...args);
      native.apply(this, args);
    };
  };
  // Every frame begins by filling the canvas, in an opaque colour.
  before("fillRect", ({ canvas, fillStyle }, _x, _y, width, height) => {
    const isWhole = width === canvas.width && height === canvas.height;
    if (isWhole && fillStyle.startsWith("#")) globalThis.frame = { words: {}, sizes: [], lying: 0 };
  });
  before("fillText", (context, text, x) => {
    const scale = (context.getTransform().a * context.canvas.clientWidth) / context.canvas.width;
    frame.words[text] = x;
    frame.sizes.push(/([\d.]+)px/.exec(context.font)[1] * scale);
  });
  before("rotate", () => frame.lying++);
}

const frameOf = (page) => page.evaluate(() => frame);

async function assertSays(page, ...texts) {
  const said = Object.keys((await frameOf(page)).words);
  for (const text of texts) assert.ok(said.includes(text), `"${text}" is not among: ${said}`);
}

/** Opens a game on a clock that moves only when the test says. */
async function sitDown(t, name) {
  const page = await open(t, `${site.url}${name}.html`, { prepare });
  await stopClock(page);
  await button(page, "Play").click();
  const press = async (...keys) => {
    for (const key of keys) {
      await page.keyboard.press(key);
      await page.clock.runFor(250);
    }
  };
  return { page, press };
}

test("a lone player picks a hero, plays at 60 steps a second, pauses, and leaves", async (t) => {
  const { page, press } = await sitDown(t, "plain");
  await press("ArrowLeft");
  await assertSays(page, "P1 Knight", "Q to join");
  await press("Space");
  await page.clock.runFor(3000);
  await assertSays(page, "140 HP", "4:57");
  await press("Space");
  await page.clock.runFor(2000);
  await assertSays(page, "Paused", "4:57");
  await press("ArrowDown", "Space");
  await assertSays(page, "Your run is over", "left");
  await page.clock.runFor(1000);
  await press("Space");
  await assertSays(page, "Space starts the run");
});

test("at one keyboard the run waits for the last pick, and each half follows its hero", async (t) => {
  const { page, press } = await sitDown(t, "offer");
  await press("KeyQ", "KeyD", "Space");
  await assertSays(page, "Level 2", "Level up! Space picks", "Level up! Q picks");
  await press("Space");
  await page.clock.runFor(2000);
  await assertSays(page, "Waiting for P2 Cleric", "5:00");
  await press("KeyQ");
  const before = (await frameOf(page)).words;
  await page.keyboard.down("KeyD");
  await page.clock.runFor(1000);
  await assertSays(page, "4:59");
  const after = (await frameOf(page)).words;
  assert.ok(after.P2 > before.P2 + 100, "P2 walks away in P1's half");
  assert.ok(after.P1 < before.P1 - 100, "P1 falls behind in P2's half");
});

test("a downed hero lies down in co-op, and not alone", async (t) => {
  const pair = await sitDown(t, "frail");
  await pair.press("KeyQ", "Space");
  await assertSays(pair.page, "You are down", "0 HP", "100 HP");
  assert.equal((await frameOf(pair.page)).lying, 2);

  const lone = await sitDown(t, "frail");
  await lone.press("Space");
  await assertSays(lone.page, "Your run is over", "down");
  assert.equal((await frameOf(lone.page)).lying, 0);
});

test("on a phone the game names the pad's buttons, in words that can be read", async (t) => {
  for (const phone of [PHONE, PHONE_ON_ITS_SIDE]) {
    const page = await open(t, `${site.url}offer.html`, { prepare, ...phone });
    await stopClock(page);
    await button(page, "Play").tap();
    await page.clock.runFor(100);
    await assertSays(page, "A starts the run", "A to join");
    await page.locator(".action").first().tap();
    await page.clock.runFor(250);
    await assertSays(page, "Level up! A picks");
    assert.ok(Math.min(...(await frameOf(page)).sizes) > 11);
    await assertPlayable(page);
  }
});

test("a full screen is filled", async (t) => {
  const page = await open(t, `${site.url}plain.html`, { viewport: { width: 1366, height: 768 } });
  await button(page, "Full screen").click();
  await page.waitForFunction(() => document.querySelector(".game").clientHeight > 640);
});

test("two tabs pick heroes, wait for each other's pick and pause, and one plays on alone", async (t) => {
  const says = (page, text) => page.waitForFunction((text) => text in (globalThis.frame?.words ?? {}), text);
  const host = await open(t, `${site.url}tabs.html`, { prepare });
  const guest = await host.context().newPage();
  await guest.goto(host.url());
  await button(host, "Open a room").click();
  await guest.getByRole("combobox", { name: "Hero" }).selectOption("knight");
  await button(guest, "Join the room").click();
  await button(host, "Start").click();
  for (const page of [host, guest]) {
    await sees(page, "A bot stands in");
    await page.getByRole("application").press("ArrowUp");
  }

  /** A new offer ignores the first few ticks of presses. */
  const pick = async (page) => {
    await says(page, "Level up! Space picks");
    await page.evaluate(async () => {
      const seen = new Set();
      while (seen.add(frame).size < 20) await new Promise(requestAnimationFrame);
    });
    await page.getByRole("application").press("Space");
  };
  await pick(host);
  await says(host, "Waiting for P2 Knight");
  // A bot would have picked within 120 steps of the player's switching windows.
  const leaveFor = (page, steps) =>
    page.evaluate(async (steps) => {
      dispatchEvent(new Event("blur"));
      for (const end = world.tick + steps; world.tick < end; ) await new Promise(requestAnimationFrame);
    }, steps);
  await leaveFor(guest, 130);
  await assertSays(guest, "Level up! Space picks");
  await pick(guest);
  await says(guest, "4:59");
  await guest.getByRole("application").press("Space");
  await says(host, "Waiting for P2 Knight");
  await leaveFor(guest, 30);
  await assertSays(host, "Waiting for P2 Knight");
  await button(guest, "Leave").click();
  await sees(host, "P2 Knight left the game");
  await says(host, "4:56");
  assert.equal((await frameOf(host)).words.P2, undefined);
});
