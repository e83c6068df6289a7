// Slips that are valid JavaScript, and so fail with an error that is about something else.

import type { AnyNode } from "acorn";
import { boundNames, nameOf } from "../tree.ts";
import type { Advice } from "./words.ts";

/** The file in which an error arose. */
export interface Outline {
  nodes: AnyNode[];
  /** Whether a node touches the error's line. */
  isHere(node: AnyNode): boolean;
  text(node: AnyNode): string;
}

const contains = (outer: AnyNode, inner: AnyNode) => outer.start <= inner.start && inner.end <= outer.end;

function namesIn(head: AnyNode | null | undefined): string[] {
  return head?.type === "VariableDeclaration" ? head.declarations.flatMap(({ id }) => boundNames(id)) : [];
}

/** What a name was declared as, if it has only one meaning in the file. Any other expression stands for itself. */
export function originOf(node: AnyNode, { nodes }: Outline): AnyNode | undefined {
  if (node.type !== "Identifier") return node;
  const meanings = nodes.flatMap((it): (AnyNode | null | undefined)[] => {
    if (it.type === "VariableDeclarator" && boundNames(it.id).includes(node.name))
      return [it.id.type === "Identifier" ? it.init : undefined];
    if (it.type === "AssignmentExpression" && nameOf(it.left) === node.name) return [undefined];
    if ("params" in it && it.params.flatMap(boundNames).includes(node.name)) return [undefined];
    return it.type === "FunctionDeclaration" && it.id?.name === node.name ? [it] : [];
  });
  return (meanings.length === 1 && meanings[0]) || undefined;
}

/** `node` is what an `async` function gave. */
export function missingAwait(node: AnyNode, outline: Outline): Advice | undefined {
  const call = originOf(node, outline);
  const callee = call?.type === "CallExpression" && originOf(call.callee, outline);
  if (!callee || !("async" in callee) || !callee.async || callee.generator) return undefined;
  return { phrase: "run_promise", values: { name: outline.text(node), call: outline.text(call) } };
}

/** `node` is the variable of a `for…in` around it. */
export function keyForItem(node: AnyNode, { nodes }: Outline): Advice | undefined {
  const name = node.type === "Identifier" ? node.name : "";
  const loop = nodes.findLast((it) => "left" in it && contains(it, node) && namesIn(it.left).includes(name));
  return loop?.type === "ForInStatement" ? { phrase: "run_key", values: { name } } : undefined;
}

/** `name` belongs to a loop whose body is a lone semicolon. */
export function emptyLoop(name: string, { nodes }: Outline): Advice | undefined {
  const isEmpty = nodes.some(
    (it) =>
      (it.type === "ForStatement" || it.type === "ForOfStatement" || it.type === "ForInStatement") &&
      it.body.type === "EmptyStatement" &&
      namesIn("left" in it ? it.left : it.init).includes(name),
  );
  return isEmpty ? { phrase: "run_empty_loop", values: { name } } : undefined;
}

/** A condition in the function of the error sets a variable to a literal. */
export function assignmentForComparison({ nodes, isHere, text }: Outline): Advice | undefined {
  const functions = nodes.filter((it) => "params" in it && isHere(it));
  const condition = nodes
    .flatMap((it) => (it.type === "IfStatement" || it.type === "ConditionalExpression" ? [it.test] : []))
    .map((it) => (it.type === "ParenthesizedExpression" ? it.expression : it))
    .find(
      (it) =>
        it.type === "AssignmentExpression" &&
        it.operator === "=" &&
        it.right.type === "Literal" &&
        functions.some((outer) => contains(outer, it)),
    );
  return condition && { phrase: "run_assignment", values: { name: text(condition) } };
}

/** In `callee`, a line that starts with `[` has become an index of the line before. */
export function joinedLines(callee: AnyNode, { text }: Outline): Advice | undefined {
  if (callee.type !== "MemberExpression") return undefined;
  const { object } = callee;
  if (object.type !== "MemberExpression") return undefined;
  const index = text(object).slice(text(object.object).length);
  return /^\s*\n\s*\[/.test(index) ? { phrase: "run_joined" } : undefined;
}
