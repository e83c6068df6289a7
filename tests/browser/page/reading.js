// The site as a whole: for every reader, in every view, at little cost.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import {
  assertAccessible,
  assertNoSidewaysScroll,
  block,
  button,
  example,
  program,
  run,
  sees,
  write,
} from "../support/learner.js";
import { buildFrom, open, PHONE } from "../support/site.js";

const LONG = "long_".repeat(30);
const site = buildFrom("reading", {
  "snake/1-body.md": `# The body\n\n## Cells\n\nA queue.\n\n## Moving\n\nIt slithers.\n\n${block("js run", "console.log([1].toSpliced(0));")}`,
  "snake/1-body.es.md": `# El cuerpo\n\n## Celdas\n\nUna cola.\n\n## Avanzar\n\nSe arrastró.\n\n${block("js run", "console.log([1].toSpliced(0));")}`,
  "snake/2-food.md": "# Food\n\nFruit.\n",
  "snake/3-end.md": "# The end\n\nOver.\n",
  "snake/3-end.es.md": "# El final\n\nFin.\n",
  "theme/mine.css": "mark { font-weight: 900; }",
  "book/wide.md": `# Wide\n\n## Listing\n\n${block("text", "x".repeat(68))}${block("js run", "console.log(1);")}`,
  "book/long.md": `# Long\n\n${Array.from({ length: 350 }, (_, n) => `## Part ${n}\n\nFiller.\n\n`).join("")}`,
  "book/README.md": "# A book\n\nWritten for GitHub.\n",
  "book/plain.md": `# Plain Markdown

Text with a note[^a], \`${LONG}\` and a [link](README.md).

| Name | Value |
|---|--:|
| ${LONG} | 1 |

- [x] One
- [ ] Two

${["NOTE", "TIP", "IMPORTANT", "WARNING", "CAUTION"].map((kind) => `> [!${kind}]\n> Mind \`this\`.\n\n`).join("")}
${block("rust {2}", `fn main() {\n    let ${LONG} = ("a", 1); // b\n}`)}
[^a]: The note.
`,
});

test("axe finds nothing on any kind of page, in either theme", async (t) => {
  const page = await open(t, `${example.url}01-head-on.html`);
  const visit = async (url, ready) => {
    await page.goto(url);
    await ready?.();
    await assertAccessible(page);
  };
  await write(program(page), "// mine");
  await button(page, "Reset").click();
  await write(program(page), "console.log('a', 1); // b");
  await run(program(page));
  await assertAccessible(page);
  await visit(`${example.url}01-head-on.html#no-turning-back`);
  await visit(`${example.url}01-head-on.html#move-the-body`, () => button(page, "pop").click());
  await visit(`${example.url}01-head-on.html#score-the-game`, () => run(program(page)));
  await visit(`${example.url}01-head-on.html?all`);
  await visit(`${example.url}02-play.html`, () => sees(page, "What will it print?"));
  await visit(`${example.url}02-play.html#put-it-in-order`, () => sees(page, "Put the lines"));
  await visit(`${example.url}02-play.html#two-at-one-keyboard`, () => sees(page, "Press to play"));
  await visit(`${example.url}index.html`);
  await visit(`${example.url}index.html`, () =>
    button(page, "Your progress")
      .click()
      .then(() => sees(page, "Export")),
  );
  for (const address of ["index.html", "404.html", "book/plain.html", "snake/2-food.es.html"])
    await visit(site.url + address);
  await button(page, "Buscar").click();
  await page.keyboard.type("cola");
  await sees(page, "Resultados: 1");
  await assertAccessible(page);
});

test("wide tables, code and words never widen a phone's page", async (t) => {
  const page = await open(t, `${site.url}book/plain.html`, PHONE);
  await assertNoSidewaysScroll(page);
  await page.goto(`${example.url}01-head-on.html?all`);
  await assertNoSidewaysScroll(page);
});

test("without JavaScript, on one page and in print, a lesson is whole, with the verified outputs", async (t) => {
  const assertWhole = async (page) => {
    const text = await page.locator("main").innerText();
    const parts = [
      "const inputs = [[0, 0], [0, 0]];",
      "[ false, false ]",
      "[ true, true ]",
      "No turning back",
      "[ 4, 3, 2 ]",
    ];
    for (const part of parts) assert.ok(text.includes(part), part);
    assert.doesNotMatch(text, /Press Run|mine/);
    assert.equal(
      await page.locator("button:visible").count(),
      await page.locator("header button:visible, footer button:visible").count(),
    );
  };
  await assertWhole(await open(t, `${example.url}01-head-on.html`, { javaScriptEnabled: false }));
  const page = await open(t, `${example.url}01-head-on.html`);
  await write(program(page), "// mine");
  await page.emulateMedia({ media: "print" });
  await assertWhole(page);
  await page.emulateMedia({ media: "screen" });
  await page.getByRole("link", { name: "The whole lesson for printing" }).click();
  await sees(page, "One step at a time");
  await assertWhole(page);
});

