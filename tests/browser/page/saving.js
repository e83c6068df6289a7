// Drafts and progress: kept, never misplaced, never lost.

import assert from "node:assert/strict";
import { readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { block, button, code, example, program, run, sees, write } from "../support/learner.js";
import { build, buildFrom, open, REPOSITORY, scratch } from "../support/site.js";

const LESSON = `${example.url}01-head-on.html`;
const stored = (page) =>
  page.evaluate(() => Object.keys(localStorage).filter((key) => key.includes(":draft:")));

test("a draft follows its program through the author's edits, and is put aside once the code changes", async (t) => {
  const edition = (...parts) => buildFrom("editions", { "a.md": ["# A\n\n", ...parts].join("") });
  const first = "## First\n\nWords.\n\n";
  const page = await open(
    t,
    `${edition(first, "## Sum\n\n", block("js run", "console.log(1);")).url}a.html#sum`,
  );
  await write(program(page), "console.log(42);");

  edition(
    first,
    "## New\n\n",
    block("js run", "console.log(0);"),
    "## Sum\n\nMore words.\n\n",
    block("js run", "console.log(1);"),
  );
  await page.reload();
  await sees(page, "3/3");
  assert.equal((await run(program(page))).output, "42");

  edition(first, "## New\n\n", "## Sum\n\n", block("js run", "console.log(2);"));
  await page.reload();
  assert.equal(await code(program(page)), "console.log(2);");
  await page.getByText("This program has changed since you edited it.").click();
  await sees(page, "console.log(42);");

  edition(first, "## New\n\n", "## Renamed\n\nNo program.\n");
  await page.reload();
  await sees(page, "No program.");
  await page.getByText("has changed or left this lesson").click();
  await sees(page, "console.log(42);");
  await button(page, "Discard this version").click();
  assert.deepEqual(await stored(page), []);
  await button(page, "Undo").click();
  await page.reload();
  await page.getByText("has changed or left this lesson").click();
  await sees(page, "console.log(42);");
});

test("Reset, Try it and the solution each keep the learner's attempt", async (t) => {
  const page = await open(t, LESSON);
  const card = program(page);
  await write(card, "// first");
  await button(card, "Reset").click();
  assert.match(await code(card), /^const board/);
  await write(card, "// second");
  await button(page, "Try it").click();
  await page.reload();
  assert.match(await code(card), /\[1, 0\]\]/);
  await button(card, "Restore").last().click();
  assert.equal(await code(card), "// first");
  await button(card, "Restore").click();
  assert.equal(await code(card), "// second");

  await page.goto(`${LESSON}#score-the-game`);
  await write(card, "// mine");
  await page.getByText("Show the solution").click();
  await sees(card, "fruits * 10");
  assert.equal(await code(card), "// mine");
});

test("a draft in the documented format opens, also without its `edit`", async (t) => {
  const site = buildFrom("format", { "a.md": `# A\n\n## Sum\n\n${block("js run", "console.log(1);")}` });
  const page = await open(t, `${site.url}a.html`);
  const files = { main: { was: "16-2693035041", text: "console.log(42);\n" } };
  const draft = JSON.stringify({ lesson: "a.html", place: "sum/0", files, aside: false, at: 1 });
  await page.evaluate((draft) => localStorage.setItem("tickbook:1:/format/:draft:1-2", draft), draft);
  await page.reload();
  assert.equal((await run(program(page))).output, "42");
});

test("what version 0.1 stored opens whole", async (t) => {
  const fixture = join(REPOSITORY, "tests/fixtures/storage-0.1");
  const page = await open(t, `${build("old", join(fixture, "lessons")).url}index.html`);
  const records = JSON.parse(readFileSync(join(fixture, "records.json"), "utf8"));
  await page.evaluate((records) => Object.assign(localStorage, records) && 0, records);
  await page.reload();
  await sees(page, "2/3");
  await page.getByRole("link", { name: /^Continue/ }).click();
  await sees(program(page), "Done");
  assert.equal(await code(program(page)), "const double = (n) => n * 2;");
  await page.getByRole("link", { name: "Back" }).click();
  await sees(program(page), "// second");
  assert.equal((await run(program(page))).output, "70");
  await button(page, "Restore").click();
  assert.equal(await code(program(page)), "// first");
  assert.equal(await page.locator("html").getAttribute("data-theme"), "dark");
});

