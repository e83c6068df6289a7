// What a book has besides its text: contents, views, tabs, figures, print and a front page.

import assert from "node:assert/strict";
import { test } from "node:test";
import { assertAccessible, assertNoSidewaysScroll, block, button, run, sees } from "../support/learner.js";
import { buildFrom, open, PHONE } from "../support/site.js";

const LAPTOP = { viewport: { width: 1366, height: 768 } };
const tabs = block("sh tab=npm", "npm install") + block("sh tab=pnpm", "pnpm add");
const row = (cell) => `|${Array.from({ length: 16 }, (_, n) => `${cell(n)}|`).join("")}\n`;
const site = buildFrom("book", {
  "book/index.md": "---\ncover: picture.svg\ndescription: All of it.\n---\n# Book\n",
  "book/SUMMARY.md":
    "# Summary\n\n# Basics\n\n- [First](z.md)\n  - [Figures](deep/f.md)\n- [Soon]()\n- [Long](a.md)\n",
  "book/z.md": `## One\n\nProse.\n\n${block("js run", "console.log(1);")}## Two\n\n${tabs}`,
  "book/deep/f.md": `---\naliases: [old.html]\n---\n$a^2$ ![A square](../picture.svg)

$$${"x + ".repeat(60)}y$$

${block("mermaid", "flowchart LR\nStart --> Middle --> Later --> End")}${tabs}:::details More
Folded words.
:::

${row((n) => `Heading_${n}`)}${row(() => "-")}${row((n) => `value_${n}`)}`,
  "book/a.md": `---\nview: page\n---\n## Top\n\n${"Filler.\n\n".repeat(60)}## Bottom\n\n${block("js run", "console.log(2);")}
> [!QUIZ]
> Which?
>
> - [x] This
> - [ ] That
`,
  "book/picture.svg":
    '<svg xmlns="http://www.w3.org/2000/svg" width="80" height="80"><path d="M0 0h80v80z"/></svg>',
});
const contents = (page) => page.getByRole("navigation", { name: "Contents" });
const entry = (page, name) => contents(page).getByRole("link", { name, exact: true });
const width = async (locator) => (await locator.boundingBox()).width;

test("the sidebar shows the place and the progress, leaves the editor room, and can be put away", async (t) => {
  const page = await open(t, `${site.url}book/z.html`, LAPTOP);
  await sees(contents(page), "Basics");
  assert.equal(await entry(page, "First").getAttribute("aria-current"), "page");
  assert.ok((await width(page.locator(".program"))) > 640);
  await entry(page, "Two").click();
  await contents(page).locator("[aria-current=step]", { hasText: "Two" }).waitFor();
  await page.getByRole("link", { name: "Next: Figures" }).click();
  await contents(page).locator(".done", { hasText: "First" }).waitFor();
  assert.equal(await entry(page, "Long").getAttribute("class"), null);
  await assertAccessible(page);
  await button(page, "Contents").click();
  await page.reload();
  assert.equal(await contents(page).count(), 0);
});

test("the drawer works by keyboard, and nothing widens a phone's page", async (t) => {
  const page = await open(t, `${site.url}old.html`, PHONE);
  await page.waitForURL(`${site.url}book/deep/f.html`);
  await assertNoSidewaysScroll(page);
  await button(page, "Contents").press("Enter");
  await page.locator("[aria-current=page]:focus").waitFor();
  await assertAccessible(page);
  await page.keyboard.press("Escape");
  await page.locator("[data-contents]:focus[aria-expanded=false]").waitFor();
  await page.keyboard.press("Enter");
  await page.locator("[aria-current=page]:focus").waitFor();
  await page.keyboard.press("ArrowDown");
  await page.keyboard.press("Enter");
  await page.waitForURL(`${site.url}book/a.html`);
});