/** Weighs what a page needs for a first output. Only the learner's own code needs the compiler or the difference. */
async function assertLight(page, { folder, url } = example, most = 46_000) {
  const loaded = await page.evaluate(() => performance.getEntriesByType("resource").map(({ name }) => name));
  const names = loaded.filter((name) => !/\/(compiler|difference)\.js/.test(name));
  const files = names.map((name) => join(folder, name.slice(url.length).split("?")[0]));
  const weight = files.reduce((sum, file) => sum + gzipSync(readFileSync(file)).length, 0);
  assert.ok(weight > 10_000 && weight <= most, `${weight} bytes in ${names}`);
}

test("a lesson's first load is under 30 KB, also with a program and the sidebar", async (t) => {
  const page = await open(t, `${example.url}01-head-on.html`, { viewport: { width: 1366, height: 768 } });
  await page.locator(".side [aria-current=page]").waitFor();
  await page.waitForLoadState("networkidle");
  await assertLight(page, example, 30_000);
});

test("a lesson loads at most 46 KB before the editor, and nothing shifts when the editor comes", async (t) => {
  const puzzle = await open(t, `${example.url}02-play.html#put-it-in-order`);
  await sees(puzzle, "Put the lines");
  assert.equal(await puzzle.locator("script[src*=runner]").count(), 0);
  await run(program(puzzle));
  await assertLight(puzzle);
  for (const step of ["score-the-game", "nobody-moves-first"]) {
    const page = await open(t, `${example.url}01-head-on.html#${step}`);
    await run(program(page));
    await assertLight(page);
    assert.equal(await page.locator("script[src*=compiler]").count(), 0);

    const places = () =>
      program(page).evaluate((card) => {
        const words = [...card.querySelectorAll("[data-file=main] .k")].filter((word) =>
          word.checkVisibility(),
        );
        return [card, words[0], words.at(-1)].map((element) => element.getBoundingClientRect().toJSON());
      });
    const before = await places();
    await program(page)
      .locator("[data-file=main] pre")
      .evaluate((code) => code.focus({ preventScroll: true }));
    await page.locator(".cm-focused").waitFor();
    assert.deepEqual(await places(), before);
  }
});

test("a replay beside a task waits to be asked for, so it spoils nothing and the step stays light", async (t) => {
  const replay = block("js replay", "show([{ answer: 7 }]);");
  const exercise =
    block("js exercise", "// mine") +
    block("js solution", "const n = 7;") +
    block("js tests", 'test("n", () => n);');
  const tasks = buildFrom("tasks", {
    "puzzle.md": block("js run order", "const n = 7;\nconsole.log(n);") + replay,
    "exercise.md": exercise + replay,
  });
  for (const name of ["puzzle", "exercise"]) {
    const page = await open(t, `${tasks.url}${name}.html`);
    await run(program(page));
    await assertLight(page, tasks);
    await button(page, "Show the replay").click();
    await sees(page, "answer: 7");
  }
});

test("search loads on demand, and finds prose and code in every course", async (t) => {
  const page = await open(t, `${site.url}book/plain.html`);
  assert.equal(await page.locator("script[src*=search], script[src*=entries]").count(), 0);
  const entries = page.waitForRequest(/entries\.js\?[0-9a-f]{8}$/);
  await page.keyboard.press("/");
  await entries;
  await page.keyboard.type("tosplice");
  await sees(page, "Results: 1");
  await page.getByRole("searchbox").fill("slithres");
  await sees(page.locator("mark"), "slithers");
  await page.keyboard.press("Enter");
  await page.waitForURL(`${site.url}snake/1-body.html#moving`);
});

test("search counts more steps than it shows, and a theme's plain rule styles its results", async (t) => {
  const page = await open(t, `${site.url}book/plain.html`);
  await page.keyboard.press("/");
  await page.keyboard.type("filler");
  await sees(page, "Results: 350");
  const mark = page.locator("mark").first();
  assert.equal(await mark.evaluate((element) => getComputedStyle(element).fontWeight), "900");
});

test("the prose column widens for a listing of 68 characters", async (t) => {
  const page = await open(t, `${site.url}book/wide.html`);
  const overflow = (element) => element.scrollWidth - element.clientWidth;
  assert.equal(await page.locator(".prose .listing pre").evaluate(overflow), 0);
  await assertNoSidewaysScroll(page);
});

test("the language switch keeps the step, and the language lasts past an untranslated lesson", async (t) => {
  const page = await open(t, `${site.url}snake/1-body.html#moving`);
  await page.getByRole("link", { name: "Español" }).click();
  await sees(page, "Se arrastró.");
  await button(page, "Ejecutar").click();
  await sees(page, "Esta es la salida verificada.");
  await page.getByRole("link", { name: /^Siguiente/ }).click();
  await sees(page, "aún no está traducida");
  await page.getByRole("link", { name: /^Siguiente/ }).click();
  await sees(page, "Lección 3/3");
  await sees(page, "Fin.");
});

test("the language switch stays on the page that shows a whole lesson", async (t) => {
  const page = await open(t, `${site.url}snake/1-body.html?all`);
  await page.getByRole("link", { name: "Español" }).click();
  await page.waitForURL(/1-body\.es\.html\?all/);
});

