// Explains the common errors of a run. Each engine has words of its own for them, and some leave the name out, so
// the words only say which mistake it is. The names come from the code.

import { type AnyNode, getLineInfo } from "acorn";
import type { Artifact, Frame, Module } from "../../../generated.ts";
import { withoutReports } from "../../../runtime/ledger.ts";
import { nameOf, parseCode, walk } from "../tree.ts";
import { type Advice, nearest } from "./words.ts";

const GLOBALS =
  `console Math JSON Object Array String Number Boolean Date Map Set Promise Error parseInt parseFloat
  setTimeout setInterval clearTimeout clearInterval structuredClone undefined null true false Infinity NaN`.split(
    /\s+/,
  );
const BUILT_IN = [
  Array.prototype,
  String.prototype,
  Number.prototype,
  Map.prototype,
  Set.prototype,
  Promise.prototype,
];
const STATIC: Record<string, object> = { console, Math, JSON, Object, Array, String, Number, Date, Promise };

/** What the code shows about the place of an error. */
interface Scene {
  /** The nodes that touch its line, outermost first. */
  here: AnyNode[];
  text(node: AnyNode): string;
  /** The assignments to variables on its line and below, in order. */
  assignments: { name: string; line: number }[];
  /** The names that are declared, in any scope. */
  variables: Set<string>;
  constants: Set<string>;
  /** The properties that the program defines. */
  properties: Set<string>;
}