test("a draft is there in a translation, and progress from two browsers adds up", async (t) => {
  const lesson = (title) => `# A\n\n## ${title}\n\n${block("js run", "console.log(1);")}## End\n\nText.\n`;
  const site = buildFrom("two", { "a.md": lesson("Sum"), "a.es.md": lesson("Suma") });
  const page = await open(t, `${site.url}a.html`);
  await write(program(page), "// mine");
  await page.locator(".languages [lang=es]").click();
  await sees(page, "Suma");
  await sees(program(page), "// mine");
  await button(page, "Tu progreso").click();
  const [file] = await Promise.all([page.waitForEvent("download"), button(page, "Exportar").click()]);

  const other = await open(t, `${site.url}a.html#end`);
  await other.goto(`${site.url}index.html`);
  await sees(other, "1/2");
  await button(other, "Your progress").click();
  await sees(other, "has not promised to keep them");
  await other.locator("[type=file]").setInputFiles(await file.path());
  await sees(other, "Imported.");
  await other.keyboard.press("Escape");
  await sees(other.locator(".lessons"), "Done");
  assert.equal(await other.locator(".resume").isVisible(), false);
});

test("progress and drafts follow a lesson that has moved, in each language and through an import", async (t) => {
  const lesson = (n) => `# A\n\n## Sum\n\n${block("js run", `console.log(${n});`)}## End\n\nText.\n`;
  const others = { "0.md": "# Before", "b.md": "# B" };
  const { url } = buildFrom("moved", { ...others, "a é.md": lesson(1), "a é.es.md": lesson(2) });
  const page = await open(t, `${url}a é.es.html`);
  await write(program(page), "// mío");
  await page.goto(`${url}a é.html`);
  await write(program(page), "// mine");
  await button(page, "Your progress").click();
  const [file] = await Promise.all([page.waitForEvent("download"), button(page, "Export").click()]);
  await page.goto(`${url}0.html`);

  rmSync(join(scratch, "moved-source"), { recursive: true });
  const moved = `---\naliases: [a é.html]\n---\n${lesson(1)}`;
  buildFrom("moved", { ...others, "0/new ñ.md": moved, "0/new ñ.es.md": lesson(2) });
  await page.goto(`${url}index.html`);
  await sees(page.locator("[data-lesson*=new]"), "1/2");
  const records = await page.evaluate(() => JSON.stringify(localStorage));
  assert.doesNotMatch(records, /a é|a%20/);
  await page.goto(`${url}0/new ñ.es.html`);
  await sees(program(page), "// mío");

  await page.goto(`${url}a é.html`);
  await sees(program(page), "// mine");
  await page.getByRole("link", { name: /^Next/ }).click();
  await button(page, "Your progress").click();
  await page.locator("[type=file]").setInputFiles(await file.path());
  await sees(page, "Imported.");
  await page.goto(`${url}index.html`);
  await sees(page.locator("[data-lesson*=new]"), "Done");
  assert.equal((await stored(page)).length, 2);
});

test("a choice and a guess are still there after a reload", async (t) => {
  const page = await open(t, `${LESSON}#no-turning-back`);
  await page.getByRole("radio", { name: "Up" }).check();
  await page.reload();
  assert.ok(await page.getByRole("radio", { name: "Up" }).isChecked());
  await page.goto(`${example.url}02-play.html#guess-first`);
  await page.getByLabel("What will it print?").fill("41");
  await page.reload();
  assert.equal(await page.getByLabel("What will it print?").inputValue(), "41");
  await run(program(page));
  await page.reload();
  await sees(page, "Your guess was: 41");
});

test("two tabs that edit one program both keep their work", async (t) => {
  const page = await open(t, LESSON);
  await write(program(page), "// shared");
  const other = await page.context().newPage();
  await other.goto(LESSON);
  await write(program(other), "// there");
  await page.waitForFunction(() => Object.values(localStorage).join().includes("// there"));
  await write(program(page), "// here");
  await page.reload();
  assert.equal(await code(program(page)), "// here");
  await button(page, "Restore").click();
  assert.equal(await code(program(page)), "// there");
});

