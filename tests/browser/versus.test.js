// The Snake course's games for several players: Snake VS, the lockstep lab and two tabs.

import assert from "node:assert/strict";
import { cpSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { DOWN, UP } from "../../lessons/snake/game/kit.js";
import { BLUE, GREEN, SLATE } from "../../lessons/snake/game/palette.js";
import { points, Versus } from "../../lessons/snake/versus/versus.js";
import { VersusView } from "../../lessons/snake/versus/view.js";
import {
  assertAccessible,
  assertNoSidewaysScroll,
  block,
  button,
  sees,
  stopClock,
} from "./support/learner.js";
import { buildFrom, open, PHONE, REPOSITORY, scratch } from "./support/site.js";

for (const folder of ["game", "net", "versus"]) {
  const copy = join(scratch, "versus-source/lessons", folder);
  cpSync(join(REPOSITORY, "lessons/snake", folder), copy, { recursive: true });
}

const widget = (code) => `# Game\n\n## Play\n\n${block("js widget", code)}## After`;
/** Snake VS with heroes to pick, whose local view leaves its game where a test can see it. */
const NETWORKED = `import { face as plain } from "./versus/face.js";
import { snakeVs } from "./versus/rules.js";
const rules = { ...snakeVs, heroes: ["adder", "boa"] };
const face = {
  ...plain,
  playerName: (slot, hero) => plain.playerName(slot) + " " + hero,
  open: (place) => ({ ...plain.open(place), stepped: (game) => (globalThis.game = game) }),
};`;

const site = buildFrom("versus", {
  "party.md": widget('import { party } from "./versus/party.js";\nexport const mount = party();'),
  "lab.md": widget(
    `import { bench } from "./net/bench.js";\n${NETWORKED}\nexport const mount = bench(snakeVs, plain);`,
  ),
  "short.md": widget(
    `import { bench } from "./net/bench.js";\n${NETWORKED}
    const start = (heroIds, seed) => Object.assign(snakeVs.start(heroIds, seed), { tick: 3600 - 20 });
    export const mount = bench({ ...snakeVs, start }, plain);`,
  ),
  "tabs.md": widget(
    `import { together } from "./net/together.js";\n${NETWORKED}\nexport const mount = together(rules, face);`,
  ),
});

const choose = (page, name, value) => page.getByRole("combobox", { name }).selectOption(value);
const peer = (page, name) => page.getByRole("group", { name });

async function assertShows(page, screen) {
  const shown = await page.locator("canvas").evaluate((canvas) => {
    const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
    return new Uint32Array(data.buffer).join();
  });
  assert.ok(shown === screen.pixels.join(), "the canvas shows another game");
}

test("two people steer their snakes from one keyboard, at 30 ticks a second, to the results", async (t) => {
  const page = await open(t, `${site.url}party.html`);
  await stopClock(page);
  await choose(page, "Snakes", "2");
  await choose(page, "People", "2");
  await button(page, "Play").click();
  await page.clock.runFor(3020);
  for (const key of ["ArrowUp", "KeyS"]) await page.keyboard.press(key);

  const [game, view] = [new Versus({ players: 2, seed: 1 }), new VersusView()];
  await page.clock.runFor(500);
  while (game.tick < 15) game.update([UP, DOWN]);
  await assertShows(page, view.draw(game));
  const necks = game.players.map(({ body: [, { x, y }] }) => (y * 8 + 12) * view.width + x * 8 + 4);
  assert.deepEqual(
    necks.map((at) => view.screen.pixels[at]),
    [view.screen.inks[GREEN], view.screen.inks[BLUE]],
  );

  await page.clock.runFor(500);
  while (!game.over) game.update([]);
  let crashes = 0;
  view.draw(game);
  const [names, totals] = [["Player 1", "Player 2"], game.players.map(points)];
  view.results(game, { heading: "Results", names, totals, totalWord: "Total", hint: "Space: again" });
  for (const {
    body: [head],
  } of game.players) {
    const ink = view.screen.pixels[(head.y * 8 + 12) * view.width + head.x * 8 + 4];
    if (ink === view.screen.inks[SLATE]) crashes++;
  }
  assert.ok(crashes > 0, "the results leave the crash in sight");
  await assertShows(page, view.screen);
});

test("in the lab, a pulled cable stalls everyone until it is back, and tampering is caught", async (t) => {
  const page = await open(t, `${site.url}lab.html`);
  await button(page, "Run").click();
  await button(peer(page, "Orange"), "Pull cable").click();
  await sees(peer(page, "Blue"), "Waiting for Orange");
  await button(page, "Plug in").click();
  await sees(peer(page, "Orange"), "Running");
  await button(peer(page, "Blue"), "Tamper").click();
  await sees(page, "Every peer has stopped");
  assert.equal(await page.getByText("Desync found at tick").count(), 3);
});

test("the lab's sliders reach the network", async (t) => {
  const page = await open(t, `${site.url}lab.html`);
  await page.getByRole("slider", { name: "Input delay" }).fill("2");
  await page.getByRole("slider", { name: "Latency" }).press("End");
  await button(page, "One tick").evaluate((inch) => Array.from({ length: 15 }, () => inch.click()));
  await sees(peer(page, "Green"), /^Tick 2$/);
  await sees(peer(page, "Blue"), /^Tick 0$/);
});

test("the lab says when it is paused, steers after a slider was set, and compares hashes at the end", async (t) => {
  const page = await open(t, `${site.url}short.html`);
  const delay = page.getByRole("slider", { name: "Input delay" });
  await delay.click();
  const chosen = await delay.inputValue();
  await page.keyboard.press("ArrowLeft");
  await sees(page, "You are steering Blue");
  assert.equal(await delay.inputValue(), chosen);
  await delay.press("Home");
  await page.keyboard.press("ArrowRight");
  assert.equal(await delay.inputValue(), "1");

  await delay.fill("10");
  await button(page, "One tick").evaluate((inch) => Array.from({ length: 8 }, () => inch.click()));
  await page.getByRole("slider", { name: "Latency" }).fill("0");
  await button(page, "One tick").evaluate((inch) => Array.from({ length: 8 }, () => inch.click()));
  await sees(peer(page, "Green"), "Paused");
  await button(peer(page, "Blue"), "Tamper").click();
  await button(page, "Run").click();
  await sees(page, "Every peer has stopped");
  assert.equal(await page.getByText("Desync found at the end").count(), 3);
});

test("of two rooms that open at once one gives way, and a double click on Join only joins", async (t) => {
  const first = await open(t, `${site.url}tabs.html`);
  const second = await first.context().newPage();
  await second.goto(first.url());
  const opener = await button(second, "Open a room").elementHandle();
  await button(first, "Open a room").click();
  await opener.evaluate((hidden) => hidden.click());
  await sees(second, "Another tab opened a room first");
  await button(second, "Join the room").dblclick();
  await sees(first, "Start when everyone is here");
  assert.equal(first.context().pages().length, 2);
});

/** Opens a room and joins it from a second tab. */
async function meet(t, options) {
  const host = await open(t, `${site.url}tabs.html`, options);
  const guest = await host.context().newPage();
  await guest.goto(host.url());
  await button(host, "Open a room").click();
  await button(guest, "Join the room").click();
  await choose(guest, "Hero", "boa");
  await sees(host, "Blue boa");
  return { host, guest };
}

const result = async (page) => {
  await sees(page, "The game is over");
  return page.evaluate(() => ({ hash: game.hash(), dirs: game.players.map(({ dir }) => dir) }));
};

test("two tabs pick heroes, steer their own snakes and end in the same game", async (t) => {
  const { host, guest } = await meet(t);
  await button(host, "Start").click();
  await sees(guest, "You are Blue boa");
  // The arrows are the game's, wherever on the page the focus is.
  await guest.getByRole("heading", { name: "Play" }).click();
  await guest.keyboard.press("ArrowRight");
  assert.equal(await guest.locator(".counter").textContent(), "1/2");
  await guest.keyboard.down("ArrowUp");
  await guest.getByText("A bot stands in").waitFor({ state: "hidden" });
  const ending = await result(host);
  assert.equal(ending.dirs[1].x, 0);
  assert.deepEqual(await result(guest), ending);
});

test("a tab that goes quiet is waited for by name, and one that leaves loses its snake", async (t) => {
  const { host, guest } = await meet(t);
  await button(host, "Start").click();
  await sees(guest, "You are Blue boa");
  await guest.waitForFunction(() => globalThis.game);
  await guest.evaluate(() => {
    BroadcastChannel.prototype.postMessage = () => {};
  });
  await sees(host, "Waiting for Blue boa");

  const second = await meet(t);
  await button(second.host, "Start").click();
  await sees(second.guest, "You are Blue boa");
  await second.guest.goto("about:blank");
  await sees(second.host, "Player 2 left the room");
  await sees(second.host, "Blue boa left the game");
  assert.deepEqual(await second.host.evaluate(() => game.players.map(({ place }) => place)), [1, 2]);
});

test("every widget fits a phone, takes touches and passes axe in both themes", async (t) => {
  const inspect = async (page) => {
    await assertNoSidewaysScroll(page);
    await assertAccessible(page);
  };
  const { host: page, guest } = await meet(t, PHONE);
  await inspect(page);
  await button(page, "Start").tap();
  await sees(guest, "A bot stands in");
  await button(page, "Leave").tap();
  await sees(guest, "The host is gone");
  await inspect(guest);

  await page.goto(`${site.url}lab.html`);
  await page.locator(".cross span").first().tap();
  await button(page, "One tick").tap();
  await sees(page, "You are steering Blue");
  await inspect(page);

  await page.goto(`${site.url}party.html`);
  await choose(page, "People", "5");
  await sees(page, "Press to play");
  assert.equal(await page.getByRole("combobox", { name: "Snakes" }).inputValue(), "5");
  await inspect(page);
});
