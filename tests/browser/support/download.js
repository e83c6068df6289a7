// Does with a download what a learner would.

import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { unzipSync } from "fflate";
import { scratch } from "./build.js";

/** Unpacks it if it is a zip, and runs `entry` in Node far from UTC. Gives the files' names and the output.
 * The folder `installed` stands for `npm install`. */
export function runDownload(name, bytes, entry = name, installed = undefined) {
  const cwd = mkdtempSync(join(scratch, "download-"));
  const files = name.endsWith(".zip") ? unzipSync(bytes) : { [name]: bytes };
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(cwd, path)), { recursive: true });
    writeFileSync(join(cwd, path), content);
  }
  if (installed) symlinkSync(installed, join(cwd, "node_modules"), "junction");
  const env = { ...process.env, TZ: "America/Los_Angeles" };
  const output = execFileSync(process.execPath, [entry], { cwd, env, encoding: "utf8" });
  return { files: Object.keys(files).sort(), output: output.replace(/\n$/, "") };
}
