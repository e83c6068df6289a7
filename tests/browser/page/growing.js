// Claims, programs that grow, dialogs, TypeScript and packages, on the example course.

import assert from "node:assert/strict";
import { readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { runDownload } from "../support/download.js";
import { assertAccessible, block, button, outcome, program, run, sees, write } from "../support/learner.js";
import { build, buildFrom, open, REPOSITORY, scratch } from "../support/site.js";

const EXAMPLE = join(REPOSITORY, "examples/larder");
const larder = build("larder", join(EXAMPLE, "lessons"));

const notes = (card) =>
  card.locator(".broken:visible").evaluateAll((rows) => rows.map((row) => row.dataset.note));

async function go(page, step) {
  await page.evaluate((step) => location.assign(`#${step}`), step);
  await page.locator(`.current #${step}`).waitFor();
}

test("a checked comment is marked, and an edit shows which no longer hold", async (t) => {
  const page = await open(t, `${larder.url}1-list.html`);
  const card = program(page);
  assert.equal(await card.locator(".claimed:visible").count(), 2);
  await write(card, 'const list = ["rice"];\nconsole.log(list.length); // 2\nlist[0]; // => "rice"');
  assert.match((await run(card)).result, /The comment on line 2 no longer holds/);
  assert.deepEqual([await notes(card), await card.locator(".claimed:visible").count()], [["Now: 1"], 1]);
  await assertAccessible(page);

  await button(card, "Reset").click();
  await go(page, "add-to-it");
  await button(page, "Try it").click();
  await outcome(program(page));
  assert.deepEqual(await notes(program(page)), ["Now: lentils\nrice\nmilk"]);
});

test("a later part runs on the learner's edits to an earlier one, also after a reload", async (t) => {
  const page = await open(t, `${larder.url}1-list.html`);
  await write(
    program(page),
    'const list = ["figs"];\nsetTimeout(() => list.push("late"), 60_000);\nconsole.log("hidden");',
  );
  await go(page, "add-to-it");
  for (const step of [() => {}, () => page.reload()]) {
    await step();
    const card = program(page);
    await sees(card, "Your own code: not checked");
    assert.equal((await run(card)).output, "figs\nlate\nlentils");
    await card.getByText("Earlier parts").click();
    await sees(card, 'const list = ["figs"]');
  }
});

test("the learner edits the answers to dialogs", async (t) => {
  const card = program(await open(t, `${larder.url}1-list.html#ask-the-cook`));
  assert.equal(await card.locator(".command").textContent(), "Output");
  await write(card, "pepper\nyes", "input");
  assert.equal((await run(card)).output, "rice,milk,lentils,pepper");
  await write(card, "pepper", "input");
  assert.match((await run(card)).output, /this `confirm` has no answer left/);
});

test("TypeScript's compiler loads only for an edit, whose errors have their lines", async (t) => {
  const page = await open(t, `${larder.url}2-stock.html#sort-it-onto-shelves`);
  const loaded = () => page.locator("script[src*=typescript]").count();
  const card = program(page);
  assert.match((await run(card)).result, /This is the verified output/);
  assert.equal(await loaded(), 0);
  await write(
    card,
    'import { chunk } from "lodash-es";\nenum E { A }\nchunk(items, 2).length as number; // => 3\nconsole.log(E);',
  );
  assert.equal((await run(card)).output, "{ '0': 'A', A: 0 }");
  assert.deepEqual([await loaded(), await notes(card)], [1, ["Now: 2"]]);
  for (const code of ["enum E { A, B }\ntype T = 1;\n(null as any).a;", "1;\n2;\nlet a: = 1;"]) {
    await write(card, code);
    assert.match((await run(card)).result, /on line 3/);
  }
  await go(page, "what-the-types-catch");
  assert.match(
    await page.locator(".current .mistyped").first().getAttribute("data-note"),
    /^TS2540: .*read-only/,
  );
  await assertAccessible(page);
});

test("a widget may import a package", async (t) => {
  const code =
    'import { startCase } from "lodash-es";\nexport function mount(element: HTMLElement) { element.append(startCase("fromPackage")); }';
  buildFrom("packaged", { "a.md": "# A" });
  symlinkSync(join(EXAMPLE, "node_modules"), join(scratch, "packaged-source/node_modules"), "junction");
  const { url } = buildFrom("packaged", { "a.md": block("ts widget", code) });
  await sees(await open(t, `${url}a.html`), "From Package");
});

for (const [address, file, printedBefore] of [
  ["1-list.html#pick-tonights-dinner", "lesson.js", "2\nrice\nmilk\nlentils\nrice,milk,lentils,salt\n"],
  ["2-stock.html#order-what-has-run-out", "lesson.js", "€8.10\n"],
  ["2-stock.html#fetch-it-instead", "lesson.js", ""],
]) {
  test(`the download of ${address} prints in Node what its parts print in the page`, async (t) => {
    const page = await open(t, larder.url + address);
    const { output } = await run(program(page));
    const [download] = await Promise.all([
      page.waitForEvent("download"),
      button(program(page), "Download").click(),
    ]);
    const ran = runDownload(
      download.suggestedFilename(),
      readFileSync(await download.path()),
      file,
      join(EXAMPLE, "node_modules"),
    );
    assert.equal(ran.output, printedBefore + output);
  });
}
