// Step through: what it shows at each step, and the ways to move. `engines.test.js` holds its output against a run's.

import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { assertAccessible, block, button, program, run, sees, write } from "../support/learner.js";
import { buildFrom, open, PHONE } from "../support/site.js";

const site = buildFrom("stepping", {
  "sum.js":
    "export function sum(list) {\n  let total = 0;\n  for (const n of list) total += n;\n  return total;\n}\n",
  "a.md": [
    "# A\n\n## Alias\n\n",
    block(
      "js run",
      `const scores = [3, 1];
const backup = scores;
function bump(list) {
  list[0] += 10;
  return list.length;
}
console.log("<b>before</b>");
const size = bump(scores);
console.log(backup);`,
    ),
    "## Helpers\n\n",
    block("js setup name=tools", "const unused = 0;\nconst limit = 5;\nconst twice = (n) => n * 2;"),
    block(
      "js run use=tools",
      'import { sum } from "./sum.js";\nconst a = twice(limit);\nconst b = sum([a, 1]);',
    ),
    "## First\n\n",
    block("js run", 'let count = 1;\nfunction more() {\n  count++;\n}\nconsole.log("first");'),
    "## Second\n\n",
    block("js run continue", "more();\nconsole.log(count);"),
    "## Exercise\n\n",
    block("js exercise", 'const double = (n) => n + 2;\nconsole.log("hi");'),
    block("js solution", 'const double = (n) => n * 2;\nconsole.log("hi");'),
    block("output", "hi"),
    block(
      "js tests",
      'test("two", () => assert.equal(double(2), 4));\ntest("three", () => {\n  assert.equal(12/double(3), 2);\n});',
    ),
    "## Gaps\n\n",
    block('js run blanks="1 2"', "console.log(1 - 2);"),
    "## Order\n\n",
    block(
      "js run order",
      'console.log("a");\nconsole.log("b");\nconsole.log("c");\nconsole.log("d");\nconsole.log("e");',
    ),
  ].join(""),
});

/** Opens the stepper on a step's program, or on this code in its place. */
async function stepper(t, anchor, { code, url = `${site.url}a.html`, ...options } = {}) {
  const page = await open(t, `${url}#${anchor}`, options);
  if (code) await write(program(page), code);
  await button(program(page), "Step through").click();
  return controls(page);
}

async function controls(page) {
  const dialog = page.getByRole("dialog", { name: "Step through" });
  await button(dialog, "Next").waitFor();
  const texts = async (selector) =>
    (await dialog.locator(selector).allTextContents()).map((text) => text.replace(/\s+/g, " ").trim());
  const text = async (selector) => (await texts(selector)).join(" | ");
  async function press(...keys) {
    for (const key of keys) await page.keyboard.press(key);
    return text(".story");
  }
  async function until(story) {
    for (let tries = 0; tries < 100; tries++) if ((await press("ArrowRight")).includes(story)) return;
    assert.fail(`no step says "${story}"`);
  }
  return { page, dialog, texts, text, press, until };
}

test("two names point at one box, and what has changed is marked", async (t) => {
  const { page, dialog, text, texts, press, until } = await stepper(t, "alias");
  assert.equal(await text(".now"), "const scores = [3, 1];");
  await until("Line 5");
  assert.deepEqual(await texts(".call .title"), ["Program line 8", "bump line 5"]);
  assert.equal(await dialog.locator(".box").count(), 1);
  assert.equal(await dialog.getByRole("img", { name: "→ Array #1" }).count(), 3);
  assert.equal(await dialog.locator(".sheet path").count(), 3);
  assert.equal(await text(".fresh"), "0 13 (changed)");
  assert.equal(await text(".prints button:not(.later)"), "<b>before</b>");
  await assertAccessible(page);
  assert.equal(await press("ArrowRight"), "The call of bump returns.");
  assert.equal(await text(".outcome"), "returns 2");
  await press("ArrowLeft", "ArrowLeft");
  assert.equal(await text(".box .entry"), "0 3 | 1 1");
});

