// The author's loop, as the browser sees it.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { block, code, program, sees, write } from "./support/learner.js";
import { BINARY, open, scratch } from "./support/site.js";

const folder = join(scratch, "live/lessons");
const file = join(folder, "a.md");

function save(sentence, output = "1") {
  const filler = "A line to scroll past.\n\n".repeat(60);
  const blocks = block("js run", "console.log(1);") + block("output", output);
  mkdirSync(folder, { recursive: true });
  writeFileSync(file, `# Live\n\n## First\n\nText.\n\n## Second\n\n${sentence}\n\n${filler}${blocks}`);
}

async function serve(t, port) {
  const child = spawn(BINARY, ["serve", folder, "--port", port], { stdio: ["ignore", "pipe", "ignore"] });
  t.after(() => child.kill());
  const [line] = await once(child.stdout, "data");
  return { child, url: new URL(String(line).match(/http\S+/)[0]) };
}

test("a save arrives with the step, scroll and draft kept, through errors, a rename and a restart", async (t) => {
  save("Edition one.");
  const { child, url } = await serve(t, "0");
  const page = await open(t, `${url}a.html`);
  await page.getByRole("link", { name: "Next" }).click();
  await write(program(page), "console.log('draft');");
  // The editor scrolls to its cursor in the frame after a change.
  await page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));
  await page.evaluate(() => scrollTo({ top: 300, behavior: "instant" }));

  save("Edition two.");
  await sees(page, "Edition two.");
  await page.waitForFunction(() => scrollY === 300);
  await sees(program(page), "'draft'");
  assert.equal(await code(program(page)), "console.log('draft');");
  assert.equal(new URL(page.url()).hash, "#second");

  const overlay = page.locator("#tickbook-errors");
  save("Edition three.", "<img src=x>");
  await sees(overlay, "- <img src=x>");
  await sees(page, "Edition three.");
  save("Edition four.");
  await sees(page, "Edition four.");
  await overlay.waitFor({ state: "detached" });

  for (const [from, to] of [
    ["a", "b é"],
    ["b é", "a"],
  ]) {
    renameSync(join(folder, `${from}.md`), join(folder, `${to}.md`));
    await page.waitForURL(new URL(`${to}.html#second`, url).href);
    await sees(page, "Edition four.");
  }

  rmSync(file);
  await sees(overlay, "no longer in the course");
  child.kill();
  await once(child, "exit");
  await sees(overlay, "has stopped");
  save("Edition five.");
  await serve(t, url.port);
  await sees(page, "Edition five.");
  await sees(program(page), "'draft'");
});