/** For each mistake: the words of V8, SpiderMonkey and JavaScriptCore, and the advice. */
const MISTAKES: [
  RegExp[],
  (found: Record<string, string | undefined>, scene: Scene) => Advice | undefined,
][] = [
  [
    [/^ReferenceError: (?<name>\S+) is not defined/, /^ReferenceError: .*variable:? (?<name>\S+)$/],
    ({ name = "" }, { variables }) =>
      variables.has(name)
        ? { phrase: "run_scope", values: { name } }
        : { phrase: "run_unknown", values: { name }, meant: nearest(name, [...variables, ...GLOBALS]) },
  ],
  [[/^ReferenceError: .*(before initialization|uninitialized variable)/], () => ({ phrase: "run_early" })],
  [
    [/^TypeError: (Assignment to constant|invalid assignment to const|Attempted to assign to readonly)/],
    (_, { here, constants }) => {
      const name = here.map(assigned).find((name) => name && constants.has(name));
      return name ? { phrase: "run_constant", values: { name } } : undefined;
    },
  ],
  [
    [
      /^TypeError: Cannot \w+ properties of (?<value>undefined|null) \(\w+ '(?<key>.*)'\)/,
      /^TypeError: (can't access property "?(?<key>.*?)"?, )?(?<owner>.*) is (?<value>undefined|null)$/,
      /^TypeError: (?<value>undefined|null) is not an object \(evaluating '(?<whole>.*)'\)/,
    ],
    readFromNothing,
  ],
  [[/^TypeError: .*?(?<key>[\p{ID_Continue}$]+) is not a function/u], calledNoFunction],
  [
    [/^RangeError: Maximum call stack/, /^InternalError: too much recursion/],
    () => ({ phrase: "run_recursion" }),
  ],
];

/** `error` is its name and message, and `frame` is where it was thrown. */
export function adviseOn(error: string, frame: Frame, artifact: Artifact): Advice | undefined {
  for (const [patterns, advise] of MISTAKES) {
    const match = patterns.map((pattern) => pattern.exec(error)).find(Boolean);
    if (match) return advise(match.groups ?? {}, sceneOf(frame, artifact));
  }
  return undefined;
}

/** JavaScriptCore may put an assignment to a `const` on an earlier line. This gives the true one. */
export function lineOf(error: string, frame: Frame, artifact: Artifact): number {
  if (!error.includes("TypeError: Attempted to assign to readonly")) return frame.line;
  const { here, assignments, constants } = sceneOf(frame, artifact);
  // It has the same words for a property of a frozen object.
  const setsProperty = here.some((node) => /^(Assignment|Update)/.test(node.type) && !assigned(node));
  return (!setsProperty && assignments.find(({ name }) => constants.has(name))?.line) || frame.line;
}

function readFromNothing(
  { value = "", key, owner, whole }: Record<string, string | undefined>,
  scene: Scene,
): Advice {
  const { here, text, properties } = scene;
  const reads = here.filter((node) => node.type === "MemberExpression");
  const named = reads.filter(
    (node) =>
      (!node.computed && text(node.property) === key) ||
      text(node.object) === owner ||
      text(node) === whole?.replace(/ [-+*/]?= .*/, ""),
  );
  const fitting = named.length > 0 ? named : reads.filter(({ computed }) => computed);
  const [object] = fitting.map((node) => node.object);
  // With several that it could be, a guess would mislead.
  if (!object || fitting.some((node) => text(node.object) !== text(object)))
    return { phrase: "run_nothing_here", values: { value } };
  const last = object.type === "MemberExpression" && !object.computed ? text(object.property) : "";
  const meant = last && !properties.has(last) ? nearest(last, properties) : undefined;
  return { phrase: "run_nothing", values: { name: text(object), value }, meant };
}

function calledNoFunction({ key = "" }: Record<string, string | undefined>, scene: Scene) {
  const { here, text, variables, properties } = scene;
  const callee = here
    .flatMap((node) => (node.type === "CallExpression" ? [node.callee] : []))
    .find((callee) => nameOf(callee.type === "MemberExpression" ? callee.property : callee) === key);
  if (!callee) return undefined;
  let known = [...variables];
  if (callee.type === "MemberExpression") {
    const owner = text(callee.object);
    const owners = Object.hasOwn(STATIC, owner) ? [STATIC[owner]] : BUILT_IN;
    known = [...properties, ...owners.flatMap((owner) => Object.getOwnPropertyNames(owner))];
  }
  const meant = known.includes(key) ? undefined : nearest(key, known);
  return { phrase: "run_call", values: { name: text(callee) }, meant };
}

function assigned(node: AnyNode): string | undefined {
  if (node.type === "AssignmentExpression") return nameOf(node.left);
  return node.type === "UpdateExpression" ? nameOf(node.argument) : undefined;
}

function sceneOf({ path, line }: Frame, { entry, earlier, modules }: Artifact): Scene {
  const own = [entry, ...modules].find((module) => module.path === path) ?? entry;
  const text = ({ start, end }: AnyNode) => withoutReports(own.code.slice(start, end));
  const scene: Scene = {
    here: [],
    assignments: [],
    text,
    variables: new Set(),
    constants: new Set(),
    properties: new Set(),
  };
  const lineAt = (offset: number) => {
    const { line } = getLineInfo(own.code, offset);
    return own.lines[line - 1] ?? line;
  };
  const read = (module: Module) => (node: AnyNode, around: AnyNode[]) => {
    const isOwn = module === own;
    if (isOwn && /(Member|Call|Assignment|Update)Expression/.test(node.type))
      if (lineAt(node.start) <= line && line <= lineAt(node.end)) scene.here.push(node);
    const name = isOwn && assigned(node);
    if (name && lineAt(node.end) >= line) scene.assignments.push({ name, line: lineAt(node.start) });
    const [parent, grandparent] = [around.at(-1), around.at(-2)];
    if (node.type !== "Identifier" || !parent) return;
    const isAssigned = grandparent?.type === "AssignmentExpression" && grandparent.left === parent;
    if (
      "key" in parent ? parent.key === node : isAssigned && "property" in parent && parent.property === node
    )
      scene.properties.add(node.name);
    // The names of an imported file are not in scope.
    if (!(isOwn || earlier.includes(module)) || !isDeclared(node, around)) return;
    scene.variables.add(node.name);
    if (around.findLast((outer) => outer.type === "VariableDeclaration")?.kind === "const")
      scene.constants.add(node.name);
  };
  for (const module of [entry, ...earlier, ...modules]) walk(parseCode(module.code).program, read(module));
  return scene;
}

/** Whether this is where a variable, a function, a class or a parameter gets its name. */
function isDeclared(node: AnyNode, around: AnyNode[]): boolean {
  const parent = around.at(-1);
  if (!parent) return false;
  const { id, local, param, params, left, value }: Record<string, unknown> = { ...parent };
  if ([id, local, param, params].flat().includes(node)) return true;
  const isPart =
    /^(ArrayPattern|ObjectPattern|RestElement)$/.test(parent.type) ||
    (parent.type === "AssignmentPattern" && left === node) ||
    (parent.type === "Property" && value === node);
  return isPart && isDeclared(parent, around.slice(0, -1));
}
