// A program's code as the page holds it. The build's data about a page has its types in `generated.ts`.

import type {
  Artifact,
  DataFiles,
  Frame,
  Module,
  ModuleData,
  PageData,
  Script,
  Version,
} from "../generated.ts";
import { countBreaks } from "../runtime/link.ts";

/**
 * The files that a program imports or fetches by path, then `setup` if it has any, then any `html` and `css`, `main`, and any `input`. A setup
 * ends its last line.
 */
export type Files = Record<string, string>;

/** A program as it stands in the page, and the author's version that it began as. */
export interface Source {
  files: Files;
  version: Version;
}

export function filesOf(page: PageData, version: Version): Files {
  return Object.fromEntries(version.files.map(([name, source]) => [name, page.sources[source] ?? ""]));
}

export function sameFiles(a: Files, b: Files): boolean {
  return Object.keys({ ...a, ...b }).every((name) => a[name] === b[name]);
}

/** The text that the module at a path is made of. */
export function textAt(path: string, files: Files): string | undefined {
  return path === "main" ? (files.setup ?? "") + (files.main ?? "") : files[path];
}

/** The modules that the checker ran, with `main` last. Most are their files as they are, so no code is sent twice. */
export function modulesOf(page: PageData, version: Version): Module[] {
  const files = filesOf(page, version);
  return version.modules.map((module) => moduleOf(page, files, module));
}

function moduleOf(
  page: PageData,
  files: Files,
  { path, code, lines = [], imports = [], is_module }: ModuleData,
): Module {
  return {
    path,
    code: (code === undefined ? textAt(path, files) : page.sources[code]) ?? "",
    lines,
    is_module,
    imports,
  };
}

/** The part of an artifact that a web program has. Without `scripts`, they are the author's. */
export function pageOf(
  page: PageData,
  { files, version }: Source,
  scripts?: Script[],
): Pick<Artifact, "page"> {
  if (!version.page) return {};
  const { html = "", css = "" } = files;
  const { actions: code, ...web } = version.page;
  const actions =
    code === null ? null : moduleOf(page, { actions: code }, { path: "actions", is_module: false });
  scripts ??= web.scripts.map(([text, module]) => ({
    text: page.sources[text] ?? "",
    module: moduleOf(page, files, module),
  }));
  return { page: { ...web, html, css, scripts, actions, home: version.path } };
}

/** The indices of the blocks that a program goes on from, first to last. */
export function earlierOf(page: PageData, { after }: Version): number[] {
  const indices = [];
  for (let index = after; index !== undefined; index = page.blocks[index]?.versions[0].after)
    indices.push(index);
  return indices.reverse();
}

/** The artifact that the checker ran. */
export function artifactOf(page: PageData, version: Version): Artifact {
  const modules = modulesOf(page, version);
  const entry = modules.pop() as Module;
  const earlier = earlierOf(page, version).flatMap((index) =>
    modulesOf(page, page.blocks[index]?.versions[0] ?? version).slice(-1),
  );
  const source = { files: filesOf(page, version), version };
  return { entry, earlier, modules, packages: [], data: dataOf(source), ...pageOf(page, source) };
}

export function dataOf({ files, version: { data, path } }: Source): DataFiles | null {
  return data
    ? { home: path, files: Object.fromEntries(data.map((path) => [path, files[path] ?? null])) }
    : null;
}

/** The line of one of `files` that a line of their artifact came from, if any. */
export function sourceOf({ path, line }: Frame, files: Files): Frame | undefined {
  if (path !== "main") return path in files ? { path, line } : undefined;
  const setupLines = countBreaks(files.setup ?? "");
  return line <= setupLines ? { path: "setup", line } : { path, line: line - setupLines };
}
