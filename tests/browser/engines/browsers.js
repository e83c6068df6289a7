// The three browser engines behind one adapter. `visit(url, script)` loads a page and gives the value of an
// expression there, which may be a promise. `evaluate(script)` does so on the page that is open, and `close()` ends the browser.

import assert from "node:assert/strict";
import puppeteer from "puppeteer-core";
import { scratch } from "../support/build.js";
import { launch } from "../support/chromium.js";
import { findProgram } from "../support/path.js";
import { startWebKit } from "./webkit.js";

/** Every browser runs far from UTC, since no output may depend on the learner's time zone. */
const env = { ...process.env, TZ: "America/Los_Angeles" };
/** How long a start or a script may take, in milliseconds. Only a hang comes near it. */
const PATIENCE = 600_000;

const STARTERS = {
  chromium: async () => adapt(await launch(env)),
  firefox: async () =>
    adapt(
      await puppeteer.launch({
        browser: "firefox",
        executablePath: findProgram("FIREFOX", ["firefox-esr", "firefox"]),
        env,
        timeout: PATIENCE,
        protocolTimeout: PATIENCE,
        // Puppeteer turns this off, and users have it on.
        extraPrefsFirefox: { "security.fileuri.strict_origin_policy": true },
      }),
    ),
  // `xvfb-run` leaves its temporary folder behind when it is ended.
  webkit: () => startWebKit({ ...env, TMPDIR: scratch }, PATIENCE),
};

/** The names of all three, or of those in `BROWSERS`, as in `BROWSERS=firefox,webkit`. */
export const BROWSERS = process.env.BROWSERS ? process.env.BROWSERS.split(/[\s,]+/) : Object.keys(STARTERS);

export function start(name) {
  assert.ok(
    Object.hasOwn(STARTERS, name),
    `BROWSERS may name ${Object.keys(STARTERS).join(", ")}, not ${name}`,
  );
  return STARTERS[name]();
}

/** Playwright and Puppeteer have these methods in common. */
async function adapt(browser) {
  const page = await browser.newPage();
  return {
    async visit(url, script) {
      await page.goto(url, { timeout: PATIENCE });
      return page.evaluate(script);
    },
    evaluate: (script) => page.evaluate(script),
    close: () => browser.close(),
  };
}
