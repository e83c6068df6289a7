// Compiles a learner's edit into an artifact, as `src/compile/` does the author's code. A test holds the two
// together over every program that we have.

import { type AnyNode, type Expression, getLineInfo, type Program, parse } from "acorn";
import type { Artifact, Failure, Frame, Import, Module, Version } from "../../generated.ts";
import type { Files } from "../data.ts";

/** Code that cannot be run, and the place. */
class CompileError extends Error {
  constructor(
    override readonly name: string,
    message: string,
    readonly frame: Frame,
  ) {
    super(message);
  }
}

/** The artifact of a program that began as `version`, or why there is none. */
export function compile(files: Files, { path, throws }: Version): Artifact | Failure {
  try {
    return link(files, path);
  } catch (error) {
    if (!(error instanceof CompileError)) throw error;
    const detail = `Uncaught ${error}`;
    return {
      kind: "uncaught",
      text: throws ? `Uncaught ${error.name}` : detail,
      detail,
      frames: [error.frame],
    };
  }
}

/** `home` is the path from which the program's own imports resolve. */
function link({ setup = "", main = "", ...imported }: Files, home: string): Artifact {
  const modules: Module[] = [];
  const open = new Set<string>();

  function compileModule(path: string, code: string, from: string): [Module, Program] {
    const tree = parseCode(path, code);
    const imports = requestsIn(tree).flatMap(({ specifier, ...place }): Import[] => {
      const target = resolve(specifier, from);
      const refuse = (problem: string) =>
        new CompileError("Error", problem, { path, line: getLineInfo(code, place.start).line });
      if (!Object.hasOwn(imported, target)) {
        // Such a call fails when it runs, which the program may catch.
        if (place.is_dynamic) return [];
        throw refuse(
          `Cannot import "${specifier}". This program has only the files that are folded above it.`,
        );
      }
      if (open.has(target)) throw refuse(`"${specifier}" imports this file in turn.`);
      if (!modules.some((module) => module.path === target)) {
        open.add(target);
        modules.push(compileModule(target, imported[target] ?? "", target)[0]);
        open.delete(target);
      }
      return [{ ...place, path: target }];
    });
    return [{ path, code, imports }, tree];
  }

  const [entry, { sourceType }] = compileModule("main", setup + main, home);
  return { entry, is_module: sourceType === "module", modules };
}

/** As in Node, a script is tried first. */
function parseCode(path: string, code: string): Program {
  const problems: (SyntaxError & { pos: number })[] = [];
  for (const sourceType of ["script", "module"] as const) {
    try {
      return parse(code, { ecmaVersion: "latest", sourceType, allowReturnOutsideFunction: true });
    } catch (error) {
      problems.push(error as (typeof problems)[0]);
    }
  }
  // The reading that got further is the one that was meant.
  const { message, pos } = problems.reduce((first, second) => (second.pos > first.pos ? second : first));
  const line = getLineInfo(code, Math.min(pos, code.trimEnd().length)).line;
  throw new CompileError("SyntaxError", message.replace(/ \(\d+:\d+\)$/, ""), { path, line });
}

/** The imports under a node, in the order of the text. */
function requestsIn(node: AnyNode): (Omit<Import, "path"> & { specifier: string })[] {
  const source = "source" in node ? node.source : undefined;
  const specifier = source ? plainString(source) : undefined;
  if (source && specifier !== undefined) {
    const is_dynamic = node.type === "ImportExpression";
    const { start, end } = is_dynamic ? node : source;
    return [{ start, end, is_dynamic, specifier }];
  }
  const children = Object.values(node).flat() as (AnyNode | null)[];
  return children
    .flatMap((child) => (child?.type ? requestsIn(child) : []))
    .sort((a, b) => a.start - b.start);
}

function plainString(node: Expression): string | undefined {
  if (node.type === "Literal" && typeof node.value === "string") return node.value;
  if (node.type !== "TemplateLiteral" || node.expressions.length > 0) return undefined;
  return node.quasis[0]?.value.cooked ?? undefined;
}

function resolve(specifier: string, from: string): string {
  if (!/^\.\.?\//.test(specifier)) return "";
  const parts = from.split("/").slice(0, -1);
  for (const part of specifier.split("/")) {
    if (part === "..") parts.pop();
    else if (part && part !== ".") parts.push(part);
  }
  return parts.join("/");
}
