// Builds sites with the real binary, serves them, and opens them in one shared Chromium.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { dirname, extname, join, resolve } from "node:path";
import { after } from "node:test";
import { fileURLToPath } from "node:url";
import { launch } from "./chromium.js";

export const REPOSITORY = fileURLToPath(new URL("../../..", import.meta.url));
export const PHONE = {
  viewport: { width: 375, height: 740 },
  hasTouch: true,
  isMobile: true,
  deviceScaleFactor: 2,
};

export const BINARY = resolve(process.env.TICKBOOK ?? join(REPOSITORY, "target/debug/tickbook"));
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml" };

export const scratch = mkdtempSync(join(tmpdir(), "tickbook-browser-"));

const server = createServer((request, response) => {
  const file = join(scratch, decodeURIComponent(new URL(request.url, "http://localhost").pathname));
  response.statusCode = existsSync(file) ? 200 : 404;
  response.setHeader("content-type", TYPES[extname(file)] ?? "text/plain");
  response.end(existsSync(file) ? readFileSync(file) : "");
});
await new Promise((listening) => server.listen(0, "127.0.0.1", listening));
const origin = `http://127.0.0.1:${server.address().port}`;

const browser = await launch();

after(async () => {
  await browser.close();
  server.close();
  rmSync(scratch, { recursive: true });
});

/** Builds a folder of lessons. Every site is served from a sub-path, its name. */
export function build(name, lessons) {
  const folder = join(scratch, name);
  execFileSync(BINARY, ["build", lessons, "--out", folder], { cwd: scratch, stdio: "pipe" });
  return { folder, url: `${origin}/${name}/` };
}

/** Builds lessons that are given as texts by path. The same name again is a later edition of that site. */
export function buildFrom(name, files) {
  const lessons = join(scratch, `${name}-source/lessons`);
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(lessons, path)), { recursive: true });
    writeFileSync(join(lessons, path), text);
  }
  return build(name, lessons);
}

/** Opens a page with storage of its own. The test fails if it throws or asks another host for anything. */
export async function open(t, url, { prepare, ...options } = {}) {
  const context = await browser.newContext({ viewport: { width: 1280, height: 800 }, ...options });
  const faults = [];
  const isOwn = (asked) =>
    new URL(asked).origin === new URL(url).origin || /^(file|blob|data|about):/.test(asked);
  context.on("request", (request) => isOwn(request.url()) || faults.push(request.url()));
  context.on("weberror", (fault) => faults.push(String(fault.error())));
  context.setDefaultTimeout(20_000);
  if (prepare) await context.addInitScript(prepare);
  t.after(async () => {
    await context.close();
    assert.deepEqual(faults, []);
  });
  const page = await context.newPage();
  await page.goto(url);
  return page;
}
