// Compiles a learner's edit into an artifact, as `src/compile/` does the author's code. A test holds the two
// together over every program that we have.

import { getLineInfo, type Program } from "acorn";
import type { Artifact, Failure, Import, Module, Note, PageData, Script, Trace } from "../../generated.ts";
import { countBreaks, resolve } from "../../runtime/link.ts";
import { dataOf, type Files, filesOf, modulesOf, pageOf, type Source, textAt } from "../data.ts";
import { missingExport, missingFile } from "./advice/imports.ts";
import type { Refusal } from "./advice/index.ts";
import { causeInTypescript, type TypescriptError } from "./advice/syntax.ts";
import { judge } from "./claims/judge.ts";
import { type Claim, watch } from "./claims/subjects.ts";
import { scriptsIn } from "./page.ts";
import { withoutDeclarations } from "./sequel.ts";
import { CompileError, parseCode, requestsIn, syntaxError } from "./tree.ts";

export { advise, correctLine, placeOf, type Refusal } from "./advice/index.ts";

/** Gives JavaScript with the source's line for each of its lines, or the first error. */
export type Strip = (code: string) => { code: string; lines: number[] } | TypescriptError;

export interface Options {
  /** Loads what compiles TypeScript. */
  typescript(): Promise<Strip>;
  /** Whether code that is still the author's is compiled again too. */
  afresh?: boolean;
  /** Whether comments stay comments. */
  withoutClaims?: boolean;
}

export interface Compiled {
  artifact: Artifact;
  /** Says of each claim in the last program's comments whether it held in a run. */
  judge(trace: Trace | null | undefined, failure: Failure | undefined): Note[];
}

/** The files that TypeScript may mean by a specifier. */
const ENDINGS = [".ts", ".d.ts", ".js", "/index.ts", "/index.js"];

/** The artifact of a program, which comes last after those that it goes on from, or why there is none. */
export async function compile(
  page: PageData,
  sources: Source[],
  options: Options,
): Promise<Compiled | Refusal> {
  try {
    return await link(page, sources, options);
  } catch (error) {
    if (!(error instanceof CompileError)) throw error;
    const detail = `Uncaught ${error}`;
    const text = sources.at(-1)?.version.throws ? `Uncaught ${error.name}` : detail;
    return {
      kind: "uncaught",
      text,
      detail,
      frames: [{ path: error.path, line: error.line }],
      advice: error.advice,
    };
  }
}

