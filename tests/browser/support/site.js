// Opens sites in one shared Chromium.

import assert from "node:assert/strict";
import { after } from "node:test";
import { launch } from "./chromium.js";

export { BINARY, build, buildFrom, REPOSITORY, scratch } from "./build.js";

export const PHONE = {
  viewport: { width: 375, height: 740 },
  hasTouch: true,
  isMobile: true,
  deviceScaleFactor: 2,
};

export const PHONE_ON_ITS_SIDE = { ...PHONE, viewport: { width: 740, height: 340 } };

const browser = await launch();
after(() => browser.close());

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
