// Games that are changed in mid-play: replays, the timeline, errors, the pointer, saved data and downloads.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { counter, game, pixel, playFor, printed, settled, until } from "../support/game.js";
import {
  assertAccessible,
  assertNoSidewaysScroll,
  block,
  button,
  sees,
  stopClock,
  write,
} from "../support/learner.js";
import { buildFrom, open, PHONE, scratch } from "../support/site.js";

const LUCK = `let total = 0;
export default {
  width: 9, height: 9, rate: 10,
  create: (seed, device) => ({ seed, born: new Date(), had: device.recall("best"), device }),
  update(state) {
    total += Math.random();
    state.device.remember("best", "lesson's");
    console.log(JSON.stringify([state.seed, state.born, state.had, Date.now(), performance.now(), total]));
  },
  draw(state, ctx) { ctx.fillStyle = "#000"; ctx.fillRect(0, 0, 9, 9); },
  sound: () => [Math.random()],
};`;

const TRAIL = `export default {
  width: 20, height: 9, rate: 10,
  create: () => ({ x: 0 }),
  update: (state) => state.x++,
  draw(state, ctx) { ctx.fillStyle = "#f00"; ctx.fillRect(state.x, 0, 1, 1); },
};`;

const POINTER = `export default {
  width: 40, height: 20, rate: 10, players: 0, pointer: true,
  create: () => ({}),
  update: (state, inputs, { x, y, down, pressed }) => console.log(x, y, down, pressed),
  draw: (state, ctx) => ctx.clearRect(0, 0, 40, 20),
};`;

const site = buildFrom("changing", {
  "counter.md": `# A\n\n${block("js play", counter())}${block("diff try", "-    if (mask & 8) state.x++;\n+    if (mask & 8) state.x += 10;")}`,
  "luck.md": block("js play", LUCK),
  "trail.md": block("js play", TRAIL),
  "pointer.md": block("js play", POINTER),
  "typed.md": block("ts play title=main.ts", 'import game from "./typed.ts";\nexport default game;'),
  "typed.ts": `import { add } from "adder";\ninterface Unused {\n  a: 1;\n}\nconst end: string = "</script><!--";\n${counter({ blue: "$" + "{add(end.length, 1)}" })}\n`,
  "node_modules/adder/package.json": '{ "name": "adder", "version": "1.0.0" }',
  "node_modules/adder/index.js": "exports.add = (a, b) => a + b;",
});

/** Opens a game on a stopped clock, and holds the right arrow for that many ticks. */
async function play(t, name, ticks, options) {
  const page = await open(t, `${site.url}${name}.html`, options);
  await stopClock(page);
  await button(page, "Play").click();
  await page.keyboard.down("ArrowRight");
  await playFor(page, ticks * 100 + 50);
  await page.keyboard.up("ArrowRight");
  return page;
}

/** Takes two ticks, since a second press of a button comes after a tick without it. */
async function pressAgain(page) {
  await page.keyboard.press("ArrowRight");
  await playFor(page, 250);
}

/** Types new code, and lets typing rest for so long that any fault is shown. */
async function change(page, code, file) {
  const fold = game(page).locator(".source");
  if (!(await fold.evaluate(({ open }) => open))) await page.getByText("Change the code").click();
  if (file) await fold.locator(`.fold:has([data-file="${file}"]) summary`).click();
  await write(game(page), code, file);
  await page.clock.runFor(1000);
}

const shows = (page, colour, ...at) =>
  until(`the colour ${colour}`, async () => `${await pixel(page, ...at)}` === `${colour}`);
const news = (page) => game(page).locator(".news").textContent();
const slider = (page) => page.getByRole("slider", { name: "Timeline" });

test("a new colour shows at the same tick, and a new rule says where the past differs", async (t) => {
  const page = await play(t, "counter", 7);
  await change(page, counter({ blue: 200 }));
  await shows(page, [7, 0, 200]);
  assert.deepEqual([await news(page), await slider(page).inputValue()], ["", "7"]);

  await change(page, counter({ rule: "if (state.x === 4) state.x = 50;" }));
  await shows(page, [53, 0, 0]);
  await sees(page, "the past turned out differently by tick 4.");
  await page.clock.resume();
  await assertAccessible(page);
  await button(page, "Go there").click();
  await shows(page, [50, 0, 0]);
  await button(page, "Reset").click();
  await shows(page, [4, 0, 0]);
  assert.equal(await news(page), "");
});