test("keys, the slider and the output move through a run from disk, and nothing loads before", async (t) => {
  const page = await open(t, `${pathToFileURL(join(site.folder, "a.html"))}#alias`);
  await run(program(page));
  assert.equal(await page.locator("[src*=stepper], [href*=stepper]").count(), 0);
  await button(program(page), "Step through").press("Enter");
  const { dialog, text, press, until } = await controls(page);
  await until("Line 8");
  assert.equal(await press("Shift+ArrowRight"), "Line 9 runs next.");
  assert.equal(await text(".fresh"), "size 2 (changed) | 0 13 (changed)");
  assert.equal(await press("Shift+ArrowLeft"), "Line 8 runs next.");
  assert.equal(await press("ArrowRight", "ArrowRight", "o"), "Line 9 runs next.");
  assert.equal(await press("ArrowLeft", "Shift+O"), "Line 8 runs next.");
  assert.equal(await press("End"), "The program has ended.");
  assert.equal(await press("Home", "ArrowLeft"), "Line 1 runs next.");
  await dialog.getByRole("slider").fill("3");
  assert.equal(await text(".story, .count"), "Line 7 runs next. | 3 of 10");
  await button(dialog, "[ 13, 1 ]").click();
  assert.equal(await text(".now, .story"), "console.log(backup); | Line 9 has printed.");
  assert.equal(await press("ArrowUp"), "Line 7 has printed.");
  assert.equal(await press("ArrowRight"), "Line 8 runs next.");
  await page.keyboard.press("Escape");
  await dialog.waitFor({ state: "detached" });
  assert.equal(await page.locator(":focus").textContent(), "Step through");
  assert.equal(new URL(page.url()).hash, "#alias");
});

test("the microtask queue and the timers are shown in the order in which they run", async (t) => {
  const code = `setTimeout(function late() {}, 60000);
setTimeout(function soon() {}, 5);
const first = Promise.resolve().then(function one() {});
first.then(function two() {});
(async function load() { await 1; })();
queueMicrotask(console.log);
"end";`;
  const { texts, until } = await stepper(t, "alias", { code });
  const queue = async (name) =>
    (await texts(`[aria-label="${name}"] li`)).map((item) => item.replace(/(line \d+).*/, "$1"));
  await until("Line 7");
  assert.deepEqual(await queue("Microtask queue"), [
    "one, line 3",
    "The rest of load, line 5",
    "console.log",
  ]);
  assert.deepEqual(await queue("Timers"), ["In 5 ms, line 2", "In 60000 ms, line 1"]);
  await until("The first microtask runs. Line 5 goes on.");
  assert.deepEqual(await queue("Microtask queue"), ["console.log", "two, line 4"]);
  await until("A timer fires. A call of soon");
  assert.deepEqual([await queue("Microtask queue"), await queue("Timers")], [[], ["In 59995 ms, line 1"]]);
  await until("A call of late");
});

test("setup, imports and earlier parts are passed unless the learner steps in", async (t) => {
  const { page, dialog, text, press, until } = await stepper(t, "helpers");
  assert.equal(await press("ArrowRight"), "Line 2 runs next.");
  assert.equal(await text(".entry"), "limit 5 (changed)");
  assert.equal(await press("ArrowRight"), "Line 3 runs next.");
  await button(dialog, "Step into sum.js").click();
  await sees(dialog, "A call of sum begins.");
  await until("Line 4");
  assert.equal(
    await text(".name, .now, .current .entry"),
    "sum.js | return total; | list | total 11 (changed)",
  );
  assert.equal(await press("o"), "The program has ended.");
  await press("Home", "i");
  await sees(dialog, "const unused");
  assert.equal(await text(".name, .now"), "Setup | const unused = 0;");

  await button(dialog, "Close").click();
  await page.goto(`${site.url}a.html#second`);
  await button(program(page), "Step through").click();
  await controls(page);
  assert.equal(await text(".now, .entry, .prints button"), "more(); | count 1 | 2");
  await press("i");
  await sees(dialog, "A call of more begins.");
  await press("ArrowRight");
  assert.equal(await text(".name, .now"), "earlier part 1 | count++;");
});

test("stepping in keeps the run's random numbers, however much the setup has done before", async (t) => {
  const code = "const luck = Math.random();\nArray.from({ length: 20000 }, twice);\ntwice(luck);";
  const { dialog, texts, press, until } = await stepper(t, "helpers", { code });
  await until("Line 3");
  const [luck] = await texts(".value");
  await press("i");
  await sees(dialog, "A call of twice begins.");
  assert.deepEqual(await texts(".value"), [luck, luck]);
});

test("a failed test is stepped through alone, as its author wrote it", async (t) => {
  const page = await open(t, `${site.url}a.html#exercise`);
  await run(program(page));
  await button(program(page), "Step through this test").click();
  const { text, press, until } = await controls(page);
  await press("ArrowRight");
  assert.equal(await text(".name, .now"), "Tests | assert.equal(12/double(3), 2);");
  await until("The call of double returns");
  assert.equal(await text(".current .entry"), "n 3 | returns 5");
  assert.match(await press("End"), /^The test “three” fails: expected 2, got 2.4/);
});

