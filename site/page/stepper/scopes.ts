// Finds the variables that a piece of code declares and those that it names.

import type { AnyNode } from "acorn";
import { boundNames, childrenOf, walk } from "../compile/tree.ts";
import type { Variable } from "./recording.ts";

/** Whether a node has a call, and `var`s, of its own. */
const isRoutine = ({ type }: AnyNode) => /Function|^StaticBlock$/.test(type);

export const variable = (name: string, role: Variable["role"], from = 0): Variable => ({ name, role, from });

/** Of those with one name, the last stands. */
export function distinct(variables: Variable[]): Variable[] {
  return [...new Map(variables.map((it) => [it.name, it])).values()];
}

/** A declaration without any `export` before it. */
export function unexported(node: AnyNode): AnyNode {
  return ("declaration" in node && node.declaration) || node;
}

/** What these statements declare for their own block, each with the statement that does. */
export function lexicalIn(statements: AnyNode[]): [string, AnyNode][] {
  return statements.flatMap((statement) => {
    const node = unexported(statement);
    let names: string[] = [];
    if (node.type === "VariableDeclaration" && node.kind !== "var")
      names = node.declarations.flatMap(({ id }) => boundNames(id));
    if (node.type === "FunctionDeclaration" || node.type === "ClassDeclaration") names = boundNames(node.id);
    if (node.type === "ImportDeclaration") names = node.specifiers.map(({ local }) => local.name);
    return names.map((name): [string, AnyNode] => [name, statement]);
  });
}

/** The `var`s, or the function declarations, at any depth of these statements but in no inner function. */
export function hoistedIn(statements: AnyNode[], kind: "var" | "function"): [string, AnyNode][] {
  return statements.flatMap((node): [string, AnyNode][] => {
    if (node.type === "FunctionDeclaration" && kind === "function") return lexicalIn([node]);
    if (isRoutine(node) || node.type.endsWith("Expression")) return [];
    if (node.type !== "VariableDeclaration") return hoistedIn(childrenOf(node), kind);
    const names = node.kind === kind ? node.declarations.flatMap(({ id }) => boundNames(id)) : [];
    return names.map((name) => [name, node]);
  });
}

/** Where a declared name gets its first value. */
export function startOf(statement: AnyNode): number {
  const node = unexported(statement);
  const isHoisted =
    /^(Function|Import)/.test(node.type) || (node.type === "VariableDeclaration" && node.kind === "var");
  return isHoisted ? 0 : statement.start;
}

/** The variables that this code names, and `this` if it has that. */
export function namedIn(nodes: AnyNode[]): Set<string> {
  const names = new Set<string>();
  for (const root of nodes)
    walk(root, (node, around) => {
      if (node.type === "ThisExpression") names.add("this");
      if (node.type !== "Identifier") return;
      const { key, property, computed, shorthand } = (around.at(-1) ?? {}) as Record<string, unknown>;
      if (computed || shorthand || (key !== node && property !== node)) names.add(node.name);
    });
  return names;
}
