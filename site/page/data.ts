// A program's code as the page holds it. The build's data about a page has its types in `generated.ts`.

import type { Artifact, Frame, Module, PageData, Version } from "../generated.ts";
import { countBreaks } from "../runtime/link.ts";

/** The files that a program imports by path, then `setup` if it has any, then `main`. A setup ends its last line. */
export type Files = Record<string, string>;

export function filesOf(page: PageData, version: Version): Files {
  return Object.fromEntries(version.files.map(([name, source]) => [name, page.sources[source] ?? ""]));
}

export function sameFiles(a: Files, b: Files): boolean {
  return Object.keys({ ...a, ...b }).every((name) => a[name] === b[name]);
}

/** The artifact that the checker ran. It travels as the files that it was made of, so that no code is sent twice. */
export function artifactOf(page: PageData, version: Version): Artifact {
  const { setup = "", main = "", ...imported } = filesOf(page, version);
  const module = (path: string, code: string): Module => ({
    path,
    code,
    imports: version.imports[path] ?? [],
  });
  const modules = Object.entries(imported).map(([path, code]) => module(path, code));
  return { entry: module("main", setup + main), is_module: version.module, modules };
}

/** The line of one of `files` that a line of their artifact came from, if any. */
export function sourceOf({ path, line }: Frame, files: Files): Frame | undefined {
  if (path !== "main") return path in files ? { path, line } : undefined;
  const setupLines = countBreaks(files.setup ?? "");
  return line <= setupLines ? { path: "setup", line } : { path, line: line - setupLines };
}