test("a lesson on one page has working blocks, and the learner's choice of view lasts", async (t) => {
  const page = await open(t, `${site.url}book/a.html`);
  assert.equal((await run(page.locator(".program"))).output, "2");
  await contents(page).locator(".done", { hasText: "Top" }).waitFor();
  await page.getByRole("link", { name: "Step by step" }).click();
  await page.locator(".counter:visible").waitFor();
  await page.getByRole("link", { name: "All steps" }).click();
  await sees(page, "Step by step");
  await page.goto(`${site.url}book/z.html`);
  await sees(page, "Prose.");
  await sees(page, "npm install");
});

test("a tab is chosen by keyboard, and stays chosen across the site", async (t) => {
  const page = await open(t, `${site.url}book/z.html#two`);
  await page.getByRole("tab", { name: "npm", exact: true }).press("ArrowRight");
  await page.goto(`${site.url}book/deep/f.html`);
  assert.equal((await page.getByRole("tabpanel").innerText()).trim(), "pnpm add");
});

test("pictures and diagrams zoom", async (t) => {
  const page = await open(t, `${site.url}book/deep/f.html`, PHONE);
  for (const name of ["A square", /^Diagram: Start → Middle/]) {
    const small = page.locator("main").getByRole("img", { name });
    const before = await width(small);
    await small.click();
    assert.ok((await width(page.getByRole("dialog").getByRole("img", { name }))) > before * 1.3);
    await assertAccessible(page);
    await page.keyboard.press("Escape");
  }
});

test("without a script, figures and every tab are there", async (t) => {
  const page = await open(t, `${site.url}book/deep/f.html`, { javaScriptEnabled: false });
  for (const text of ["Middle", "npm install", "pnpm add"]) await sees(page, text);
  assert.ok((await width(page.locator("math").first())) > 0);
});

test("print has closed folds and every column, in a lesson and in the whole course", async (t) => {
  const page = await open(t, `${site.url}book/deep/f.html`);
  const assertWhole = async () => {
    await page.setViewportSize({ width: 700, height: 1000 });
    await page.emulateMedia({ media: "print" });
    for (const text of ["Folded words.", "npm install", "pnpm add"]) await sees(page, text);
    const last = await page.getByText("value_15").boundingBox();
    assert.ok(last.x + last.width <= 700);
    await page.emulateMedia({ media: "screen" });
  };
  const whole = await entry(page, "Print the course").evaluate((link) => link.href);
  await assertWhole();
  await page.goto(whole);
  await assertWhole();
  await page.getByRole("link", { name: "Solution 3.1" }).first().click();
  await page.locator(".solutions :target").waitFor();
  await assertAccessible(page);
});

test("the front page starts with the lesson after the one that was finished", async (t) => {
  const page = await open(t, `${site.url}book/deep/f.html`);
  await page.goto(`${site.url}index.html`);
  const first = page.locator("main a").first();
  assert.match(await first.innerText(), /^Continue where you left off\s+Long/);
  await sees(page, /3 lessons · \d+ min · 1 done/);
  await assertAccessible(page);
  await page.goto(`${site.url}book/index.html`);
  await assertAccessible(page);
});

test("an Arabic lesson is mirrored, and its code is not", async (t) => {
  const arabic = buildFrom("arabic", {
    "tickbook.toml": 'language = "ar"',
    "a.md": `# درس\n\n## أولا\n\nنص \`a.b()\`\n\n${block("js run", "console.log(1);")}## ثانيا\n\nالنهاية\n`,
  });
  const page = await open(t, `${arabic.url}a.html`, LAPTOP);
  const left = async (selector) => (await page.locator(selector).first().boundingBox()).x;
  assert.ok((await left(".side")) > (await left(".prose")) && (await left(".prose")) > (await left(".work")));
  const directions = await page
    .locator(".prose code, .pane, .terminal")
    .evaluateAll((all) => all.map((part) => getComputedStyle(part).direction));
  assert.deepEqual(directions, ["ltr", "ltr", "ltr"]);
  await assertNoSidewaysScroll(page);
  await assertAccessible(page);
  await page.keyboard.press("ArrowLeft");
  await sees(page, "النهاية");
});
