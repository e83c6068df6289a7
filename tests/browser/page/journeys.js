// The example course, from its index to its last step.

import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { assertNoSidewaysScroll, button, code, example, outcome, program, sees } from "../support/learner.js";
import { open, PHONE } from "../support/site.js";

const SOLUTION = "function points(f, p) { return f * 10 + [300, 200, 100, 50, 0][p - 1]; }";

/** Presses Tab until the focus is in `target`. */
async function tabTo(page, target) {
  await target.waitFor();
  for (let presses = 0; presses < 80; presses++) {
    if (await target.evaluate((element) => element.contains(document.activeElement))) return;
    if (await page.evaluate(() => document.activeElement.closest(".pane"))) {
      await page.locator(".cm-focused").waitFor();
      await page.keyboard.press("Escape");
    }
    await page.keyboard.press("Tab");
  }
  assert.fail(`Tab never reaches ${target}`);
}

/** `hands` has `use(control)`, `enter(field)`, `choose(radio)` and `steerUp()`. */
async function finishExample(page, { use, enter, choose, steerUp }) {
  const press = (name) => use(button(page, name));
  const next = async (heading) => {
    await assertNoSidewaysScroll(page);
    await use(page.getByRole("link", { name: /^Next/ }));
    await page.getByRole("heading", { name: heading }).waitFor();
  };
  await use(page.getByRole("link", { name: /Start here/ }));
  await sees(page, "Lesson 1/2");
  await press("Run");
  assert.deepEqual(await outcome(program(page)), {
    output: ".......\n.ax.xb.\n.......\n[ false, false ]",
    result: "This is the verified output.",
  });
  await press("Following tick");
  await sees(page, "Tick 1");
  await press("Try it");
  await sees(page, "[ true, true ]");
  await sees(page, "This is the verified output.");

  await next("No turning back");
  await sees(page, "2/4");
  await choose(page.getByRole("radio", { name: "Left" }));
  await press("Check");
  await sees(page, "UP is the way back");

  await next("Move the body");
  for (const name of ["unshift", "pop", "Run"]) await press(name);
  await sees(page, "That is right.");

  await next("Score the game");
  await enter(program(page).locator("[data-file=main]"));
  await page.locator(".cm-focused").waitFor();
  await page.keyboard.press("ControlOrMeta+a");
  await page.keyboard.type(SOLUTION);
  await press("Run");
  await sees(page, "All tests pass (3 of 3).");

  await next("Guess first");
  await enter(page.getByLabel("What will it print?"));
  await page.keyboard.type("5");
  await press("Run");
  await sees(page, "You guessed right.");

  await next("Put it in order");
  await page.locator(".lines").waitFor();
  for (const [place, line] of ["const body", "const head", "body.unshift"].entries()) {
    const lines = await page.locator(".lines code").allTextContents();
    const moves = lines.findIndex((text) => text.startsWith(line)) - place;
    for (let move = 0; move < moves; move++)
      await use(page.getByRole("button", { name: `Move up: ${line}` }));
  }
  await press("Run");
  await sees(page, "That is right.");

  await next("Two at one keyboard");
  await steerUp();
  // The first snake starts in row 7 going right, so only a turn takes it to row 5.
  await page.waitForFunction(() =>
    document.querySelector(".game").getContext("2d").getImageData(0, 55, 200, 1).data.some(Boolean),
  );

  await next("Your own widget");
  await press("Tick 0");
  await sees(page, "Tick 1");

  await next("Two snakes, one board");
  assert.deepEqual(await page.locator(".lessons .state").allTextContents(), ["Done", "Done"]);
}

test("the example can be finished by keyboard alone, from file://", async (t) => {
  const page = await open(t, pathToFileURL(join(example.folder, "index.html")).href);
  const press = async (target, key) => {
    await tabTo(page, target);
    await page.keyboard.press(key);
  };
  await finishExample(page, {
    use: (control) => press(control, "Enter"),
    enter: (field) => tabTo(page, field),
    choose: () => press(page.getByRole("radio").first(), "ArrowDown"),
    steerUp: () => press(page.getByRole("application"), "ArrowUp"),
  });
});

