// Programs: what they print, how they fail, and what they cannot do.

import assert from "node:assert/strict";
import { test } from "node:test";
import { block, button, example, outcome, program, run, sees, write } from "../support/learner.js";
import { buildFrom, open } from "../support/site.js";

const HOSTILE = "</ScRiPt><!-- <img src=x onerror=alert(1)> {{ x }} {% raw %} &amp;";

const site = buildFrom("running", {
  "tickbook.toml": "[limits]\noutput_mb = 0.5\n",
  "lib/deep/two.js": 'export const two = 2;\nexport function fail() {\n  throw new Error("no");\n}\n',
  "lib/four.js":
    'import { two } from "./deep/two.js";\nexport * from "./deep/two.js";\nexport const four = two * 2;\n',
  "lib/five.js": "export const n = 5;\n",
  "a.md": [
    "# A\n\n## Plain\n\n",
    block("js setup name=shared", "const one = 1;\nconst broken = () => null.x;"),
    block("js run use=shared", 'console.log(one);\nconsole.log("b");'),
    "## Module\n\n",
    block(
      "js run",
      `import { four, fail } from "./lib/four.js";
const { two } = await import("./lib/deep/two.js");
console.log(four, two, 'import x from "./lib/four.js"');`,
    ),
    block('diff try file=lib/deep/two.js title="Three"', "-export const two = 2;\n+export const two = 3;"),
    "## Other import\n\n",
    block("js run", 'import { two as n } from "./lib/deep/two.js";\nconsole.log(n);'),
    block("diff try", '-import { two as n } from "./lib/deep/two.js";\n+import { n } from "./lib/five.js";'),
    "## Timers\n\n",
    block(
      "js run seed=7",
      `setTimeout(() => console.log("late", Date.now()), 40);
setTimeout(() => console.log("soon"), 1);
Promise.resolve().then(() => console.log("microtask"));
console.log(Math.random());`,
    ),
    "## Throws\n\n",
    block("js run throws", 'console.log("before");\nnull.x;'),
    "## Varies\n\n",
    block("js run varies", "console.log(Math.random());"),
    "## Hostile\n\n",
    block(`js run title="<b>{{x}}.js"`, `console.log(${JSON.stringify(HOSTILE)});`),
    "## Brief\n\n",
    block("js run timeout=0.5", "console.log(1);"),
    "## Either order\n\n",
    block("js run order", "const a = 1;\nconst b = 2;\nconsole.log(a + b);"),
    "## Exercise\n\n",
    block("js exercise", "const place = 2;"),
    block("js solution", "const place = 1;"),
    block(
      "js tests",
      'test("wins", () => assert.equal(reference("snake-vs.points", { fruits: 0, place }), 300));',
    ),
  ].join(""),
});

async function at(t, step) {
  const page = await open(t, `${site.url}a.html#${step}`);
  return { page, card: program(page) };
}

test("modules, timers and seeded chance print what the checker saw", async (t) => {
  const { page, card } = await at(t, "module");
  assert.deepEqual(await run(card), {
    output: '4 2 import x from "./lib/four.js"',
    result: "This is the verified output.",
  });
  await button(page, "Try it").click();
  await sees(page, "6 3 import");
  await page.goto(`${site.url}a.html#other-import`);
  await button(page, "Try it").click();
  assert.deepEqual(await outcome(card), { output: "5", result: "This is the verified output." });
  await page.goto(`${site.url}a.html#timers`);
  const { output, result } = await run(card);
  assert.match(output, /^0\.\d+\nmicrotask\nsoon\nlate 1767225600040$/);
  assert.equal(result, "This is the verified output.");
});

test("a draft made from a try-it edit keeps that edit's import, through a reload and the shelf", async (t) => {
  const { page, card } = await at(t, "other-import");
  await button(page, "Try it").click();
  await write(card, 'import { n } from "./lib/five.js";\nconsole.log(n * 3);');
  await page.reload();
  assert.equal((await run(card)).output, "15");
  await button(card, "Reset").click();
  await button(card, "Restore").click();
  assert.equal((await run(card)).output, "15");
});

test("Reset keeps a change to a file that a try-it edit no longer imports", async (t) => {
  const { page, card } = await at(t, "other-import");
  await button(page, "Try it").click();
  await card.locator("summary", { hasText: "two.js" }).click();
  await write(card, "// mine", "lib/deep/two.js");
  await button(card, "Reset").click();
  assert.match(await card.locator(".attempt").textContent(), /\/\/ mine/);
});

test("an edit can turn a script into a module and back, and a new output is shown as a difference", async (t) => {
  const { card } = await at(t, "plain");
  await write(card, 'console.log(await one, this);\nconsole.log("b");');
  assert.match((await run(card)).result, /something other.*\n- 1\n\+ 1 undefined\n {2}b/s);
  await sees(card, "Modified");
  await sees(card, "Your own code: not checked");
  await write(card, "console.log(this); // no await here");
  assert.equal((await run(card)).output, "{}");
});

