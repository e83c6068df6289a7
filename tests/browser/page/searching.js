// What search finds, and how it shows that.

import assert from "node:assert/strict";
import { test } from "node:test";
import { assertAccessible, block, sees } from "../support/learner.js";
import { buildFrom, open } from "../support/site.js";

const site = buildFrom("searching", {
  "a.md": "# Start\n\n## Here\n\nNothing.\n\n## There\n\nA heron.\n",
  "code.md": `# Code\n\n## Intro\n\n## Hashing\n\nUnrelated prose.\n\n${block("js", "let hash = 0x811c9dc5;\nif (a === b) c = d ?? (() => 1);")}`,
  "zh.md": "# 中文\n\n我们用数组保存数据。\n",
  "ja.md": "# 日本語\n\n配列に要素を追加します。ガイドを読む。\n",
  "ar.md": "# عربي\n\nنضيف عنصرا إلى المَصْفُوفَة.\n",
  "quiz.md":
    "# Quiz\n\n> [!QUIZ]\n> Which?\n>\n> - [x] A\n> - [ ] B\n>\n> Because of walruses.\n\n<div>An <b>oce</b>lot in a café.</div>\n",
});

async function search(t) {
  const page = await open(t, `${site.url}a.html`);
  await page.keyboard.press("/");
  return [page, page.getByRole("searchbox")];
}

test("search finds any language, operators and identifiers, and shows the line that has them", async (t) => {
  const [page, box] = await search(t);
  for (const [query, line, marked = [query]] of [
    ["数组", "我们用数组保存数据。"],
    ["配列を追加", "配列に要素を追加します。ガイドを読む。", ["配列", "を", "追加", "を"]],
    ["ｶﾞｲﾄﾞ", "配列に要素を追加します。ガイドを読む。", ["ガイド"]],
    ["مصفوفة", "نضيف عنصرا إلى المَصْفُوفَة.", ["مَصْفُوفَة"]],
    ["===", "if (a === b) c = d ?? (() => 1);"],
    ["??", "if (a === b) c = d ?? (() => 1);"],
    ["=>", "if (a === b) c = d ?? (() => 1);"],
    ["0x811c9dc5", "let hash = 0x811c9dc5;"],
    ["walrus", "Because of walruses."],
    ["CAFE ocelot", "An ocelot in a café.", ["ocelot", "café"]],
  ]) {
    await box.fill(query);
    await sees(page, "Results: 1");
    const shown = page.locator(".search li a > :last-child");
    assert.equal((await shown.textContent()).trim(), line);
    assert.deepEqual(await shown.locator("mark").allTextContents(), marked);
  }
  await assertAccessible(page);
});

test("a result marks its words on the page that it opens, also on this one and in a fold", async (t) => {
  const [page, box] = await search(t);
  const follow = async (query, text = query) => {
    await box.fill(query);
    await sees(page, "Results: 1");
    await box.press("Enter");
    await sees(page.locator("main mark"), text);
    await page.keyboard.press("/");
  };
  await follow("heron");
  await follow("hash = 0x811c", "0x811c");
  assert.equal(page.url(), `${site.url}code.html#hashing`);
  await follow("walrus");
});

test("the Enter of an input method opens nothing, and typing replaces the last query", async (t) => {
  const [page, box] = await search(t);
  await box.fill("数组");
  await sees(page, "Results: 1");
  await box.dispatchEvent("keydown", { key: "Enter", isComposing: true });
  assert.equal(await page.getByRole("dialog").count(), 1);
  await page.keyboard.press("Escape");
  await page.keyboard.press("/");
  await page.keyboard.type("heron");
  assert.equal(await box.inputValue(), "heron");
});
