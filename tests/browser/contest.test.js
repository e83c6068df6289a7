// The contest in Chromium: the arena, `js bot` blocks, and the organiser's pages.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, readFileSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import {
  assertAccessible,
  assertNoSidewaysScroll,
  block,
  button,
  program,
  run,
  sees,
  write,
} from "./support/learner.js";
import { BINARY, buildFrom, open, PHONE, REPOSITORY, scratch } from "./support/site.js";

const house = (name) => join(REPOSITORY, `lessons/contest/bots/${name}.js`);
const tickbook = (...args) => execFileSync(BINARY, args, { cwd: scratch, encoding: "utf8", stdio: "pipe" });

/** A bot that does something before it answers `up`. */
const bot = (first) => `let moves = 0;
  onmessage = async ({ data }) => { moves++; ${first}; postMessage({ id: data.id, direction: "up" }); };`;
const file = (name, code) => ({ name, mimeType: "text/javascript", buffer: Buffer.from(code) });

const site = buildFrom("arena", {
  "rival.js": readFileSync(house("wanderer")),
  "arena.md": block("js widget", "export const mount = (element, { arena }) => arena(element);"),
  "bot.md": block("js bot against=rival.js seed=7 games=2", readFileSync(house("mapper"), "utf8")),
  "throws.md": block("js bot against=rival.js throws", bot("if (moves > 3) data.id = 1")),
});

/** Starts a game, and gives the tally's sentence about it. */
async function play(page) {
  await button(page, "Start").click();
  return page.locator(".tally li").first().textContent();
}

async function playLocal(page, code) {
  await page.locator(".chooser.player-0 input").setInputFiles(file("mine.js", code));
  await page.locator(".tally li").first().waitFor({ state: "detached" });
  await page.locator("option:checked", { hasText: "mine.js" }).waitFor({ state: "attached" });
  return play(page);
}

async function serve(t, name) {
  const server = spawn(BINARY, ["contest", "serve", "--port", "0", "--dir", name], { cwd: scratch });
  t.after(() => server.kill() && once(server, "exit"));
  return /http:\S+/.exec(await once(server.stdout, "data"))[0];
}

test("the arena plays the game that the command line plays, and steps through it", async (t) => {
  const args = ["--games=1", "--seed=3", "--pace=alternate", "--format=json"];
  const [{ fields }] = JSON.parse(
    tickbook("contest", "play", house("fencer"), house("wanderer"), ...args),
  ).games;
  const page = await open(t, pathToFileURL(join(site.folder, "arena.html")).href);
  await page.getByLabel("Pace").selectOption("alternate");
  await page.getByLabel("Seed").fill("3");
  assert.equal(await play(page), `Seed 3 fencer wins by ${(fields[0] - fields[1]).toLocaleString("en")}.`);

  const counts = async () =>
    (await page.locator(".score strong").allTextContents()).map((text) => +text.replace(",", ""));
  await page.getByLabel("Move").fill("10000");
  assert.deepEqual(await counts(), fields);
  await page.getByLabel("Move").fill("0");
  await button(page, "Step").click();
  assert.deepEqual(await counts(), [2, 1]);
});

test("in a race a bot that is slowed on purpose gets fewer moves", async (t) => {
  const page = await open(t, `${site.url}arena.html`);
  page.setDefaultTimeout(120_000);
  const slow = bot(
    "await new Promise((later) => setTimeout(later, 50)); if (moves > 4000) throw 'too many moves'",
  );
  assert.match(await playLocal(page, slow), /wanderer wins by/);
});

test("a bot that misbehaves loses with the reason, and the next game is sound", async (t) => {
  const page = await open(t, `${site.url}arena.html`);
  for (const [first, reason] of [
    ["for (;;);", "took over 1 s for a move"],
    ["for (;;) postMessage({ id: data.id, direction: 'up' })", "answered twice"],
    ["data.id = 0", "sent a wrong ID"],
    ["throw '<b>bold</b>'", "threw an exception: <b>bold</b>"],
  ]) {
    const said = await playLocal(page, bot(first));
    assert.ok(said.includes(`mine.js is disqualified: it ${reason}`), `${first}: ${said}`);
  }
  await page.getByLabel("Pace").selectOption("alternate");
  assert.match(await playLocal(page, bot("")), /wanderer wins by/);
});