test("the page and the checker tidy an awkward output alike", async (t) => {
  const texts = [
    ...["50%\r100%", "a\r\nb\r", "a\r\r\nb", "a \t\nb\t ", "  a", "a\0b", "a\ud800b"],
    ...["", "\n", " ", "a\n", "a\n\n", "a\n ", "\n\na"],
    ...["a\u00a0", "a\f", "a\v", "a\ufeff", "a \u2028b", "a\u0085"],
  ];
  const source = (text) =>
    JSON.stringify(text).replace(/[^ -~]/g, (c) => `\\u{${c.charCodeAt().toString(16)}}`);
  const programs = texts.map((text) => block("js run", `console.log(${source(text)});`));
  const awkward = buildFrom("awkward", { "a.md": `# A\n\n## All\n\n${programs.join("")}` });
  const page = await open(t, `${awkward.url}a.html`);
  const results = [];
  for (const card of await page.locator(".program").all()) results.push((await run(card)).result);
  assert.deepEqual(
    results.map((result, index) => [texts[index], result]),
    texts.map((text) => [text, "This is the verified output."]),
  );
  // What the checker tells apart, the page does too.
  for (const other of ["50%\n100%\n", "50%\n100%\u00a0"]) {
    await write(program(page), `console.log(${source(other)});`);
    assert.match((await run(program(page))).result, /^Your code prints something other/);
  }
});

test("a difference is loaded when it is first shown, and the page says if that fails", async (t) => {
  const { page, card } = await at(t, "plain");
  await page.route("**/difference.js*", (route) => route.abort(), { times: 1 });
  assert.equal((await run(card)).result, "This is the verified output.");
  await write(card, 'console.log("0\\n1\\nc");');
  assert.match((await run(card)).result, /could not be loaded/);
  assert.match((await run(card)).result, /\n\+ 0\n {2}1\n- b\n\+ c\n?$/);
});

test("an error marks its line, in the file that it came from", async (t) => {
  const { page, card } = await at(t, "plain");
  const marked = async (code) => {
    await write(card, code);
    const { output } = await run(card);
    const line = card.locator(".error:visible").first();
    return [
      output.split(":")[0],
      await line.evaluate((row) => row.closest(".pane").dataset.file),
      (await line.textContent()).trim(),
    ];
  };
  assert.deepEqual(await marked("one;\nmissing();\none;"), ["Uncaught ReferenceError", "main", "missing();"]);
  assert.deepEqual(await marked("one;\nlet 1x;\none;"), ["Uncaught SyntaxError", "main", "let 1x;"]);
  assert.deepEqual(await marked("await one;\nlet 2x;\none;"), ["Uncaught SyntaxError", "main", "let 2x;"]);
  const rejection = 'Promise.reject(Error("no"));';
  assert.deepEqual(await marked(`setTimeout(console.log, 0, "late");\n${rejection}`), [
    "Uncaught Error",
    "main",
    rejection,
  ]);
  assert.deepEqual(await marked("broken();"), [
    "Uncaught TypeError",
    "setup",
    "const broken = () => null.x;",
  ]);
  await page.goto(`${site.url}a.html#module`);
  assert.deepEqual(await marked('import { fail } from "./lib/four.js";\nfail();'), [
    "Uncaught Error",
    "lib/deep/two.js",
    'throw new Error("no");',
  ]);
});

test("a syntax error is noted on its line as it is typed, until it is mended", async (t) => {
  const { card } = await at(t, "plain");
  await write(card, "one;\nif (one) {\n  one;");
  const noted = card.locator('.cm-line[data-note*="is never closed"]');
  assert.equal(await noted.textContent(), "if (one) {");
  await card.page().keyboard.insertText("}");
  await noted.waitFor({ state: "detached" });
});

test("an exercise is graded though an interval runs on, and an edit takes its ticks away", async (t) => {
  const { card } = await at(t, "exercise");
  await write(card, "const place = 1;\nsetInterval(() => {}, 500);");
  assert.equal((await run(card)).result, "All tests pass (1 of 1).");
  await write(card, "const place = 2;");
  assert.equal(await card.locator(".tests .passed").count(), 0);
});

test("a mistake that fails a test is explained too", async (t) => {
  const page = await open(t, `${example.url}01-head-on.html#score-the-game`);
  await write(program(page), "function points(fruits) {\n  return friuts * 10;\n}");
  assert.match((await run(program(page))).result, /^Tests passed: 0 of 3.*Did you mean “fruits”/s);
});

test("a part that does not load says so, and is tried again", async (t) => {
  const { page, card } = await at(t, "plain");
  await page.route("**/{puzzles,transfer}.js*", (route) => route.abort());
  await button(page, "Your progress").click();
  await page.getByText("could not be loaded").click();
  await page.goto(`${site.url}a.html#either-order`);
  await sees(page, "could not be loaded");
  await page.unrouteAll();
  await button(card, "Run").click();
  await sees(card, "Put the lines in order");
});

