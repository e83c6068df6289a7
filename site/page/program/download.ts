// Hands over a program so that Node runs it as the page does: one file, or a zip when it needs others.

import { strToU8, zipSync } from "fflate";
import type { Artifact, Import, Module } from "../../generated.ts";
import { STRICT, splice } from "../../runtime/link.ts";
import { PACKAGE } from "../../runtime/packages.ts";
import type { Files, Source } from "../data.ts";
import { save } from "../dom.ts";
import type { Code } from "./code.ts";

/** The bundles of `seed.ts` and `surroundings.ts`, which `bundle.mjs` puts here. */
declare const SEED_SCRIPT: string;
declare const PAGE_SCRIPT: string;

/** What a time zone changes, and what a seed changes besides. */
const USES_DATES = /\bDate/;
const USES_CHANCE = /\b(?:random|performance|console\.time)\b/;
const USES_DIALOGS = /(?<![\w$.]|function )(?:alert|prompt|confirm)\b/;

interface Download {
  title: string;
  /** The program, after those that it goes on from. */
  sources: Source[];
  /** Of those, without reports for claims. Undefined if they cannot be compiled. */
  artifact: Artifact | undefined;
  /** The code of their packages, by id. */
  units: Record<string, string>;
  /** Whether nothing may be added to pin its chance. */
  isPlain: boolean;
}

export async function download(title: string, code: Code, isPlain: boolean): Promise<void> {
  const { sources } = code;
  // The artifact that the checker ran has reports for its claims, which are no part of the program.
  const afresh = sources.some(({ version }) => version.notes);
  const [compiled, units] = await Promise.all([code.compile({ afresh, withoutClaims: true }), code.units()]);
  const artifact = "artifact" in compiled ? compiled.artifact : undefined;
  handOver({ title, sources, artifact, units, isPlain });
}

function handOver({ title, sources, artifact, units, isPlain }: Download): void {
  const { files, version } = sources.at(-1) as Source;
  const { setup = "", main = "", input, ...others } = files;
  const stem = title.replace(/.*[/\\]|\.[cm]?[jt]s$/g, "") || "lesson";
  const folder = version.path.replace(/[^/]*$/, "");
  const dependencies: Files = {};

  /** A specifier that Node takes for an import of the module in `home`. */
  function specifierOf({ path, names }: Import, home: string): string {
    if (!path.startsWith(PACKAGE)) return wayTo(compiledPath(path), home);
    const id = path.slice(PACKAGE.length);
    const [, name, number = "", file] = /^(.+?)@([^/]+)\/(.*)$/.exec(id) ?? [];
    if (!name) return id;
    dependencies[name] = number;
    const { paths = {}, unmapped = [] } = version.packages ?? {};
    const written = Object.keys(paths).find((specifier) => paths[specifier] === path) ?? name;
    const specifier = written !== name && unmapped.includes(name) ? `${name}/${file}` : written;
    // Node cannot find all the names that CommonJS exports.
    const named = units[id]?.startsWith("function(exports")
      ? (names ?? []).filter((name) => name !== "default")
      : [];
    if (named.length === 0) return specifier;
    const bridge = `${folder}${written.replace(/\W+/g, "-")}-${Object.keys(others).length}.mjs`;
    const exports = named.map(
      (name, index) => `const e${index} = all.${name};\nexport { e${index} as ${name} };\n`,
    );
    others[bridge] = `import all from "${specifier}";\nexport default all;\n${exports.join("")}`;
    return wayTo(bridge, home);
  }

  function forNode(module: Module, home: string): string {
    const write = (place: Import) => {
      const [specifier, isJson] = [JSON.stringify(specifierOf(place, home)), place.path.endsWith(".json")];
      if (place.is_dynamic) return `import(${specifier}${isJson ? ', { with: { type: "json" } }' : ""})`;
      return isJson ? `${specifier} with { type: "json" }` : specifier;
    };
    // Node takes an import of a JavaScript file as it is written.
    const isChanged = ({ path }: Import) =>
      module.lines.length > 0 || path.startsWith(PACKAGE) || !/\.m?js$/.test(path);
    return splice(
      module.code,
      module.imports.filter(isChanged).map((place) => ({ ...place, text: write(place) })),
    );
  }

  const parts = artifact ? [...artifact.earlier, artifact.entry] : [];
  let code = artifact ? chain(parts.map((part) => [forNode(part, folder), part.is_module])) : setup + main;
  for (const module of artifact?.modules.filter(({ path }) => !path.endsWith(".json")) ?? [])
    others[compiledPath(module.path)] = forNode(module, module.path.replace(/[^/]*$/, ""));
  if (version.language === "ts") others[`${folder}${stem}.ts`] ??= setup + main;

  const asModule = (parts[0] ?? version.modules.at(-1))?.is_module ?? false;
  const text = [code, ...Object.values(others)].join("\n");
  const hasPackages = Object.keys(dependencies).length > 0;
  const helpers: Files = {};
  if (
    !isPlain &&
    (hasPackages || USES_DATES.test(text) || (version.seed !== undefined && USES_CHANCE.test(text)))
  )
    helpers["seed.cjs"] = seedScript(version.seed);
  if (!isPlain && (version.data || USES_DIALOGS.test(text)))
    helpers["page.cjs"] = pageScript(sources, folder);
  const hasOthers = Object.keys(others).length > 0;
  if (!hasOthers && Object.keys(helpers).length === 0) {
    save(`${stem}.${asModule ? "mjs" : "js"}`, [code]);
    return;
  }

  for (const [name, script] of Object.entries(helpers)) others[folder + name] = script;
  code = withHelpers(code, asModule, Object.keys(helpers));
  // A script that calls `import()` stays a script among its modules.
  const type = asModule || artifact?.modules.length || (!artifact && hasOthers) ? "module" : "commonjs";
  const extension = type === "module" && !asModule ? "cjs" : "js";
  const own = [`${stem}.${extension}`, `${stem}.main.${extension}`].find(
    (name) => !(folder + name in others),
  );
  const manifest = JSON.stringify({ type, ...(hasPackages && { dependencies }) }, null, 2);
  save(`${stem}.zip`, [zip({ [folder + own]: code, ...others }, folder, `${manifest}\n`)]);
}