async function link(page: PageData, sources: Source[], options: Options): Promise<Compiled> {
  const own = sources.at(-1) as Source;
  const { setup, main, input, html, css, ...imported }: Files = Object.assign(
    {},
    ...sources.map(({ files }) => files),
  );
  const packages: Files = Object.assign({}, ...sources.map(({ version }) => version.packages?.paths));
  const [modules, open] = [[] as Module[], new Set<string>()];

  function locate(specifier: string, from: string, isTypescript: boolean): string | undefined {
    if (!/^\.\.?\//.test(specifier))
      return Object.hasOwn(packages, specifier) ? packages[specifier] : undefined;
    const path = resolve(specifier, from);
    const others = isTypescript ? ENDINGS.map((ending) => path.replace(/\.js$/, "") + ending) : [];
    return [path, ...others].find((path) => Object.hasOwn(imported, path));
  }

  /** `depth` is that of a program in the chain, and undefined for an import. The scripts in a page count from 1. */
  async function compileModule(
    path: string,
    { files, version }: Source,
    depth?: number,
    script = 0,
  ): Promise<[Module, Claim[]]> {
    const text = textAt(path, files) ?? "";
    // The claims of the last program are needed to judge it, and the page has only its notes.
    const isKnown =
      !options.afresh &&
      text === textAt(path, filesOf(page, version)) &&
      !(version === own.version && path === "main" && version.notes);
    const known = isKnown ? modulesOf(page, version).find((module) => module.path === path) : undefined;
    if (known) return [known, []];

    const isTypescript = path === "main" ? version.language === "ts" : /\.m?ts$/.test(path);
    let [code, lines, claims] = [text, [] as number[], [] as Claim[]];
    try {
      if (path.endsWith(".json")) code = asModule(text);
      if (isTypescript) {
        const stripped = (await options.typescript())(text);
        if ("id" in stripped) throw syntaxError(text, stripped.message, causeInTypescript(text, stripped));
        ({ code, lines } = stripped);
      }
      const tree = parseCode(code);
      if (
        depth !== undefined &&
        !options.withoutClaims &&
        version.output &&
        version.output.standing !== "sample"
      ) {
        const setupLines = countBreaks(files.setup ?? "");
        [code, claims] = watch(code, tree, depth + script, (line) => (lines[line - 1] ?? line) - setupLines);
      }
      const is_module = tree.program.sourceType === "module";
      if (depth && is_module) code = withoutDeclarations(code);
      const imports = requestsIn(parseCode(code).program, code).flatMap(
        ({ specifier, ...place }): Import[] => {
          const from = depth === undefined ? path : version.path;
          const target = locate(specifier, from, isTypescript);
          const problem = target
            ? open.has(target) && `"${specifier}" imports this file in turn.`
            : `Cannot import "${specifier}". This program has only the files that are folded above it, and the packages that it came with.`;
          // Such a call fails when it runs, which the program may catch.
          if (!target && place.is_dynamic && !depth) return [];
          const line = getLineInfo(code, place.start).line;
          const advice = target
            ? undefined
            : missingFile(specifier, resolve(specifier, from), Object.keys(imported));
          if (problem) throw new CompileError("Error", problem, line, advice);
          const program = !place.is_dynamic && target?.endsWith(".js") && treeOf(imported[target]);
          const missing = program && missingExport(specifier, place.names ?? [], program);
          if (missing)
            throw new CompileError(
              "SyntaxError",
              `"${specifier}" does not export "${missing.values?.name}".`,
              line,
              missing,
            );
          return [{ ...place, path: target as string }];
        },
      );
      return [{ path, code, lines, is_module, imports }, claims];
    } catch (error) {
      if (!(error instanceof CompileError)) throw error;
      error.path = depth === undefined || depth === sources.length - 1 ? path : `${path}.${depth}`;
      error.line = lines[error.line - 1] ?? error.line;
      throw error;
    }
  }

  async function follow({ imports }: Module): Promise<void> {
    for (const { path } of imports) {
      if (!Object.hasOwn(imported, path) || open.has(path) || modules.some((module) => module.path === path))
        continue;
      open.add(path);
      const [module] = await compileModule(path, { files: imported, version: own.version });
      await follow(module);
      modules.push(module);
      open.delete(path);
    }
  }

  const earlier: Module[] = [];
  let claims: Claim[] = [];
  for (const [depth, source] of sources.entries()) {
    const [module, found] = await compileModule("main", source, depth);
    await follow(module);
    earlier.push(module);
    claims = found;
  }
  const entry = earlier.pop() as Module;
  const [scripts, inPage] = [[] as Script[], [] as Claim[]];
  for (const [text, code] of html ? scriptsIn(html) : []) {
    const [module, found] = await compileModule(
      "html",
      { ...own, files: { html: code } },
      0,
      scripts.length + 1,
    );
    await follow(module);
    scripts.push({ text, module });
    inPage.push(...found);
  }
  const data = dataOf({ ...own, files: imported });
  return {
    artifact: { entry, earlier, modules, packages: [], data, ...pageOf(page, own, scripts) },
    judge: (trace, failure) => [
      ...judge(claims, trace, failure),
      ...judge(inPage, trace, failure).map((note) => ({ ...note, file: "html" })),
    ],
  };
}

/** The first of `names` that this JavaScript does not export. */
export function missingFrom(code: string, names: string[]): string | undefined {
  return missingExport("", names, parseCode(code).program)?.values?.name?.toString();
}

/** Nothing for a package, or for a file with an error, which is reported when its turn comes. */
function treeOf(text: string | undefined): Program | undefined {
  try {
    return text === undefined ? undefined : parseCode(text).program;
  } catch {
    return undefined;
  }
}

function asModule(json: string): string {
  try {
    JSON.parse(json);
  } catch (error) {
    throw new CompileError(
      "SyntaxError",
      (error as Error).message,
      Number(/line (\d+)/.exec(`${error}`)?.[1] ?? 1),
    );
  }
  return `export default JSON.parse(${JSON.stringify(json)});\n`;
}