test("an answer that only declares a function opens at the first test", async (t) => {
  const { text } = await stepper(t, "exercise", { code: "function double(n) {\n  return n;\n}" });
  assert.equal(await text(".name"), "Tests");
  assert.match(await text(".story"), /^A call of .* begins/);
});

test("new returns its object, and a timer is called a Timeout", async (t) => {
  const code = `class Dog { constructor() {} }
function Cat() { return; }
const all = [new Dog(), new Cat(), Cat(), setTimeout(() => {}, 5)];`;
  const { dialog, text, texts, press, until } = await stepper(t, "alias", { code });
  for (const name of ["Dog", "Cat"]) {
    await until(`${name} returns`);
    assert.equal(
      await dialog
        .locator(".outcome")
        .getByRole("img", { name: `→ ${name}` })
        .count(),
      1,
    );
  }
  await until("Cat returns");
  assert.equal(await text(".outcome"), "returns undefined");
  await press("End");
  assert.match((await texts(".box .title")).at(-1), /^Timeout #/);
});

test("closures, private fields, cycles and collections are drawn, and getters are not called", async (t) => {
  const code = `class Cell { #secret = 1; self = this; get loud() { throw 1; } }
const things = new Map([["cell", new Cell()], ["set", new Set([1])], ["lazy", { get a() { throw 1; } }]]);
const counter = ((count) => () => ++count)(4);
counter();`;
  const { text, texts, press, until } = await stepper(t, "alias", { code });
  await until("Line 4");
  await press("ArrowRight", "ArrowRight");
  assert.equal(await text(".current > :not(.title)"), "From outside | count 5 (changed) | returns 5");
  assert.deepEqual(await texts(".box .title"), ["Map #1", "Cell #2", "Set #3", "Object #4"]);
  assert.equal(await text(".box .entry"), '"cell" | "set" | "lazy" | self | #secret 1 | 1 | a (get)');
});

test("an error is followed out of its calls, and one in the syntax is explained as by Run", async (t) => {
  const code = "function read(item) {\n  return item.size;\n}\nread();";
  const { page, dialog, text, press, until } = await stepper(t, "alias", { code });
  await until("An error ends the call of read.");
  assert.equal(await text(".now, .current .entry"), "return item.size; | item undefined");
  assert.match(await press("End"), /ended with an error. Uncaught TypeError: Cannot read/);
  assert.equal(await text(".failed"), "return item.size;");
  await button(dialog, "Close").click();
  await write(program(page), "if (true) {");
  await button(program(page), "Step through").click();
  await sees(program(page), "is never closed");
});

test("a run without end keeps its first 10,000 steps, and says so", async (t) => {
  for (const code of ["for (let n = 0; ; n++) console.log(n);", "setInterval(() => 1, 1000);"]) {
    const { text, press } = await stepper(t, "alias", { code });
    await press("End");
    assert.equal(
      await text(".limit, .count"),
      "This run is long, so only its first 10,000 steps are kept. | 10000 of 10000",
    );
  }
});

test("endless recursion ends its steps before the stack overflows, and shows the innermost calls", async (t) => {
  const { text, press } = await stepper(t, "alias", { code: "const down = (n) => down(n + 1);\ndown(1);" });
  await press("End");
  assert.match(await text(".limit"), /^The calls go more than 1,000 deep/);
  assert.equal(await text(".calls > small, .current .entry"), "Calls not shown: 987 | n 999 (changed)");
});

test("on a phone the code, the boxes and the controls are all in the window", async (t) => {
  const { page, dialog } = await stepper(t, "alias", PHONE);
  for (let step = 0; step < 6; step++) await button(dialog, "Next").tap();
  const { width, height } = page.viewportSize();
  for (const part of await dialog.locator(".now, .call, .box, .moves button, input").all()) {
    const box = await part.boundingBox();
    assert.ok(
      box.x >= 0 && box.x + box.width <= width && box.y + box.height <= height,
      await part.textContent(),
    );
  }
});

test("a puzzle cannot be stepped through, and its gaps and its order survive a reload", async (t) => {
  const page = await open(t, `${site.url}a.html#gaps`);
  await button(program(page), "2").click();
  assert.equal(await button(program(page), "Step through").count(), 0);
  await page.reload();
  await button(program(page), "1").click();
  assert.deepEqual(await page.locator(".gap").allTextContents(), ["2", "1"]);

  await page.goto(`${site.url}a.html#order`);
  await page.getByRole("button", { name: "Move down" }).first().click();
  const lines = await page.locator(".lines code").allTextContents();
  await page.reload();
  await page.locator(".lines").waitFor();
  assert.deepEqual(await page.locator(".lines code").allTextContents(), lines);
});