test("a local file that was saved again does not play as it was", async (t) => {
  const page = await open(t, `${site.url}arena.html`);
  const path = join(scratch, "mine.js");
  writeFileSync(path, bot("throw 'old'"));
  await page.locator(".chooser.player-0 input").setInputFiles(path);
  assert.match(await play(page), /old$/);
  writeFileSync(path, bot("throw 'mended'"));
  utimesSync(path, 0, 0);
  await button(page, "Start").click();
  await sees(page, /exception: mended|mine.js has changed since you chose it/);
});

test("a bot reaches neither the page, nor its storage, nor the network", async (t) => {
  const page = await open(t, `${site.url}arena.html`);
  const url = JSON.stringify(`${site.url}tickbook/page.js`);
  const tries = [
    "document.title",
    "localStorage.length",
    "indexedDB.open('a')",
    `importScripts(${url})`,
    `const request = new XMLHttpRequest(); request.open("GET", ${url}, false); request.send()`,
  ];
  const report = tries.map((code) => `(() => { try { ${code}; return "open" } catch { return "shut" } })()`);
  const said = await playLocal(page, bot(`throw [origin, ${report}].join(" ")`));
  assert.match(said, /exception: null shut shut shut shut shut$/);
});

test("a bot block prints what the checker printed, and plays the learner's edit", async (t) => {
  const page = await open(t, `${site.url}bot.html`);
  page.setDefaultTimeout(60_000);
  const card = program(page);
  const checked = await card.locator("samp").textContent();
  assert.match(checked, /^seed 7: you \d+, rival \d+\nseed 8: .*\naverage: /);
  assert.equal((await run(card)).output, checked);
  await button(card, "Seed 7").click();
  await card.getByLabel("Move").fill("10000");
  const shown = (await card.locator(".score strong").allTextContents()).map((text) => text.replace(",", ""));
  assert.ok(
    checked.startsWith(`seed 7: you ${shown[0]}, rival ${shown[1]}\n`),
    "the first game can be watched",
  );
  await write(card, "1;\nonmessage = () => missing();");
  assert.match((await run(card)).output, /^seed 7: you 1, rival 1 \(disqualified: you threw an exception\)/);
  await sees(card, "missing is not defined");
  await sees(card, "error on line 2 of");
  await sees(card, "Nothing is called “missing”");

  await page.goto(`${site.url}throws.html`);
  assert.equal((await run(card)).output, await card.locator("samp").textContent());
});

test("an uploaded bot goes from challenger to the table, and its games can be watched", async (t) => {
  // The first member is slow, so that a challenger stays one for long enough to be seen.
  const url = await serve(t, "live");
  const page = await open(t, `${url}upload.html`);
  const upload = async (name, code) => {
    await page.getByLabel("File").setInputFiles(file(name, code));
    await page.getByLabel("Author").fill("<i>Ada</i>");
    await button(page, "Upload").click();
  };
  let uploads = 0;
  page.on("request", (request) => request.method() === "POST" && uploads++);
  await upload("sloth.js", bot("if (moves === 1) for (const end = Date.now() + 300; Date.now() < end; );"));
  await sees(page, "sloth is number 1 in the queue");
  await page.keyboard.press("Enter");
  await page.getByLabel("Name of the bot").fill("a b");
  await button(page, "Upload").click();
  await sees(page, "Not uploaded: a name is 1 to 25");
  assert.equal(uploads, 1, "neither a second press nor a bad name is sent");
  await page.getByLabel("Name of the bot").fill("sloth");
  await upload("Sloth.js", bot(""));
  await sees(page, "Not uploaded: the name `sloth` is taken");

  const top = await page.context().newPage();
  await top.goto(`${url}top.html`);
  await upload("my mower.js", readFileSync(house("mower")));
  await sees(top.locator(".challengers"), "my-mower");
  await sees(top.locator(".members tr").nth(1), "my-mower");
  assert.equal(await top.locator(".challengers").count(), 0);
  assert.deepEqual(await top.locator(".members .author").allTextContents(), ["<i>Ada</i>", "<i>Ada</i>"]);

  await top.locator("summary", { hasText: "my-mower" }).click();
  const result = top.getByRole("link", { name: "20 to 0 against sloth" }).first();
  await result.focus();
  await upload("wanderer.js", bot("throw 'an impostor'"));
  await sees(top.locator(".members"), "an impostor");
  assert.equal(await top.locator(":focus").textContent(), "20 to 0 against sloth");
  await result.click();
  await sees(top.locator(".tally tr", { hasText: "my-mower" }), /^20$/);
  assert.equal(await top.locator(".tally li", { hasText: "my-mower wins" }).count(), 20);
  await top.goBack();
  await result.waitFor();

  await top.goto(url);
  assert.equal(await top.locator(".player-1 optgroup:has(:checked)").getAttribute("label"), "Examples");
});

