// Hands over a program so that Node runs it: one file, or a zip when it has imports.

import { strToU8, zipSync } from "fflate";
import type { Files, Version } from "../data.ts";
import { save } from "../dom.ts";
import { isModule } from "../sandbox/link.ts";

export function download(
  title: string,
  { setup = "", main = "", ...imports }: Files,
  { path, module }: Version,
): void {
  const stem = title.replace(/.*[/\\]|\.[cm]?js$/g, "") || "lesson";
  if (Object.keys(imports).length === 0) {
    save(`${stem}.${isModule(setup + main, module) ? "mjs" : "js"}`, [setup, main]);
    return;
  }
  const own = path.replace(/[^/]*$/, `${stem}.js`);
  const files = Object.entries({
    ...imports,
    [own in imports ? own.replace(/js$/, "main.js") : own]: setup + main,
  });
  let shared = own.replace(/[^/]*$/, "");
  while (!files.every(([name]) => name.startsWith(shared))) shared = shared.replace(/[^/]*\/$/, "");
  const entries = files.map(([name, text]) => [name.slice(shared.length), strToU8(text)]);
  const archive = zipSync({
    ...Object.fromEntries(entries),
    "package.json": strToU8('{ "type": "module" }\n'),
  });
  save(`${stem}.zip`, [archive]);
}
