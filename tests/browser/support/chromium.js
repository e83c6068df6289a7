// The browser of most tests, and of the benchmarks.

import { chromium } from "playwright-core";
import { findProgram } from "./path.js";

export const CHROMIUM = findProgram("CHROMIUM", ["chromium", "chromium-browser", "google-chrome"]);

export function launch(env = process.env) {
  return chromium.launch({
    executablePath: CHROMIUM,
    env,
    args: [
      "--disable-gpu",
      "--disable-quic",
      "--disable-background-networking",
      "--disable-component-update",
    ],
  });
}