test("at 320 px the links to languages and steps fit a finger, and Siguiente is whole", async (t) => {
  const options = { ...PHONE, viewport: { width: 320, height: 568 } };
  const page = await open(t, `${site.url}snake/1-body.es.html`, options);
  const links = await page.locator(".languages a, .track a").all();
  assert.equal(links.length, 4);
  for (const link of links) {
    const { width, height } = await link.boundingBox();
    assert.ok(width >= 44 && height >= 44, `${width} by ${height}`);
  }
  const cut = await page
    .locator(".pager [rel=next] > span")
    .evaluate((label) => label.scrollWidth - label.clientWidth);
  assert.equal(cut, 0);
  await assertNoSidewaysScroll(page);
});

test("a theme's links and heading, and a widget's classes, are not taken for the page's own", async (t) => {
  const widget = `export const mount = (element) => (element.innerHTML = '<p class="counter">Mine</p>');`;
  const themed = buildFrom("themed", {
    "theme/head.html": '<link rel="prev" href="index.html"><link rel="next" href="index.html">',
    "theme/header.html": "<header><h1>{{ site_title }}</h1></header>",
    "a.md": `# Own title\n\n## One\n\n${block("js widget", widget)}## Two\n\nText.\n\n## Three\n`,
  });
  const page = await open(t, `${themed.url}a.html`);
  await sees(page, "Mine");
  await page.getByRole("link", { name: /^Next/ }).click();
  await sees(page, "2/3");
  await page.getByRole("link", { name: "Back" }).click();
  await sees(page, "Mine");
  await page.goto(`${themed.url}index.html`);
  await sees(page, "Continue where you left off Own title");
});

test("a theme may leave out the header, the footer and the pager, and a broken block stops no other", async (t) => {
  const bare = (main) =>
    `{% extends "base.html" %}{% block header %}{% endblock %}{% block footer %}{% endblock %}${main}`;
  const themed = buildFrom("bare", {
    "theme/lesson.html": bare(`{% block root_attributes %} data-page="lesson"{% endblock %}
{% block main %}{% include "steps.html" %}{% endblock %}`),
    "theme/index.html": bare("{% block main %}<h1>No list</h1>{% endblock %}"),
    "theme/exercise.html": '<div class="card" data-program="{{ index }}"></div>',
    "a.md": [
      "# A\n\n## One\n\n",
      block("js exercise", "const n = 0;"),
      block("js solution", "const n = 1;"),
      block("js tests", 'test("is one", () => assert.equal(n, 1));'),
      block("js run", "console.log(6 * 7);"),
      "## Two\n\nThe end.\n",
    ].join(""),
  });
  const page = await open(t, `${themed.url}a.html`);
  await sees(page, "The page has no `.hint`");
  await page.keyboard.press("ArrowRight");
  await sees(page, "The end.");
  await page.keyboard.press("ArrowLeft");
  await button(page, "Run").click();
  await sees(page, "This is the verified output.");
  await page.goto(`${themed.url}index.html`);
  await sees(page, "No list");
});

test("the chosen theme lasts", async (t) => {
  const page = await open(t, `${site.url}index.html`);
  const background = () => page.evaluate(() => getComputedStyle(document.body).backgroundColor);
  const light = await background();
  await button(page, "Dark theme").click();
  await page.reload();
  assert.notEqual(await background(), light);
});

test("a heading's id is no global, so a widget can load a library of that name", async (t) => {
  const widget = `export function mount(element) {
  globalThis.p5 ??= () => "Sketched";
  element.textContent = globalThis.p5();
}`;
  const own = buildFrom("globals", { "a.md": `# A\n\n## p5\n\n${block("js widget", widget)}` });
  await sees(await open(t, `${own.url}a.html#p5`), "Sketched");
});

test("an introduction works where its folder is served without the slash", async (t) => {
  const own = buildFrom("slashless", { "u/index.md": "# Unit\n\n[Begin](1.md)\n", "u/1.md": "Arrived.\n" });
  const page = await open(t, `${own.url}index.html`);
  const body = await (await page.request.get(`${own.url}u/index.html`)).text();
  await page.route(`${own.url}u`, (route) => route.fulfill({ body, contentType: "text/html" }));
  await page.goto(`${own.url}u`);
  assert.equal(await page.locator("html.has-script").count(), 1);
  await page.getByRole("link", { name: "Begin" }).click();
  await sees(page, "Arrived.");
});

test("an address far from any translation leads to the original's step, and search finds that too", async (t) => {
  const own = buildFrom("forwarding", {
    "1.md": "# One\n",
    "1.es.md": "# Uno\n",
    "2.md": "# Two\n",
    "3.md": "# Three\n\n## First\n\n## Second\n\nMarmalade.\n",
  });
  const page = await open(t, `${own.url}1.es.html`);
  await button(page, "Buscar").click();
  await page.keyboard.type("marmalade");
  await sees(page, "Resultados: 1");
  await page.goto(`${own.url}3.es.html#second`, { waitUntil: "commit" });
  await page.waitForURL(`${own.url}3.html#second`);
  await sees(page, "Marmalade.");
});