/** Where the JavaScript of an import goes. */
function compiledPath(path: string): string {
  return path.replace(/\.m?ts$/, "$&.js");
}

/** The relative specifier of a path, from a folder. */
function wayTo(path: string, folder: string): string {
  if (path.startsWith(folder)) return `./${path.slice(folder.length)}`;
  return `../${wayTo(path, folder.replace(/[^/]*\/$/, "")).replace(/^\.\//, "")}`;
}

/** Each program in the scope of the one before, once that one's timers have finished. */
function chain(parts: [code: string, isModule: boolean][]): string {
  const start = (isModule: boolean) =>
    `\nprocess.once("beforeExit", () => setImmediate(${isModule ? 'async function () { "use strict";' : "function () {"}\n`;
  return (
    parts.map(([code, isModule], index) => (index > 0 ? `${start(isModule)}${code}` : code)).join("") +
    "}));\n".repeat(parts.length - 1)
  );
}

function seedScript(seed: number | undefined): string {
  const note =
    seed === undefined
      ? "Dates are in UTC, as in the lesson."
      : "Math.random and the clock are pinned, and dates are in UTC, as in the lesson.";
  return `// ${note}\n// To use Node's own, delete the line of your program that loads this file.\n\nconst SEED = ${seed};\n\n${SEED_SCRIPT}`;
}

function pageScript(sources: Source[], folder: string): string {
  const { files, version } = sources.at(-1) as Source;
  const names = version.data?.map((path) => [path, path in files ? wayTo(path, folder) : null]);
  const constants = {
    INPUT: JSON.stringify(sources.map(({ files }) => files.input ?? "").join("")),
    DATA: JSON.stringify(names ? { home: version.path, files: Object.fromEntries(names) } : null),
    readData: '(name) => require("node:fs").readFileSync(require("node:path").join(__dirname, name), "utf8")',
  };
  const lines = Object.entries(constants).map(([name, value]) => `const ${name} = ${value};\n`);
  return `// alert, prompt, confirm and fetch, as in the lesson. INPUT has the answers.\n\n${lines.join("")}\n${PAGE_SCRIPT}`;
}

/** The code with a first line that loads these files, which a script and a module both can. Only a `#!` line stays above it. */
function withHelpers(code: string, asModule: boolean, names: string[]): string {
  if (names.length === 0) return code;
  const [shebang = ""] = /^#!.*\n/.exec(code) ?? [];
  const rest = code.slice(shebang.length);
  // "use strict" counts only before any other statement.
  const strict = !asModule && STRICT.test(rest) ? '"use strict"; ' : "";
  const loads = names.map((name) => (asModule ? `import "./${name}";` : `require("./${name}");`));
  return `${shebang}${strict}${loads.join(" ")} // Makes Node print what the lesson printed.\n${rest}`;
}

/** The archive starts at the deepest folder that holds all the files, which is `folder` or one above it. */
function zip(files: Files, folder: string, manifest: string): Uint8Array<ArrayBuffer> {
  let shared = folder;
  while (!Object.keys(files).every((name) => name.startsWith(shared)))
    shared = shared.replace(/[^/]*\/$/, "");
  const entries = Object.entries({ ...files, [`${shared}package.json`]: manifest });
  return zipSync(
    Object.fromEntries(entries.map(([name, text]) => [name.slice(shared.length), strToU8(text)])),
  );
}