test("the timeline shows the state at any tick, and play goes on from there", async (t) => {
  const page = await play(t, "counter", 9);
  await button(page, "Timeline").click();
  await slider(page).fill("3");
  await shows(page, [3, 0, 0]);
  await slider(page).press("ArrowRight");
  await shows(page, [4, 0, 0]);
  assert.deepEqual(await page.locator(".game-state li").allTextContents(), ["x4"]);
  await button(page, "Play").click();
  await playFor(page, 250);
  assert.deepEqual([await pixel(page), await slider(page).getAttribute("max")], [[4, 0, 0], "6"]);
});

test("a try-it edit is made in mid-play, and Ctrl+Enter plays on", async (t) => {
  const page = await play(t, "counter", 3);
  await button(page, "Try it").click();
  await shows(page, [30, 0, 0]);
  await sees(page, "differently by tick 1.");
  await game(page).locator(".cm-content").press("ControlOrMeta+Enter");
  await pressAgain(page);
  assert.deepEqual([await pixel(page), await news(page)], [[40, 0, 0], ""]);
});

test("a replay is silent, and has the seed, chance, clock and saved data that the game had", async (t) => {
  const prepare = () => {
    globalThis.sounds = 0;
    AudioBufferSourceNode.prototype.start = () => globalThis.sounds++;
  };
  const page = await play(t, "luck", 0, { prepare });
  await button(page, "Restart").click();
  await playFor(page, 450);
  const before = await printed(page);
  await change(page, LUCK.replace('"#000"', '"#00f"; Math.random()'));
  await shows(page, [0, 0, 255]);
  assert.deepEqual([await printed(page), before.length], [before, 4]);
  assert.deepEqual([await news(page), await page.evaluate(() => sounds)], ["", 4]);
});

test("saved data outlasts a reload, and the learner's code saves to a copy", async (t) => {
  const page = await play(t, "luck", 1);
  const had = async () => {
    await page.reload();
    await button(page, "Play").click();
    await playFor(page, 150);
    return JSON.parse((await printed(page)).at(-1))[2];
  };
  await change(page, LUCK.replace("lesson's", "mine").replace("#000", "#00f"));
  await shows(page, [0, 0, 255]);
  assert.deepEqual([await had(), await had()], ["lesson's", "mine"]);
  await button(page, "Reset").click();
  assert.equal(await had(), "lesson's");
});

test("a game that paints over its last picture keeps its trail", async (t) => {
  const page = await play(t, "trail", 6);
  await change(page, TRAIL.replace("#f00", "#0f0"));
  await shows(page, [0, 255, 0], 6, 0);
  assert.deepEqual(
    [await pixel(page, 3), await pixel(page, 7)],
    [
      [0, 255, 0],
      [0, 0, 0],
    ],
  );
});

test("an error names its tick and line, and the mended game is back at the tick that it had", async (t) => {
  const page = await play(t, "counter", 6);
  await change(page, counter({ rule: "if (state.x === 4) state.y.z++;" }));
  await sees(page, "The game stopped with an error at tick 4, on line 8 of lesson.js.");
  assert.equal(
    await game(page).locator(".cm-line.error").textContent(),
    "    if (state.x === 4) state.y.z++;",
  );
  await shows(page, [4, 0, 0]);
  await change(page, counter({ rule: "if (state.x === 8) throw new Error('<b>late</b>');" }));
  await shows(page, [6, 0, 0]);

  await button(page, "Play").click();
  await page.keyboard.down("ArrowRight");
  await playFor(page, 450);
  await sees(page, "at tick 9, on line 8");
  await sees(page, "Uncaught Error: <b>late</b>");
  await button(page, "Play").waitFor();
});

test("code that cannot start leaves the last game that worked", async (t) => {
  const page = await play(t, "counter", 2);
  for (const [code, words] of [
    [counter({ rule: "if (" }), "This code cannot start: see line"],
    ["export default { width: 9, height: 9 };", "It needs: draw."],
    [counter({ start: "missing" }), "see line 5 of lesson.js"],
  ]) {
    await change(page, code);
    await sees(page, words);
    await settled(page);
    assert.deepEqual(await pixel(page), [2, 0, 0]);
  }
  await button(page, "Play").click();
  await pressAgain(page);
  assert.deepEqual(await pixel(page), [3, 0, 0]);
});

