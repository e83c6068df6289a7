// Both games between browsers that share nothing but a relay.

import assert from "node:assert/strict";
import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { pathToFileURL } from "node:url";
import { encode } from "uqr";
import { BROWSERS, start } from "./engines/browsers.js";
import {
  assertAccessible,
  assertNoSidewaysScroll,
  assertPlayable,
  block,
  button,
  sees,
} from "./support/learner.js";
import { startProxy, startRelay } from "./support/relay.js";
import { buildFrom, open, PHONE, PHONE_ON_ITS_SIDE, REPOSITORY, scratch } from "./support/site.js";

/** The game's own rules and face, but the game starts near its time limit, and a test can see it. */
const widget = (imports, staging, changes = "") =>
  `# Game\n\n## Before\n\n## Play\n\n${block(
    "js widget",
    `import { together } from "./snake/net/together.js";
    ${imports}
    const start = (heroIds, seed) => (globalThis.game = Object.assign(rules.start(heroIds, seed), ${staging}));
    globalThis.hash = () => rules.hash(game);
    export const mount = together({ ...rules, start }, { ...face, ${changes} });`,
  )}`;

/** `constants` gives new values to those of `snake/net`, by file and name. Every round has the same seed. */
function buildGames(name, { settings = "", constants = [] }) {
  const lessons = join(scratch, `${name}-source/lessons`);
  for (const folder of ["snake/game", "snake/net", "snake/versus", "survivors/game"]) {
    cpSync(join(REPOSITORY, "lessons", folder), join(lessons, folder), { recursive: true });
  }
  for (const [file, constant, value] of [["together.js", "randomSeed", "() => 7"], ...constants]) {
    const path = join(lessons, "snake/net", file);
    const [code, declaration] = [readFileSync(path, "utf8"), new RegExp(`const ${constant} = .*;`)];
    assert.match(code, declaration);
    writeFileSync(path, code.replace(declaration, `const ${constant} = ${value};`));
  }
  return buildFrom(name, {
    "tickbook.toml": settings,
    "snake.md": widget(
      `import { face } from "./snake/versus/face.js";
      import { snakeVs as rules } from "./snake/versus/rules.js";`,
      "{ tick: globalThis.playsInFull ? 0 : 3600 - 75 }",
    ),
    // The run opens with an offer, and the bots leave that open until the test says, so it cannot end too soon.
    "survivors.md": widget(
      `import { face } from "./survivors/game/face.js";
      import { coop as rules } from "./survivors/game/coop.js";`,
      "{ clock: 18000 - 150, xp: 5 }",
      "pilot: (...args) => (globalThis.mayPlay ? face.pilot(...args) : {})",
    ),
  });
}

// A busy machine can hold a browser up for longer than a host waits for a guest, so this host waits for ever.
const site = buildGames("rooms", {
  constants: [
    ["wire.js", "TIMEOUT", Infinity],
    ["organiser.js", "GATHERING", Infinity],
  ],
});

/** Waits until an expression is true in a browser, and gives its value. */
async function until(browser, expression) {
  for (const deadline = Date.now() + 120_000; Date.now() < deadline; await sleep(100)) {
    const value = await browser.evaluate(expression);
    if (value) return value;
  }
  assert.fail(`never true: ${expression}\n${await browser.evaluate("document.body.innerText")}`);
}

const says = (browser, text) => until(browser, `document.body.innerText.includes(${JSON.stringify(text)})`);
const press = (browser, label) =>
  until(
    browser,
    `[...document.querySelectorAll("button:enabled")]
      .filter((button) => button.offsetParent && button.textContent === "${label}")
      .map((button) => button.click()).length`,
  );

test("Chromium, Firefox and WebKit play both games to equal hashes, 150 ms away, while a guest drops and returns", async (t) => {
  const relay = await startRelay(t, "--site", site.folder);
  const players = [];
  for (const seat of [0, 1, 2]) {
    const browser = await start(BROWSERS[seat % BROWSERS.length]);
    t.after(() => browser.close());
    players.push({ ...browser, proxy: await startProxy(t, relay.port, 150) });
  }
  const [host, ...guests] = players;
  const everyone = (action) => Promise.all(players.map(action));

  async function begin(page) {
    await host.visit(`${host.proxy.url}${page}#play`, "0");
    await press(host, "Open a room");
    const code = await until(host, `document.querySelector("b.room-code")?.textContent`);
    for (const guest of guests) {
      await guest.visit(`${guest.proxy.url}${page}?room=${code}#play`, "0");
      await says(guest, "The host will start the game");
    }
    await says(host, "Player 3");
    await press(host, "Start");
    await everyone((player) => says(player, "Input delay"));
  }
  async function finish(rate) {
    await everyone((player) => says(player, "the same hash for everyone"));
    const ends = await everyone((player) => player.evaluate("[hash(), game.tick]"));
    assert.deepEqual(ends, Array(3).fill(ends[0]));
    const text = await host.evaluate("document.body.innerText");
    const [, steps, trip] = /delay: (\d+) ticks, for a round trip of (\d+) ms/.exec(text).map(Number);
    assert.ok(trip >= 590 && steps > 0.59 * rate, "the delay covers the four crossings of a proxy");
    assert.doesNotMatch(text, /left the game/);
  }

  await begin("snake.html");
  await finish(30);

  await begin("survivors.html");
  const runsOn = async () => {
    const tick = await host.evaluate("game.tick");
    await everyone((player) => until(player, `game.tick > ${tick + 70}`));
  };
  await runsOn();
  guests[0].proxy.cut();
  await says(host, "Waiting for P2 Mage");
  await says(guests[0], "Reconnecting");
  guests[0].proxy.restore();
  await runsOn();
  guests[1].proxy.silence();
  await runsOn();
  await everyone((player) => player.evaluate("globalThis.mayPlay = true"));
  await finish(60);
  assert.deepEqual(await host.evaluate("[game.outcome, ...game.heroes.map((hero) => hero.status)]"), [
    "won",
    ...Array(3).fill("playing"),
  ]);
});

