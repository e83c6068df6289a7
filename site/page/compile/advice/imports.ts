// Says why an import fails, before a browser says it of a blob.

import type { AnyNode, Program } from "acorn";
import { boundNames, nameOf } from "../tree.ts";
import { type Advice, nearest } from "./words.ts";

/** `resolved` is the path that the specifier leads to, and `paths` are those of the files that there are. */
export function missingFile(specifier: string, resolved: string, paths: string[]): Advice {
  const values = { name: specifier };
  if (specifier.startsWith("node:")) return { phrase: "import_node", values };
  const path =
    paths.find((path) => path === resolved || path.replace(/\.\w+$/, "") === resolved) ??
    nearest(resolved, paths);
  const split = (path: string) => /^(.*\/)?(.*)$/s.exec(path) ?? [];
  const [, folder = "", file] = split(path ?? "");
  const start = /^\.\.?\//.test(specifier) ? "" : "./";
  // Only the file's name is mended, so it must be in the folder that was named.
  const isBeside = path && folder === (split(resolved)[1] ?? "");
  return {
    phrase: "import_file",
    values,
    meant: isBeside ? start + (split(specifier)[1] ?? "") + file : undefined,
  };
}

/** The first of `names` that the module does not export, if that can be told from its own text. */
export function missingExport(specifier: string, names: string[], { body }: Program): Advice | undefined {
  if (body.some(({ type }) => type === "ExportAllDeclaration")) return undefined;
  const exported = body.flatMap(exportsOf);
  const name = names.find((name) => !exported.includes(name));
  if (name === undefined) return undefined;
  const values = { name, file: specifier };
  return {
    phrase: name === "default" ? "import_default" : "import_name",
    values,
    meant: nearest(name, exported),
  };
}

function exportsOf(node: AnyNode): string[] {
  if (node.type === "ExportDefaultDeclaration") return ["default"];
  if (node.type !== "ExportNamedDeclaration") return [];
  const { declaration, specifiers } = node;
  if (!declaration) return specifiers.map(({ exported }) => nameOf(exported) ?? "");
  const declared = declaration.type === "VariableDeclaration" ? declaration.declarations : [declaration];
  return declared.flatMap(({ id }) => boundNames(id));
}
