// The repository's own courses, held to the promise: Run prints what the page shows.

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { outcome, write } from "../support/learner.js";
import { build, open, REPOSITORY } from "../support/site.js";

const trimmed = (text) => text.replace(/[ \t]+$/gm, "").trimEnd();

async function assertPrints(card, control, verified, where) {
  await control.click();
  const { output } = await outcome(card);
  assert.equal(trimmed(output), trimmed(await verified.textContent()), where);
}

async function checkProgram(page, card, where) {
  const [task, index] = [await card.getAttribute("data-task"), await card.getAttribute("data-program")];
  const run = card.locator("[data-do=run]");
  if (task === "exercise") {
    await write(card, await card.locator(".solution code").textContent());
    await run.click();
    await outcome(card);
    assert.equal(await card.locator(".result .good").count(), 1, where);
  } else if (!(await card.locator(".paper.sample").count())) {
    await assertPrints(
      card,
      task ? card.locator(".actions .tools") : run,
      card.locator(".terminal samp"),
      where,
    );
    for (const edit of await page.locator(".edit", { has: page.locator(`[data-edit="${index}"]`) }).all()) {
      await assertPrints(card, edit.locator("button"), edit.locator("samp"), `${where}, after an edit`);
    }
  }
}

test("every program in lessons/ prints its verified output, and every solution passes", async (t) => {
  const site = build("courses", process.env.LESSONS ?? join(REPOSITORY, "lessons"));
  const hasOwnPrograms = (html) =>
    html.includes("data-program=") && !html.includes('<div class="steps" lang=');
  const pages = readdirSync(site.folder, { recursive: true }).filter(
    (name) => name.endsWith(".html") && hasOwnPrograms(readFileSync(join(site.folder, name), "utf8")),
  );
  assert.ok(pages.length > 0);
  const page = await open(t, `${site.url}404.html`);
  for (const name of pages) {
    await page.goto(site.url + name);
    for (const card of await page.locator(".program").all()) {
      const step = await card.evaluate((element) => {
        location.hash = element.closest(".step").querySelector("h2")?.id ?? "";
        return location.hash;
      });
      await checkProgram(page, card, name + step);
    }
  }
});