test("an editor and a search that do not load say so, and are tried again", async (t) => {
  const { page, card } = await at(t, "plain");
  await page.route("**/{editor,search}.js*", (route) => route.abort());
  await page.reload();
  await card.locator("[data-file=main]").click();
  await page.getByText("could not be loaded").click();
  await button(page, "Search").click();
  await sees(page.getByRole("dialog"), "could not be loaded");
  await page.keyboard.press("Escape");
  await page.unrouteAll();
  await write(card, "console.log(5);");
  assert.equal((await run(card)).output, "5");
});

test("an expected error and a sample are not called differences", async (t) => {
  const { page, card } = await at(t, "throws");
  const { output, result } = await run(card);
  assert.equal(output, "before\nUncaught TypeError");
  assert.match(
    result,
    /^This is the verified output\.\nThis browser words it: Uncaught TypeError: Cannot read/,
  );
  await page.goto(`${site.url}a.html#varies`);
  assert.equal((await run(card)).result, "This output varies from run to run.");
});

test("output streams in, and endless loops and endless printing end", async (t) => {
  const { page, card } = await at(t, "plain");
  await write(card, 'console.log("so", "far");\nwhile (true);');
  await button(card, "Run").click();
  await sees(card, "so far");
  await button(card, "Stop").click();
  assert.deepEqual(await outcome(card), { output: "so far", result: "Stopped." });

  await write(card, "for (let n = 0; ; n++) console.log(n);");
  const { output, result } = await run(card);
  assert.match(result, /printed too much/);
  assert.ok(output.startsWith("… earlier output is hidden") && output.length < 20_000);

  await page.goto(`${site.url}a.html#brief`);
  await write(card, "while (true);");
  assert.match((await run(card)).result, /ran too long/);
  await button(card, "Reset").click();
  assert.equal((await run(card)).output, "1");
});

test("a program starts fresh, with no page, storage or network", async (t) => {
  const { page, card } = await at(t, "plain");
  const own = `${site.url}tickbook/download.js`;
  const answered = [];
  page.context().on("response", (response) => response.url() === own && answered.push(own));
  await write(
    card,
    `console.log(typeof document, typeof localStorage, typeof indexedDB, typeof XMLHttpRequest, typeof left);
globalThis.left = 1;
import("${own}").then(() => console.log("loaded"), () => console.log("refused"));
setTimeout(() => {}, 300);`,
  );
  for (const _ of ["first", "second"])
    assert.equal((await run(card)).output, `${"undefined ".repeat(5).trim()}\nrefused`);
  await write(card, `await fetch("${own}");`);
  assert.match((await run(card)).output, /fetch/);
  assert.deepEqual(answered, []);
  assert.equal(await page.locator("iframe").getAttribute("sandbox"), "allow-scripts");
});

test("markup in a program, its name and its output stays text", async (t) => {
  const { page, card } = await at(t, "hostile");
  assert.equal((await run(card)).output, HOSTILE);
  await sees(card, "$ node <b>{{x}}.js");
  await page.goto(`${site.url}a.html?all`);
  const step = page.locator("[data-step=hostile]");
  assert.equal(await step.locator("samp").innerText(), HOSTILE);
  assert.equal((await step.locator("code").innerText()).trim(), `console.log("${HOSTILE}");`);
  assert.equal(await page.locator("img, b").count(), 0);
});

test("lines can be dragged, and any order that prints the output is right", async (t) => {
  const { page, card } = await at(t, "either-order");
  for (const line of ["const a", "const b"]) {
    const target = { targetPosition: { x: 40, y: 2 } };
    await page
      .locator(".lines li", { hasText: line })
      .locator(".grip")
      .dragTo(page.locator(".lines"), target);
  }
  assert.match((await page.locator(".lines code").allTextContents()).join(""), /^const b.*\nconst a/);
  assert.deepEqual(await run(card), { output: "3", result: "That is right." });
});

test("an exercise is graded on recorded answers, and a new question is not called wrong", async (t) => {
  const { card } = await at(t, "exercise");
  await write(card, 'const place = 3;\nconsole.log("debugging");');
  assert.equal((await run(card)).output, "debugging");
  await sees(card.locator(".tests .unrecorded"), "Your code may be right.");
  await write(card, "const place = 1;");
  assert.equal((await run(card)).result, "All tests pass (1 of 1).");
});

test("Copy takes the program with its setup", async (t) => {
  const page = await open(t, `${example.url}01-head-on.html`, {
    permissions: ["clipboard-read", "clipboard-write"],
  });
  await button(page, "Copy").click();
  await sees(page, "Copied.");
  assert.match(
    await page.evaluate(() => navigator.clipboard.readText()),
    /^const STEP.*class Trail.*const board/s,
  );
});