test("a static site's guests join by code and by link, play a rematch, and are told who left", async (t) => {
  const relay = await startRelay(t);
  const { url, folder } = buildGames("static", { settings: `relay = "ws://127.0.0.1:${relay.port}"` });
  const host = await open(t, `${url}snake.html#play`);
  await host.getByLabel("Your name").fill("<b>Ada</b>");
  await button(host, "Open a room").dblclick();
  const code = await host.locator("b.room-code").textContent();
  const link = await host.locator(".room a").getAttribute("href");
  assert.equal(link, `${url}snake.html?room=${code}#play`);
  const modules = await host.getByRole("img", { name: "QR code" }).evaluate((canvas) => {
    const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
    return Array.from({ length: data.length / 4 }, (_, at) => data[at * 4] === 0);
  });
  assert.deepEqual(modules, encode(link, { border: 4 }).data.flat());

  const typist = await open(t, `${pathToFileURL(join(folder, "snake.html"))}#play`);
  await typist.getByLabel("Room code").fill("BBB");
  await button(typist, "Join").click();
  await sees(typist, "There is no room with that code");
  await typist.getByLabel("Room code").fill(` ${code.toLowerCase()}`);
  await button(typist, "Join").click();
  await sees(host, "Player 2");
  const follower = await open(t, link);
  await sees(follower, "The host will start the game");
  await follower.getByLabel("Your name").fill("Cleo");
  await follower.keyboard.press("Enter");
  await sees(host, "Cleo");
  await assertAccessible(host);

  await button(host, "Start").click();
  await sees(follower.locator(".net-banner"), /^[123]$/);
  await sees(follower, "You are Cleo (Orange)");
  const totals = async (page) => {
    const cells = await page.locator(".net-totals td").allTextContents();
    return Object.fromEntries(cells.flatMap((cell, at) => (at % 2 ? [[cells[at - 1], Number(cell)]] : [])));
  };
  const points = () => host.evaluate(() => 10 * game.players[0].fruits + 400 - 100 * game.players[0].place);
  await sees(follower, "The host can start a rematch");
  const first = await points();
  assert.equal((await totals(follower))["<b>Ada</b>"], first);

  for (const page of [host, typist, follower]) await page.evaluate("globalThis.playsInFull = true");
  await button(host, "Rematch").click();
  await typist.waitForFunction(() => !game.over);
  await typist.close();
  for (const page of [host, follower]) await sees(page, "Blue left the game");
  // Taken over from its bot and left alone, a snake soon crashes.
  await follower.getByRole("application").press("Space");
  await sees(follower, "The host can start a rematch");
  assert.equal((await totals(follower))["<b>Ada</b>"], first + (await points()));
  await button(follower, "Full screen").click();
  await follower.waitForFunction(() => document.fullscreenElement);
  await button(host, "Leave").click();
  await sees(follower, "The host is gone");
  await follower.waitForFunction(() => !document.fullscreenElement);
});

test("if the relay is down, the page says so and offers tabs", async (t) => {
  const relay = await startRelay(t, "--site", site.folder);
  const host = await open(t, `http://127.0.0.1:${relay.port}/snake.html#play`);
  const guest = await host.context().newPage();
  await guest.goto(host.url());
  await Promise.all([host, guest].map((page) => button(page, "Open a room").waitFor()));
  await relay.stop();
  await button(host, "Open a room").click();
  await sees(host, "The relay does not answer");
  await button(host, "Play between tabs").click();
  await button(guest, "Join the room").click();
  await sees(host, "Start when everyone is here");
});

test("on a phone, upright or on its side, each game and its pad are in view together", async (t) => {
  const relay = await startRelay(t, "--site", site.folder);
  for (const page of ["snake", "survivors"]) {
    const host = await open(t, `http://127.0.0.1:${relay.port}/${page}.html#play`, PHONE);
    await button(host, "Open a room").tap();
    const guest = await open(t, await host.locator(".room a").getAttribute("href"), PHONE_ON_ITS_SIDE);
    await sees(guest, "The host will start the game");
    await assertNoSidewaysScroll(host);
    await button(host, "Start").tap();
    for (const phone of [host, guest]) {
      await sees(phone, "Input delay");
      if (page === "survivors") await sees(phone, "Walk with the pad. A picks");
      await assertPlayable(phone);
    }
    await host.setViewportSize(PHONE_ON_ITS_SIDE.viewport);
    await host.waitForFunction(
      () => document.querySelector(".screen").getBoundingClientRect().bottom <= innerHeight,
    );
    await Promise.all([host.close(), guest.close()]);
  }
});
