// Lets modules import each other where there are no files: each becomes a blob, and imports name the blobs.

import type { Files } from "../data.ts";

/** An import's specifier, or anything whose inside must not be taken for one. */
const TOKEN = new RegExp(
  [
    /\/\/.*|\/\*[\s\S]*?\*\//,
    /`(?:\\[\s\S]|[^\\`])*`/,
    /[=(,:;!&|?{[]\s*\/(?![*/])(?:\\.|\[(?:\\.|[^\]\\\n])*\]|[^/\\\n[])+\//,
    /(\bimport\s*\(\s*|\b(?:import|from)\s*)?(["'])((?:\\[\s\S]|(?!\2)[^\\\n])*)\2/,
  ]
    .map((part) => part.source)
    .join("|"),
  "g",
);

/** A program whose imports can be loaded. */
export interface Linked {
  /** Its setup and its own code. */
  code: string;
  /** The paths of its imports, by blob URL. */
  paths: Map<string, string>;
}

/** Links the program that stands at `path`. `loader` is called in the place of a dynamic `import`. */
export function link({ setup = "", main = "", ...modules }: Files, path: string, loader = "import"): Linked {
  const urls = new Map<string, string>();
  const rewrite = (code: string, from: string) =>
    code.replace(TOKEN, (token, keyword?: string, _quote?: string, specifier = "") => {
      const url = keyword && urls.get(resolve(specifier, from));
      return url ? `${keyword.includes("(") ? keyword.replace("import", loader) : keyword}"${url}"` : token;
    });
  for (const [name, code] of Object.entries(modules)) urls.set(name, moduleUrl(rewrite(code, name)));
  const code = rewrite(setup + main, path);
  return { code, paths: new Map([...urls].map(([name, url]) => [url, name])) };
}

/** Runs the author's own module in this realm, and gives its exports. */
export function importModule(files: Files, path: string) {
  return import(moduleUrl(link(files, path).code));
}

export function moduleUrl(code: string): string {
  return URL.createObjectURL(new Blob([code], { type: "text/javascript" }));
}

/** Whether Node would take this code for a module. `was` says whether the author's version is one. */
export function isModule(code: string, was: boolean): boolean {
  if (!/\b(import|export|await)\b/.test(code)) return false;
  try {
    Function(code.replace(/^#!/, "//"));
    // In a script, `await (x)` is a call.
    return was && /\bawait\b/.test(code);
  } catch {
    return true;
  }
}

function resolve(specifier: string, from: string): string {
  if (!specifier.startsWith(".")) return "";
  const parts = from.split("/").slice(0, -1);
  for (const part of specifier.split("/")) {
    if (part === "..") parts.pop();
    else if (part && part !== ".") parts.push(part);
  }
  return parts.join("/");
}
