// Exercises: what a learner is told of a wrong answer, and the way from hints to the solution.

import assert from "node:assert/strict";
import { test } from "node:test";
import { assertAccessible, block, button, program, run, sees, write } from "../support/learner.js";
import { buildFrom, open } from "../support/site.js";

const HINTS = "> [!HINT]\n> Use `*`.\n\n> [!hint] Twice as much.\n\n";

const site = buildFrom("exercises", {
  "lib.js": "export const name = 'Ada';\n",
  "a.md": [
    "# A\n\n## Double\n\n",
    block("ts exercise timeout=0.5", "const double = (n: number) => 0;"),
    block("ts solution", "const double = (n: number) => n * 2;"),
    block(
      "ts tests",
      `describe("double", () => {
  it("of three", () => {
    const [a, b]: number[] = [double(1 + 2), double(...[0])];
    assert.equal(a, 6, "twice three");
    assert.equal(b, 0);
  });
});`,
    ),
    block('ts wrong title="That is <b>squaring</b>."', "const double = (n: number) => n * n;"),
    block('ts wrong title="It is called n."', "const double = (n: number) => x * 2;"),
    HINTS,
    "## Typo\n\n",
    block("js exercise throws", 'import { name } from "./lib.js";\nconsole.log("Hi", name;'),
    block("js solution", 'import { name } from "./lib.js";\nconsole.log("Hi", name);'),
    block("output", "Hi Ada"),
    block('js wrong title="No quotes."', 'console.log("Hi", "name");'),
    "## Stack\n\n",
    block("js exercise", "class Stack {\n  add(items) {\n    return items.pop();\n  }\n}"),
    block("js solution", "class Stack {\n  add(items) {\n    return items.length;\n  }\n}\nconsole.log(1);"),
    block(
      "js tests",
      'test("adds", () => {\n  console.log("noise");\n  return new Stack().add([7, 8]) === 2;\n});',
    ),
    block("output", "1"),
    "## Bank\n\n",
    block("js exercise", "class Bank {\n  add(n) {}\n}"),
    block("js solution", "class Bank {\n  total = 0;\n  add(n) {\n    this.total += n;\n  }\n}"),
    block(
      "js tests",
      'test("adds", () => {\n  const bank = new Bank();\n  bank.add(3);\n  assert.equal(bank.total, 3);\n});',
    ),
    "## Digits\n\n",
    block("js exercise", "const digits = (n) => 0;"),
    block("js solution", "const digits = (n) => n;"),
    block("js tests", 'test("one", async () => assert.deepEqual(await digits(7), 7));'),
    "## Puzzle\n\n",
    block("js run order", "const n = 7;\nconsole.log(n);"),
    "> [!HINT]\n> Declare it first.\n",
  ].join(""),
});

const at = async (t, step) => program(await open(t, `${site.url}a.html#${step}`));
const answer = (card, code) => write(card, code).then(() => run(card));

test("a failed test shows its call, and a known mistake gets its own message", async (t) => {
  const card = await at(t, "double");
  assert.equal((await run(card)).result, "Tests passed: 0 of 1.");
  await sees(card, "double › of three");
  assert.deepEqual(await card.locator(".tests samp").allTextContents(), [
    "double(3) → 0\ndouble(...[ 0 ]) → 0",
    "twice three (expected 6, got 0)",
  ]);
  assert.match(
    (await answer(card, "const double = (n: number) => n ** 2;")).result,
    /That is <b>squaring<\/b>\./,
  );
  assert.equal(await card.locator(".call").textContent(), "double(3) → 9");
  assert.match((await answer(card, "const double = () => x + x;")).result, /It is called n\./);
  const { result } = await answer(card, "const double = () => y;");
  assert.match(result, /^Tests passed: 0 of 1\.\nNothing is called “y”/);
  assert.doesNotMatch(result, /It is called n/);
  assert.equal((await answer(card, "const double = (n) => n + n;")).result, "All tests pass (1 of 1).");
});

test("a misnamed function, a missing return and a missing await each get a lead", async (t) => {
  const card = await at(t, "digits");
  for (const [code, lead] of [
    ["function digit(n) { return n; }", /The tests use “digits”.* Should “digit” have that name\?/],
    ["function sum(n) { return n; }", /The tests use “digits”, which your code does not declare\.$/],
    ["function digits(n) { console.log(n); }", /“digits\(7\)” gave undefined.*“return”/],
    ["const one = async (n) => n;\nconst digits = async (n) => [one(n)];", /got a promise.*“await”/],
  ]) {
    assert.match((await answer(card, code)).result, lead);
    assert.equal(await card.locator(".call").textContent(), "digits(7)");
  }
});

test("a comparison that is not about a call names what it is about", async (t) => {
  const card = await at(t, "bank");
  const { result } = await answer(card, "class Bank { add(n) { this.sum = n; } }");
  assert.equal(await card.locator(".call").textContent(), "bank.add(3)\nbank.total → undefined");
  assert.equal(result, "Tests passed: 0 of 1.");
  await sees(card, "The author’s solution passes these tests");
});

test("hints open one at a time, and the solution or the answer comes after the last", async (t) => {
  const card = await at(t, "double");
  const folds = card.locator("summary:visible");
  for (const next of ["Hint 1/2", "Hint 2/2", "Show the solution"]) {
    assert.equal(await folds.last().textContent(), next);
    await folds.last().click();
  }
  await sees(card, "Twice as much.");
  await sees(card.locator(".solution"), "n * 2");
  await assertAccessible(card.page());

  const puzzle = await at(t, "puzzle");
  await sees(puzzle, "Put the lines");
  assert.equal(await button(puzzle, "Show the answer").count(), 0);
  await puzzle.locator(".help summary").click();
  await button(puzzle, "Show the answer").waitFor();
});

test("a broken starter is mended, and graded by what it prints", async (t) => {
  const card = await at(t, "typo");
  await sees(card.locator(".wanted"), "Hi Ada");
  assert.match((await run(card)).output, /SyntaxError/);
  assert.match((await answer(card, 'console.log("Hi name");')).result, /No quotes\..*- Hi Ada\s+\+ Hi name/s);
  await answer(card, 'console.log("Hi Ada");\nthrow 1;');
  assert.equal(await card.locator(".tests .passed").count(), 0);
  const mended = await answer(card, 'import { name } from "./lib.js";\nconsole.log("Hi " + name);');
  assert.equal(mended.result, "All tests pass (1 of 1).");
});

test("a call shows its arguments as they were passed, and what tests print is not graded", async (t) => {
  const card = await at(t, "stack");
  await run(card);
  assert.equal(await card.locator(".call").textContent(), "new Stack().add([ 7, 8 ]) → 8");
  const right = await answer(card, "class Stack { add = () => 2 }\nconsole.log(1);");
  assert.equal(right.result, "All tests pass (2 of 2).");
});

test("the page for print has an exercise's hints with its solution, at the end", async (t) => {
  const page = await open(t, `${site.url}index.print.html`);
  assert.equal(await page.locator(".solutions .card").count(), 5);
  assert.match(
    await page.locator(".solutions .card").first().innerText(),
    /Hint 1\/2.*Twice as much.*n \* 2/s,
  );
  await sees(page.locator(".program .wanted"), "Hi Ada");
});