test("work can be exported, erased and imported, and the index says where to go on", async (t) => {
  const page = await open(t, `${LESSON}#score-the-game`);
  await write(program(page), "// mine");
  await page.evaluate(() => localStorage.setItem("another site's", "stays"));
  await page.goto(`${example.url}index.html`);
  await button(page, "Your progress").click();
  await page.getByText("01-head-on.html · score-the-game").click();
  await sees(page, "// mine");
  const [file] = await Promise.all([page.waitForEvent("download"), button(page, "Export").click()]);
  await button(page, "Reset everything").click();
  await button(page, "Erase them").click();
  await sees(page, "Start here");
  assert.deepEqual(await page.evaluate(() => Object.keys(localStorage)), ["another site's"]);

  await button(page, "Your progress").click();
  const choose = async (files) => {
    const [chooser] = await Promise.all([page.waitForEvent("filechooser"), button(page, "Import").click()]);
    await chooser.setFiles(files);
  };
  const json = (text) => ({ name: "a.json", mimeType: "application/json", buffer: Buffer.from(text) });
  await choose(json('{"format":"tickbook","version":2}'));
  await sees(page, "another version of the format");
  await choose(json('{"format":"tickbook","version":1,"drafts":{"a":{"files":7}}}'));
  await sees(page, "it is damaged");
  await choose(await file.path());
  await sees(page, "New versions of programs: 1.");
  await page.keyboard.press("Escape");
  await page.getByRole("link", { name: "Continue where you left off Head-on" }).click();
  await sees(page, "4/4");
  assert.equal(await code(program(page)), "// mine");
});

test("damaged storage leaves a working page", async (t) => {
  const page = await open(t, LESSON);
  await write(program(page), "// mine");
  for (const damage of ["{", "null", '{"files":{"main":null},"reached":1}']) {
    await page.evaluate((damage) => {
      for (const key of Object.keys(localStorage)) localStorage.setItem(key, damage);
    }, damage);
    await page.reload();
    assert.equal((await run(program(page))).result, "This is the verified output.");
  }
  assert.equal((await stored(page)).length, 1);
});

test("blocked storage leaves a working page, which says that it is not saving", async (t) => {
  const prepare = () =>
    Object.defineProperty(window, "localStorage", {
      get() {
        throw new DOMException("denied", "SecurityError");
      },
    });
  const page = await open(t, LESSON, { prepare });
  await write(program(page), "console.log(7);");
  await sees(page, "not saving your work");
  await button(page, "Reset").click();
  await button(page, "Restore").click();
  assert.equal((await run(program(page))).output, "7");
});

test("a solved task asks for lasting storage, and says so if it cannot be kept", async (t) => {
  const prepare = () => {
    // This also runs in blank pages and sandboxed frames.
    if (!navigator.storage) return;
    navigator.storage.persist = async () => {
      window.hasAsked = true;
    };
    Storage.prototype.setItem = () => {
      throw new DOMException("full", "QuotaExceededError");
    };
  };
  const page = await open(t, `${LESSON}#move-the-body`, { prepare });
  for (const name of ["unshift", "pop"]) await button(program(page), name).click();
  assert.equal(await page.evaluate(() => window.hasAsked), undefined);
  await run(program(page));
  await sees(page, "not saving your work");
  assert.equal(await page.evaluate(() => window.hasAsked), true);
});

test("a shelved version has its time and the names of the files that it changed", async (t) => {
  const lesson = block("js run", 'import "./lib.js";');
  const site = buildFrom("shelved", { "lib.js": "console.log(1);\n", "a.md": lesson });
  const page = await open(t, `${site.url}a.html`, { timezoneId: "UTC" });
  await page.clock.setFixedTime(Date.UTC(2030, 2, 4, 9, 5));
  await program(page).locator("summary", { hasText: "lib.js" }).last().click();
  await write(program(page), "// mine", "lib.js");
  await button(page, "Reset").click();
  await sees(program(page), /Mar 4, 2030, 9:05\sAM · lib\.js/);
});

test("Continue on the home page passes the lessons that are done", async (t) => {
  const names = ["one/1", "one/2", "one/3", "two/1", "two/2"];
  const { url } = buildFrom("onward", Object.fromEntries(names.map((name) => [`${name}.md`, `# ${name}`])));
  const page = await open(t, `${url}one/2.html`);
  await page.goto(`${url}one/1.html`);
  await page.goto(`${url}index.html`);
  await page.getByRole("link", { name: /^Continue.*one\/3/ }).waitFor();
});