test("the example can be finished by touch at 375 px, from a sub-path", async (t) => {
  const page = await open(t, `${example.url}index.html`, PHONE);
  const tap = (target) => target.tap();
  await finishExample(page, {
    use: tap,
    enter: tap,
    choose: tap,
    steerUp: () => tap(page.locator(".cross span").first()),
  });
});

test("arrow keys turn the page, but never from the editor, which Esc then Tab leaves", async (t) => {
  const page = await open(t, `${example.url}01-head-on.html`);
  await program(page).locator("[data-file=main]").click();
  await page.locator(".cm-focused").waitFor();
  for (const key of ["ControlOrMeta+Home", "ArrowLeft", "ArrowRight", "Tab"]) await page.keyboard.press(key);
  assert.match(await code(program(page)), /^ {2}const board/);
  for (const key of ["Escape", "Tab"]) await page.keyboard.press(key);
  assert.equal(await page.evaluate(() => document.activeElement.textContent), "Run");
  assert.equal(await page.locator(".counter").textContent(), "1/4");
  // The first Esc only drops a selection in most editors.
  for (const key of ["Shift+Tab", "ControlOrMeta+a", "Escape", "Tab"]) await page.keyboard.press(key);
  assert.equal(await page.evaluate(() => document.activeElement.textContent), "Run");
  assert.match(await code(program(page)), /^ {2}const board/);

  await page.getByRole("heading", { name: "Head-on" }).click();
  await page.keyboard.press("ArrowRight");
  await sees(page, "2/4");
  assert.match(page.url(), /#no-turning-back$/);
  await page.goBack();
  await sees(page, "1/4");
});

test("Tab passes through an editor that it only reached", async (t) => {
  const page = await open(t, `${example.url}01-head-on.html`);
  await tabTo(page, program(page).locator("[data-file=main]"));
  await page.locator(".cm-focused").waitFor();
  await page.keyboard.press("Tab");
  assert.equal(await page.evaluate(() => document.activeElement.textContent), "Run");
  assert.match(await code(program(page)), /^const board/);
});

test("Reset brings a puzzle back after its answer was shown", async (t) => {
  const page = await open(t, `${example.url}01-head-on.html#move-the-body`);
  await button(page, "Show the answer").click();
  await outcome(program(page));
  await program(page).locator("[data-file=main]").click();
  await page.locator(".cm-focused").waitFor();
  for (const name of ["Reset", "unshift", "pop", "Run"]) await button(program(page), name).click();
  await sees(page, "That is right.");
  assert.ok(await program(page).locator(".solved").isVisible());
});

test("the difference of a wrong puzzle is not under the pager", async (t) => {
  const options = { viewport: { width: 1280, height: 500 }, reducedMotion: "reduce" };
  const page = await open(t, `${example.url}01-head-on.html#move-the-body`, options);
  for (const name of ["push", "pop", "Run"]) await button(page, name).click();
  await outcome(program(page));
  await page.waitForFunction(() => {
    const [difference, pager] = [".difference", ".pager"].map((part) =>
      document.querySelector(part).getBoundingClientRect(),
    );
    return difference.top >= 0 && difference.bottom <= pager.top;
  });
});

test("wrong answers are not taken", async (t) => {
  const page = await open(t, `${example.url}01-head-on.html#no-turning-back`);
  await page.getByRole("radio", { name: "Up" }).check();
  await button(page, "Check").click();
  await sees(page, "Not quite.");
  assert.equal(await page.getByText("UP is the way back").isVisible(), false);

  await page.getByRole("link", { name: /^Next/ }).click();
  await button(page, "push").click();
  await page.keyboard.press("ControlOrMeta+Enter");
  await sees(page, "Fill every gap first.");
  for (const name of ["pop", "Run"]) await button(page, name).click();
  assert.match((await outcome(program(page))).result, /^Not quite.*- \[ 4, 3, 2 \]\n\+ \[ 3, 2, 1 \]/s);
  assert.equal(await page.locator(".solved:visible").count(), 0);
});
