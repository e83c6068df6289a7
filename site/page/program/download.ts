// Hands over a program so that Node runs it as the page does: one file, or a zip when it needs others.

import { strToU8, zipSync } from "fflate";
import type { Version } from "../../generated.ts";
import { STRICT } from "../../runtime/link.ts";
import type { Files } from "../data.ts";
import { save } from "../dom.ts";

/** The bundle of `seed.ts`, which `bundle.mjs` puts here. */
declare const SEED_SCRIPT: string;

/** A CommonJS file can be loaded by a script and by a module. */
const SEED_FILE = "seed.cjs";
/** What a time zone changes, and what a seed changes besides. */
const USES_DATES = /\bDate/;
const USES_CHANCE = /\b(?:random|performance|console\.time)\b/;

/** With `isPlain`, nothing is added to pin its chance. */
export function download(
  title: string,
  files: Files,
  { path, module: asModule, seed }: Version,
  isPlain: boolean,
): void {
  const { setup = "", main = "", ...imports } = files;
  const stem = title.replace(/.*[/\\]|\.[cm]?js$/g, "") || "lesson";
  const source = Object.values(files).join("\n");
  const needsSeed = !isPlain && (USES_DATES.test(source) || (seed !== undefined && USES_CHANCE.test(source)));
  const hasImports = Object.keys(imports).length > 0;
  const code = setup + main;
  if (!hasImports && !needsSeed) {
    save(`${stem}.${asModule ? "mjs" : "js"}`, [code]);
    return;
  }

  const folder = path.replace(/[^/]*$/, "");
  const others = needsSeed ? { ...imports, [folder + SEED_FILE]: seedScript(seed) } : imports;
  // A script that calls `import()` stays a script among its modules.
  const extension = hasImports && !asModule ? "cjs" : "js";
  const own = [`${stem}.${extension}`, `${stem}.main.${extension}`].find(
    (name) => !(folder + name in others),
  );
  const program = { [folder + own]: needsSeed ? withSeed(code, asModule) : code };
  save(`${stem}.zip`, [
    zip({ ...program, ...others }, folder, hasImports || asModule ? "module" : "commonjs"),
  ]);
}

function seedScript(seed: number | undefined): string {
  const note =
    seed === undefined
      ? "Dates are in UTC, as in the lesson."
      : "Math.random and the clock are pinned, and dates are in UTC, as in the lesson.";
  return `// ${note}\n// To use Node's own, delete the line of your program that loads this file.\n\nconst SEED = ${seed};\n\n${SEED_SCRIPT}`;
}

/** The code with a first line that loads the seed. Only a `#!` line stays above it. */
function withSeed(code: string, asModule: boolean): string {
  const [shebang = ""] = /^#!.*\n/.exec(code) ?? [];
  const rest = code.slice(shebang.length);
  // "use strict" counts only before any other statement.
  const strict = STRICT.test(rest) ? '"use strict"; ' : "";
  const load = asModule ? `import "./${SEED_FILE}";` : `${strict}require("./${SEED_FILE}");`;
  return `${shebang}${load} // Makes Node print what the lesson printed.\n${rest}`;
}

/** The archive starts at the deepest folder that holds all the files, which is `folder` or one above it. */
function zip(files: Files, folder: string, type: "module" | "commonjs"): Uint8Array<ArrayBuffer> {
  let shared = folder;
  while (!Object.keys(files).every((name) => name.startsWith(shared)))
    shared = shared.replace(/[^/]*\/$/, "");
  const entries = Object.entries({ ...files, [`${shared}package.json`]: `{ "type": "${type}" }\n` });
  return zipSync(
    Object.fromEntries(entries.map(([name, text]) => [name.slice(shared.length), strToU8(text)])),
  );
}