test("an endless loop is stopped, and a reload does not run it until it is asked to", async (t) => {
  const page = await play(t, "counter", 2);
  const wait = async (milliseconds) => {
    await game(page).locator("[aria-busy]").waitFor({ state: "attached" });
    await page.clock.runFor(milliseconds);
  };
  await change(page, `while (true);\n${counter({ blue: 9 })}`);
  await wait(5000);
  await sees(page, "Is there a loop that never ends?");
  await settled(page);
  assert.deepEqual(await pixel(page), [2, 0, 0]);

  await page.reload();
  await sees(page, "Your code did not finish last time");
  await button(page, "Play").waitFor();
  await button(page, "Run my code").click();
  await wait(1000);
  await button(page, "Stop").click();
  await sees(page, "Is there a loop that never ends?");
  await change(page, counter({ blue: 9 }));
  await shows(page, [0, 0, 9]);
  await page.reload();
  await button(page, "Play").waitFor();
  assert.deepEqual([await pixel(page), await news(page)], [[0, 0, 9], ""]);
});

test("a long replay shows its progress, and Stop ends it where it is", async (t) => {
  const page = await play(t, "counter", 60);
  // An event's time is the real one, which the game's own clocks are not.
  const rule = 'for (const end = new Event("").timeStamp + 300; new Event("").timeStamp < end; );';
  await change(page, counter({ blue: 9, rule }));
  await until("progress", async () => (await game(page).locator("progress").getAttribute("value")) > 0);
  await page.clock.runFor(400);
  await button(page, "Stop").click();
  await settled(page);
  const tick = Number(await slider(page).inputValue());
  assert.ok(tick > 0 && tick < 60, `${tick}`);
  assert.deepEqual([await pixel(page), await slider(page).getAttribute("max")], [[tick, 0, 9], "60"]);
});

test("the learner's game has no page, no storage and no network", async (t) => {
  const page = await play(t, "counter", 0);
  const asked = [];
  await page.context().route("**/secret", (route) => route.abort(void asked.push(route)));
  const probe = `const tries = [() => document.title, () => localStorage.length, () => indexedDB.open("a"), () => fetch("${site.url}secret")];
for (const one of tries) console.log(await (async () => one())().then(() => "reached", () => "refused"));`;
  await change(page, `${probe}\n${counter({ blue: 9 })}`);
  await shows(page, [0, 0, 9]);
  assert.deepEqual([await printed(page), asked], [Array(4).fill("refused"), []]);
});

test("the pointer is in the canvas's pixels, and a click or a tap between ticks counts", async (t) => {
  for (const [options, hand] of [
    [{}, "click"],
    [PHONE, "tap"],
  ]) {
    const page = await play(t, "pointer", 1, options);
    const { width, height } = await page.locator(".game").boundingBox();
    await page.locator(".game")[hand]({ position: { x: (width * 30.5) / 40, y: (height * 5.5) / 20 } });
    await playFor(page, 200);
    assert.deepEqual(await printed(page), ["20 10 false false", "30 5 true true", "30 5 false false"]);
  }
});

test("on a phone the game stays in sight while its code is changed", async (t) => {
  const page = await play(t, "counter", 3, PHONE);
  await change(page, counter({ blue: 9, rule: "\n".repeat(40) }));
  await shows(page, [3, 0, 9]);
  await page.clock.resume();
  await button(page, "Run").scrollIntoViewIfNeeded();
  const { y, height } = await page.locator(".game").boundingBox();
  assert.ok(y >= 0 && y + height < PHONE.viewport.height / 2, `${y} ${height}`);
  await assertNoSidewaysScroll(page);
});

test("an import in TypeScript is changed, names its own lines, and plays as a download with its package", async (t) => {
  const page = await play(t, "typed", 2);
  const written = readFileSync(join(scratch, "changing-source/lessons/typed.ts"), "utf8");
  await change(
    page,
    written.replace("state.x++;", "state.x += 5;\nif (state.x > 10) throw new Error();"),
    "typed.ts",
  );
  await shows(page, [10, 0, 14]);
  const [saved] = await Promise.all([page.waitForEvent("download"), button(page, "Download").click()]);
  await button(page, "Play").click();
  await pressAgain(page);
  await sees(page, "at tick 4, on line 13 of typed.ts");

  const file = join(scratch, "typed", saved.suggestedFilename());
  await saved.saveAs(file);
  const alone = await open(t, pathToFileURL(file).href);
  await shows(alone, [0, 0, 14]);
  // Its clock runs, so a real press could last for two ticks.
  await alone.evaluate(() => {
    for (const type of ["keydown", "keyup"]) dispatchEvent(new KeyboardEvent(type, { code: "ArrowRight" }));
  });
  await shows(alone, [5, 0, 14]);
});
