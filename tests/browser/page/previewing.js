// Web programs, as a learner uses them.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import {
  assertAccessible,
  assertNoSidewaysScroll,
  block,
  button,
  program,
  sees,
  write,
} from "../support/learner.js";
import { build, buildFrom, open, PHONE, REPOSITORY, scratch } from "../support/site.js";

const course = build("web", join(REPOSITORY, "examples/web/lessons"));
const site = buildFrom("previewing", {
  "a/word.js": 'export const word = () => "theirs";\n',
  "a/1.md": [
    "# Words\n\n",
    block("js exercise becomes=word.js", 'export const word = () => "";'),
    block("js tests", 'test("is a word", () => assert.ok(word()));'),
  ].join(""),
  "a/2.md": block("js run dom", 'import { word } from "./word.js";\ndocument.body.append(word());'),
  "a/3.md":
    block("html run timeout=1", '<button onclick="alert(prompt(`Name?`))">Ask</button>') +
    block("js part", "") +
    block("input", "Ada"),
});

const preview = (card) => card.frameLocator(".viewport iframe").frameLocator("iframe").frameLocator("iframe");
const tab = (card, name) => card.getByRole("tab", { name });

async function download(card, name) {
  const [file] = await Promise.all([card.page().waitForEvent("download"), button(card, "Download").click()]);
  await file.saveAs(join(scratch, name));
  return join(scratch, name);
}

for (const [device, options] of Object.entries({ desktop: {}, phone: PHONE }))
  test(`a form works on a ${device}, a reload keeps its storage, and Run empties it`, async (t) => {
    const page = await open(t, `${course.url}1-todo.html#your-turn`, options);
    const card = program(page);
    await write(card, await card.locator(".solution code").textContent());
    await button(card, "Run").click();
    await sees(card, "All tests pass");
    const add = async (text) => {
      await preview(card).getByRole("textbox").fill(text);
      await page.keyboard.press("Enter");
      await sees(preview(card), text);
    };
    await add("fern");
    await preview(card).getByRole("textbox").fill("half");
    await button(card, "Reload").click();
    await preview(card).locator("input:invalid").waitFor();
    await sees(preview(card), "fern");
    await assertNoSidewaysScroll(page);
    await assertAccessible(page);

    await button(card, "Run").click();
    await preview(card).locator("ul:empty").waitFor({ state: "attached" });
  });

test("the preview follows the CSS, a wrong answer gets its message, and Reset brings the lesson's back", async (t) => {
  const page = await open(t, `${course.url}2-layout.html#your-turn`);
  const card = program(page);
  assert.equal(await tab(card, "CSS").getAttribute("aria-selected"), "true");
  await write(card, "main { display: flex; gap: 12px; }\narticle:first-child { display: none; }", "css");
  await preview(card)
    .getByText("Fern")
    .and(preview(card).locator(":not(:visible)"))
    .waitFor({ state: "attached" });
  await write(card, "main { display: flex; gap: 12px; }", "css");
  await button(card, "Run").click();
  await sees(card, "Tell the cards to share the row");
  assert.equal(await card.locator("[data-do=step]").count(), 0);

  await button(card, "Reset").click();
  await sees(card.locator("[data-file=css]"), "border-radius");
  await tab(card, "CSS").press("ArrowLeft");
  await sees(card.locator("[data-file=html]"), "Swiss cheese plant");
});

test("a dialog does not block, and a draft waits for Run after a reload", async (t) => {
  const page = await open(t, `${site.url}a/3.html`);
  const card = program(page);
  for (const _ of [1, 2]) await button(preview(card), "Ask").click();
  await sees(card.locator(".output"), /Ada\s+Ada/);
  await sees(card, "The page asked “Name?”");

  await tab(card, "JavaScript").click();
  await write(card, "while (true);");
  await button(card, "Run").click();
  await sees(card, "too long");
  await page.reload();
  await page.waitForFunction(() => window.tickbook?.web);
  await page.evaluate(
    () => new Promise((drawn) => requestAnimationFrame(() => requestAnimationFrame(drawn))),
  );
  assert.equal(await card.locator("iframe").count(), 0);
  assert.equal(await card.and(page.locator(".running")).count(), 0);
});

test("a passing answer runs in the course's web programs and their downloads", async (t) => {
  const page = await open(t, `${site.url}a/1.html`);
  await write(program(page), 'export const word = () => "mine";');
  await button(program(page), "Run").click();
  await sees(page, "now run your answer");
  await page.goto(`${site.url}a/2.html`);
  const card = program(page);
  await sees(preview(card), "mine");
  assert.match(readFileSync(await download(card, "mine.html"), "utf8"), /Your own answer.*"mine"/s);
  await card.locator(".yours button").click();
  await sees(preview(card), "theirs");
});

test("a download has its package, and one with a syntax error is handed over as it is", async (t) => {
  const page = await open(t, `${course.url}3-canvas.html`);
  const card = program(page);
  const file = await download(card, "ball.html");
  await write(card, "const = 1;");
  assert.match(readFileSync(await download(card, "broken.html"), "utf8"), /<script>\nconst = 1;/);

  // p5 asks for its translations, and does without them.
  const context = await page.context().browser().newContext({ offline: true });
  t.after(() => context.close());
  const alone = await context.newPage();
  await alone.route(/^http/, (route) => route.abort());
  const bounced = alone.waitForEvent("console", {
    predicate: (line) => line.text() === "bounce at 282",
    timeout: 0,
  });
  await alone.goto(pathToFileURL(file).href);
  await bounced;
});

test("a download that clears its storage leaves the work in a course on the same disk", async (t) => {
  const page = await open(t, pathToFileURL(join(site.folder, "a/2.html")).href);
  const code = "document.title = localStorage.seen;\nlocalStorage.clear();\nlocalStorage.seen = 1;";
  await write(program(page), code);
  const [lesson, file] = [page.url(), await download(program(page), "clearing.html")];
  for (const title of ["undefined", "1"]) {
    await page.goto(pathToFileURL(file).href);
    assert.equal(await page.title(), title);
  }
  await page.goto(lesson);
  await sees(program(page), "localStorage.clear()");
});
