// What a learner does on a page, and the Markdown of small lessons to do it on.

import assert from "node:assert/strict";
import { join } from "node:path";
import axe from "axe-core";
import { build, REPOSITORY } from "./site.js";

export { block } from "./build.js";

export const example = build("example", join(REPOSITORY, "tests/fixtures/example/lessons"));

export const button = (within, name) => within.getByRole("button", { name, exact: true });

/** Waits for these words to be in sight. */
export const sees = (within, text) => within.getByText(text).locator("visible=true").first().waitFor();

/** The first program of the step that is open. */
export const program = (page) => page.locator(".current .program").first();

/** Waits for a run to end, and gives its output and what the page says of it. */
export async function outcome(card) {
  await card.locator(".result .remark").first().waitFor();
  await card.locator("[aria-busy]").waitFor({ state: "detached" });
  return {
    output: await card.locator(".output").textContent(),
    result: (await card.locator(".result").innerText()).replaceAll("\n\n", "\n"),
  };
}

export async function run(card) {
  await button(card, "Run").click();
  return outcome(card);
}

/** Replaces the code in a program's editor. */
export async function write(card, code, file = "main") {
  const pane = card.locator(`[data-file="${file}"]`);
  await pane.click();
  await pane.locator(".cm-focused").waitFor();
  await card.page().keyboard.press("ControlOrMeta+a");
  await card.page().keyboard.insertText(code);
}

/** The code that a program's editor shows. */
export async function code(card) {
  const lines = await card.locator("[data-file=main] :is(.cm-line, .l):visible").allTextContents();
  return lines.map((line) => line.replace("\n", "")).join("\n");
}

/** Loads the page again on a clock that only the test moves. */
export async function stopClock(page, time = 0) {
  await page.clock.install({ time });
  await page.clock.pauseAt(time + 60_000);
  await page.reload();
}

export async function assertNoSidewaysScroll(page) {
  const widths = await page.evaluate(() => document.documentElement.scrollWidth);
  assert.equal(widths, page.viewportSize().width, page.url());
}

/** A game is large, all of it and of its pad is in the window, and nothing else is under a thumb. */
export async function assertPlayable(page) {
  const { width, height } = page.viewportSize();
  const boxOf = (selector) => page.locator(selector).first().boundingBox();
  const [game, ...pad] = await Promise.all([".game", ".cross", ".action"].map(boxOf));
  const back = await boxOf(".pager");
  for (const box of [game, ...pad]) {
    const isInside = box.x >= 0 && box.y >= 0 && box.x + box.width <= width && box.y + box.height <= height;
    assert.ok(isInside, `${JSON.stringify(box)} is not in the window`);
    assert.ok(back.y >= box.y + box.height + 40, "Back and Next are out of a thumb's way");
  }
  assert.ok(game.width > width * 0.8 || game.height > height * 0.8, `${JSON.stringify(game)} is small`);
}

/** Runs axe-core in both themes. */
export async function assertAccessible(page) {
  await page.evaluate(axe.source);
  for (const colorScheme of ["light", "dark"]) {
    await page.emulateMedia({ colorScheme });
    const { violations } = await page.evaluate(() =>
      axe.run({ iframes: false, resultTypes: ["violations"] }),
    );
    const found = violations.flatMap(({ id, nodes }) =>
      nodes.map((node) => `${id}: ${node.html} ${node.failureSummary}`),
    );
    assert.deepEqual(found, [], `${page.url()} in ${colorScheme}`);
  }
}
