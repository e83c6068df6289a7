// `becomes=`: a passing answer goes into the games of its course.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { counter, game, pixel, until } from "../support/game.js";
import { assertAccessible, block, button, program, run, sees, write } from "../support/learner.js";
import { buildFrom, open } from "../support/site.js";

const IMPORT = 'import { blue } from "./game/blue.js";\n';
const GAME = block("js play", IMPORT + counter({ blue: "$" + "{blue()}" }));
const answer = (blue) =>
  `import { LEAST } from "./least.js";\nexport const blue = () => LEAST + ${blue};\nexport const unused = 1;`;

const files = {
  "one/game/least.js": "export const LEAST = 100;\n",
  "one/game/blue.js": `${answer(1)}\n`,
  "one/1.md": [
    "# Paint\n\n## Write it\n\n",
    block("js exercise becomes=game/blue.js", "export const blue = () => 0;\nexport const unused = 1;"),
    block("js tests", 'test("is bright", () => assert.ok(blue() > 100));'),
    GAME,
  ].join(""),
  "one/2.md": `# Later\n\n${GAME}${block("js run", `${IMPORT}console.log(blue());`)}`,
  "two/1.md": `# Other\n\n${GAME.replace("./game", "../one/game")}`,
  "two/2.md": "# More",
};
const site = buildFrom("answering", files);

const shows = (page, blue) => until(`blue ${blue}`, async () => (await pixel(page))[2] === blue);

async function pass(t, code) {
  const page = await open(t, `${site.url}one/1.html`);
  await write(program(page), code);
  await run(program(page));
  return page;
}

test("a passing answer runs in the course's games and downloads, and can be switched off", async (t) => {
  const page = await pass(t, answer(50));
  await sees(page, "now run your answer");
  await shows(page, 150);
  await write(program(page), answer(-5));
  await run(program(page));

  await page.goto(`${site.url}one/2.html`);
  await shows(page, 150);
  await sees(page, "blue.js is yours");
  await assertAccessible(page);
  assert.equal(await game(page).locator(".modified").isVisible(), false);
  assert.equal((await run(program(page))).output, "101");
  const [saved] = await Promise.all([page.waitForEvent("download"), button(game(page), "Download").click()]);
  assert.match(
    readFileSync(await saved.path(), "utf8"),
    /Your own answer.*\n.*blue\.js.*\n.*\n.*LEAST \+ 50/,
  );

  await button(page, "Use the lesson's").click();
  await shows(page, 101);
  await page.reload();
  await button(page, "Use mine").click();
  await shows(page, 150);

  await page.goto(`${site.url}two/1.html`);
  await shows(page, 101);
});

test("an edit in the game starts from the answer, and Reset goes back to it", async (t) => {
  const page = await pass(t, answer(50));
  await shows(page, 150);
  await page.getByText("Change the code").click();
  await game(page).locator("summary", { hasText: "blue.js" }).click();
  await sees(game(page), "LEAST + 50");
  await write(game(page), answer(70), "one/game/blue.js");
  await shows(page, 170);
  assert.equal(await page.getByText("blue.js is yours").isVisible(), false);
  await button(game(page), "Reset").click();
  await shows(page, 150);
  await sees(page, "blue.js is yours");
});

test("an answer that a game could not run stays out of it, and the page says why", async (t) => {
  const page = await pass(t, "export const blue = () => 200;");
  await sees(page, "must also export unused");
  await program(page).getByText("least.js").first().click();
  await write(program(page), "export const LEAST = 200;", "one/game/least.js");
  await write(program(page), answer(0));
  await run(program(page));
  await sees(page, "with the files above it unchanged");
  assert.deepEqual([(await pixel(page))[2], await page.locator(".yours").isVisible()], [101, false]);
});

test("a fold withholds the file until its solution has been shown", async (t) => {
  const page = await open(t, `${site.url}one/2.html`);
  const unfold = () => program(page).locator("summary", { hasText: "blue.js" }).click();
  await unfold();
  assert.doesNotMatch(await program(page).innerText(), /LEAST \+ 1/);
  await program(page).getByRole("link", { name: "Paint" }).click();
  await game(page).locator(".secret").waitFor({ state: "attached" });
  await button(page, "Play").waitFor();
  await page.getByText("Show the solution").click();
  await game(page).locator(".secret").waitFor({ state: "detached" });
  await page.goto(`${site.url}one/2.html`);
  await unfold();
  await sees(program(page), "LEAST + 1");
});

test("an answer to a file that has since changed is not run", async (t) => {
  const page = await pass(t, answer(50));
  await shows(page, 150);
  buildFrom("answering", { ...files, "one/game/blue.js": `${answer(2)}\n` });
  await page.reload();
  await shows(page, 102);
});
