// Parses JavaScript, and finds its imports.

import { type AnyNode, type Comment, getLineInfo, type Program, parse } from "acorn";
import type { Import } from "../../generated.ts";
import { type Cause, causeOf } from "./advice/syntax.ts";
import type { Advice } from "./advice/words.ts";

/** Code that cannot be run, and the place. */
export class CompileError extends Error {
  path = "";
  constructor(
    override readonly name: string,
    message: string,
    public line: number,
    readonly advice?: Advice,
  ) {
    super(message);
  }
}

export interface Tree {
  program: Program;
  comments: Comment[];
}

/** As in Node, a script is tried first. */
export function parseCode(code: string): Tree {
  const problems: (SyntaxError & { pos: number })[] = [];
  for (const sourceType of ["script", "module"] as const) {
    const comments: Comment[] = [];
    try {
      const options = {
        sourceType,
        allowReturnOutsideFunction: true,
        preserveParens: true,
        onComment: comments,
      };
      return { program: parse(code, { ecmaVersion: "latest", ...options }), comments };
    } catch (error) {
      problems.push(error as (typeof problems)[0]);
    }
  }
  // The reading that got further is the one that was meant.
  const { message, pos } = problems.reduce((first, second) => (second.pos > first.pos ? second : first));
  const words = message.replace(/ \(\d+:\d+\)$/, "");
  throw syntaxError(code, words, causeOf(code, words, pos));
}

export function syntaxError(code: string, message: string, [position, advice]: Cause): CompileError {
  const line = getLineInfo(code, Math.min(position, code.trimEnd().length)).line;
  return new CompileError("SyntaxError", message, line, advice);
}

/** Calls `visit` with each node and those around it, outermost first, in the order of the text. */
export function walk(
  node: AnyNode,
  visit: (node: AnyNode, around: AnyNode[]) => void,
  around: AnyNode[] = [],
): void {
  visit(node, around);
  around.push(node);
  for (const child of childrenOf(node)) walk(child, visit, around);
  around.pop();
}

/** In the order of the text. */
export function childrenOf(node: AnyNode): AnyNode[] {
  const children: AnyNode[] = [];
  for (const field of Object.values(node)) {
    if (field?.type) children.push(field);
    else if (Array.isArray(field)) for (const item of field) if (item?.type) children.push(item);
  }
  return children.length > 1 ? children.sort((a, b) => a.start - b.start) : children;
}

export function requestsIn(program: Program, code: string): (Omit<Import, "path"> & { specifier: string })[] {
  const requests: ReturnType<typeof requestsIn> = [];
  walk(program, (node, around) => {
    const source = "source" in node ? node.source : undefined;
    const specifier = source ? plainString(source) : undefined;
    if (!source || specifier === undefined) return;
    const is_dynamic = node.type === "ImportExpression";
    // The attributes of a declaration end with its last brace.
    const end = source.end + code.slice(source.end, node.end).lastIndexOf("}") + 1;
    const place = is_dynamic ? { start: node.start, end: node.end } : { start: source.start, end };
    requests.push({ ...place, is_dynamic, names: namesTaken(node, around), specifier });
  });
  return requests;
}

/** Null if it may take any. */
function namesTaken(node: AnyNode, around: AnyNode[]): string[] | null {
  const [declarator, awaited] = around.slice(-2);
  const isDestructured = awaited?.type === "AwaitExpression" && declarator?.type === "VariableDeclarator";
  const pattern =
    isDestructured && declarator.id.type === "ObjectPattern" ? declarator.id.properties : undefined;
  const names = ("specifiers" in node ? node.specifiers : pattern)?.map((part) => {
    if (part.type === "ImportDefaultSpecifier") return "default";
    if (part.type === "ImportSpecifier") return nameOf(part.imported);
    if (part.type === "ExportSpecifier") return nameOf(part.local);
    return part.type === "Property" && !part.computed ? nameOf(part.key) : undefined;
  });
  return names?.every((name) => name !== undefined) ? names : null;
}

export function nameOf(node: AnyNode): string | undefined {
  return node.type === "Identifier" ? node.name : plainString(node);
}

function plainString(node: AnyNode): string | undefined {
  if (node.type === "ParenthesizedExpression") return plainString(node.expression);
  if (node.type === "Literal" && typeof node.value === "string") return node.value;
  if (node.type !== "TemplateLiteral" || node.expressions.length > 0) return undefined;
  return node.quasis[0]?.value.cooked ?? undefined;
}

/** The variables that a pattern declares. */
export function boundNames(node: AnyNode | null): string[] {
  if (node?.type === "Identifier") return [node.name];
  if (node?.type === "ObjectPattern")
    return node.properties.flatMap((it) => boundNames("value" in it ? it.value : it));
  if (node?.type === "ArrayPattern") return node.elements.flatMap(boundNames);
  if (node?.type === "AssignmentPattern") return boundNames(node.left);
  return node?.type === "RestElement" ? boundNames(node.argument) : [];
}