test("the published pages play an entry from a file, fit a phone and are accessible", async (t) => {
  for (const name of ["mower", "jitter"])
    tickbook("contest", "submit", house(name), "--author", "A".repeat(60), `--name=${name.repeat(4)}`);
  tickbook("contest", "rank");
  tickbook("contest", "publish", "--out", "published");
  const page = await open(t, pathToFileURL(join(scratch, "published/top.html")).href, PHONE);
  const audit = async () => {
    await assertNoSidewaysScroll(page);
    await assertAccessible(page);
  };
  // There is no search here, so its key must not throw.
  await page.keyboard.press("/");
  await page.locator("summary").first().click();
  assert.equal(
    await page
      .locator(".members strong")
      .first()
      .evaluate((name) => name.getClientRects().length),
    1,
  );
  await audit();
  await page
    .getByRole("link", { name: /against/ })
    .first()
    .click();
  await page.getByLabel("Pace").selectOption("alternate");
  assert.match(await play(page), /(mower){4} wins|(jitter){4} wins/);
  await audit();
});

test("a contest of version 0.1 is published in Spanish, and replays or says why not, from a host and from disk", async (t) => {
  cpSync(join(REPOSITORY, "tests/fixtures/contest-0.1/contest"), join(scratch, "old"), { recursive: true });
  writeFileSync(join(scratch, "old/contest.toml"), 'format = 1\nlanguage = "es"');
  tickbook("contest", "publish", "--dir", "old", "--out", "arena/old");
  for (const root of [`${site.url}old/`, pathToFileURL(join(site.folder, "old/")).href]) {
    const page = await open(t, `${root}top.html`);
    const follow = async (bot, opponent) => {
      await page.goto(`${root}top.html`);
      const results = page.locator(`[id="bot.${bot}"]`);
      await results.evaluate((details) => details.setAttribute("open", ""));
      await results.getByRole("link", { name: `contra ${opponent}` }).click();
    };
    await follow("late", "early");
    await sees(
      page.locator(".verdict"),
      "late gana. early queda descalificado: lanzó una excepción: Error: tired",
    );
    assert.equal(await page.locator(".tally li").count(), 20);
    assert.notEqual(await page.locator(".score strong").first().textContent(), "0");
    await follow("early", "stuck");
    await sees(page, /stuck perdió todas estas partidas .* tardó más de 1 s/);
    await page.goto(`${root}index.html?bot=late&bot=gone&games=games/0005-gone/0002-late.json.gz`);
    await sees(page, "gone se ha retirado del concurso");
  }
});

test("drawn games count alike in the list and in the replay, and both say why", async (t) => {
  // It takes two cells wherever it starts.
  const code = `let moves = 0, has = false, direction = "up";
    onmessage = ({ data }) => {
      if (data.done) has = true;
      if (moves++) direction = has ? (direction === "up" ? "down" : "up") : "down";
      postMessage({ id: data.id, direction });
    };`;
  writeFileSync(join(scratch, "twin.js"), code);
  for (const name of ["elder", "younger"])
    tickbook("contest", "submit", "twin.js", "--dir=twins", "--author=Ada", `--name=${name}`);
  tickbook("contest", "rank", "--dir=twins");
  tickbook("contest", "publish", "--dir=twins", "--out=arena/twins");
  const page = await open(t, `${site.url}twins/top.html`);
  await page.locator("summary", { hasText: "younger" }).click();
  await sees(page, "Drawn games: 20. They go to elder");
  await page.getByRole("link", { name: "0 to 20 against elder" }).click();
  await sees(page.locator(".tally tr", { hasText: "elder" }), /^20$/);
  await sees(page, "It is a draw, which goes to elder as the earlier upload");
});
