// Explains the common errors of a run. Each engine has words of its own for them, and some leave the name out, so
// the words only say which mistake it is. The names come from the code.

import { type AnyNode, getLineInfo } from "acorn";
import type { Artifact, Frame, Module } from "../../../generated.ts";
import { withoutReports } from "../../../runtime/ledger.ts";
import { countBreaks } from "../../../runtime/link.ts";
import { nameOf, parseCode, walk } from "../tree.ts";
import {
  assignmentForComparison,
  emptyLoop,
  joinedLines,
  keyForItem,
  missingAwait,
  type Outline,
  originOf,
} from "./causes.ts";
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
const WEB_GLOBALS =
  "document window localStorage fetch alert prompt confirm requestAnimationFrame Image".split(" ");
const WEB_CLASSES =
  "Document Node Element HTMLElement HTMLCanvasElement CanvasRenderingContext2D DOMTokenList Event EventTarget Storage";
const STATIC: Record<string, object> = { console, Math, JSON, Object, Array, String, Number, Date, Promise };
/** What other languages call things. */
const FOREIGN = new Map([
  ["print", "console.log"],
  ["println", "console.log"],
  ["None", "null"],
]);

/** What the code shows about the place of an error. */
interface Scene extends Outline {
  isWeb: boolean;
  /** The nodes that touch its line, outermost first. */
  here: AnyNode[];
  /** The expressions on its line that are taken apart: into items, or into properties. */
  iterated: AnyNode[];
  unpacked: AnyNode[];
  /** The assignments to variables on its line and below, in order. A loop's own come after its body too. */
  assignments: { name: string; line: number }[];
  /** The names that are declared, in any scope. */
  variables: Set<string>;
  constants: Set<string>;
  /** The properties that the program defines. */
  properties: Set<string>;
  /** Those that a class declares, or that the code reaches through `this`. */
  members: Set<string>;
}

const UNKNOWN = [
  /^ReferenceError: (?<name>\S+) is not defined/,
  /^ReferenceError: .*variable:? (?<name>\S+)$/,
];

/** For each mistake: the words of V8, SpiderMonkey and JavaScriptCore, and the advice. */
const MISTAKES: [
  RegExp[],
  (found: Record<string, string | undefined>, scene: Scene) => Advice | undefined,
][] = [
  [UNKNOWN, unknownName],
  [[/^ReferenceError: .*(before initialization|uninitialized variable)/], () => ({ phrase: "run_early" })],
  [
    [/^TypeError: (Assignment to constant|invalid assignment to const|Attempted to assign to readonly)/],
    (_, { here, constants }) => {
      const name = here.map(assigned).find((name) => name && constants.has(name));
      return name ? { phrase: "run_constant", values: { name } } : undefined;
    },
  ],
  [
    [/^TypeError: .*(is not iterable|Symbol\.iterator|\((near|evaluating) '[^']* of )/],
    (_, scene) => withoutItems(scene),
  ],
  [[/^TypeError: .*class constructor.* ['|]new['|]/i], () => ({ phrase: "run_new" })],
  [
    [
      /^TypeError: (Cannot destructure(.* as it is (?<value>undefined|null))?|Right side of assignment cannot)/,
    ],
    ({ value = "undefined/null" }, scene) => unpackedNothing(value, scene),
  ],
  [
    [
      /^TypeError: Cannot \w+ properties of (?<value>undefined|null) \(\w+ '(?<key>.*)'\)/,
      /^TypeError: (can't access property "?(?<key>.*?)"?, )?(?<owner>.*) is (?<value>undefined|null)$/,
      /^TypeError: (?<value>undefined|null) is not an object \(evaluating '(?<whole>.*)'\)/,
    ],
    readFromNothing,
  ],
  [[/^TypeError: .*?(?<key>[\p{ID_Continue}$]+) is not a function/su], calledNoFunction],
  [
    [/^RangeError: Maximum call stack/, /^InternalError: too much recursion/],
    (_, scene) => assignmentForComparison(scene) ?? { phrase: "run_recursion" },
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

/** For a test that failed in its own code. `call` is what the page shows above its `message`. */
export function adviseOnTest(
  message: string,
  call: string | undefined,
  artifact: Artifact,
): Advice | undefined {
  const name = UNKNOWN.map((pattern) => pattern.exec(message)?.groups?.name).find(Boolean);
  if (name) {
    const { variables } = sceneOf({ path: "main", line: 0 }, artifact);
    if (variables.has(name)) return { phrase: "run_scope", values: { name } };
    const written = nearest(name, variables);
    return { phrase: written ? "run_misnamed" : "run_undeclared", values: { name, written: written ?? "" } };
  }
  const [, expected = "", got = ""] = /\bexpected (.*), got (.*)/.exec(message) ?? [];
  if (/\bPromise \{/.test(got) && !expected.includes("Promise")) return { phrase: "run_got_promise" };
  // A difference deep inside a result comes with its path, and any other value has an arrow in `call`.
  const gaveNothing = /^undefined\)?$/.test(got) && !/ at [.[]/.test(expected) && !call?.includes("→");
  return call && gaveNothing ? { phrase: "run_no_return", values: { name: call } } : undefined;
}

/** JavaScriptCore may put an assignment to a `const` on another line. This gives the true one. */
export function lineOf(error: string, frame: Frame, artifact: Artifact): number {
  if (!error.includes("TypeError: Attempted to assign to readonly")) return frame.line;
  const { here, assignments, constants } = sceneOf(frame, artifact);
  // It has the same words for a property of a frozen object.
  const setsProperty = here.some((node) => /^(Assignment|Update)/.test(node.type) && !assigned(node));
  return (!setsProperty && assignments.find(({ name }) => constants.has(name))?.line) || frame.line;
}

function unknownName({ name = "" }: Record<string, string | undefined>, scene: Scene): Advice {
  const { variables, members, isWeb } = scene;
  if (variables.has(name)) return emptyLoop(name, scene) ?? { phrase: "run_scope", values: { name } };
  if (members.has(name)) return { phrase: "instead", values: { name, right: `this.${name}` } };
  if (name === "document" || name === "window") return { phrase: "run_page", values: { name } };
  const right = FOREIGN.get(name);
  if (right) return { phrase: "instead", values: { name, right } };
  return {
    phrase: "run_unknown",
    values: { name },
    meant: nearest(name, [...variables, ...GLOBALS, ...(isWeb ? WEB_GLOBALS : [])]),
  };
}

function withoutItems(scene: Scene): Advice | undefined {
  const [node, other] = scene.iterated;
  if (!node || other) return undefined;
  const phrase = originOf(node, scene)?.type === "ObjectExpression" ? "run_entries" : "run_items";
  return missingAwait(node, scene) ?? { phrase, values: { name: scene.text(node) } };
}

function unpackedNothing(value: string, { unpacked: [node, other], text }: Scene): Advice | undefined {
  return node && !other ? { phrase: "run_nothing", values: { name: text(node), value } } : undefined;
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
  // SpiderMonkey has these words for destructuring too.
  const unpacking = named.length === 0 && !key && owner && unpackedNothing(value, scene);
  if (unpacking) return unpacking;
  const fitting = named.length > 0 ? named : reads.filter(({ computed }) => computed);
  const [object] = fitting.map((node) => node.object);
  // With several that it could be, a guess would mislead.
  if (!object || fitting.some((node) => text(node.object) !== text(object)))
    return { phrase: "run_nothing_here", values: { value } };
  const last = object.type === "MemberExpression" && !object.computed ? text(object.property) : "";
  const meant = last && !properties.has(last) ? nearest(last, [...properties, "length", "size"]) : undefined;
  // In a page, `null` is nearly always what a search for an element gave.
  if (scene.isWeb && value === "null" && !meant)
    return { phrase: "run_no_element", values: { name: text(object) } };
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
    const web = scene.isWeb
      ? WEB_CLASSES.split(" ").map((name) => Reflect.get(globalThis, name).prototype)
      : [];
    const owners = Object.hasOwn(STATIC, owner) ? [STATIC[owner]] : [...BUILT_IN, ...web];
    known = [...properties, ...owners.flatMap((owner) => Object.getOwnPropertyNames(owner))];
  }
  const meant = known.includes(key) ? undefined : nearest(key, known);
  const subject = callee.type === "MemberExpression" ? callee.object : callee;
  const cause = joinedLines(callee, scene) ?? missingAwait(subject, scene) ?? keyForItem(subject, scene);
  if (cause && !(meant && subject !== callee)) return cause;
  return { phrase: "run_call", values: { name: text(callee) }, meant };
}

function assigned(node: AnyNode): string | undefined {
  if (node.type === "AssignmentExpression") return nameOf(node.left);
  return node.type === "UpdateExpression" ? nameOf(node.argument) : undefined;
}

/** The scripts in a page's HTML share its path, and each has the lines that it stands on there. */
export function moduleAt({ path, line }: Frame, { entry, modules, page }: Artifact): Module | undefined {
  const inline = page?.scripts.find(({ module }) => module.path === path && countBreaks(module.code) >= line);
  return inline?.module ?? [entry, ...modules].find((module) => module.path === path);
}

function sceneOf(frame: Frame, artifact: Artifact): Scene {
  const [{ line }, { entry, modules, page }] = [frame, artifact];
  const own = moduleAt(frame, artifact) ?? entry;
  const earlier = page ? [entry, ...page.scripts.map(({ module }) => module)] : artifact.earlier;
  const text = ({ start, end }: AnyNode) => withoutReports(own.code.slice(start, end));
  const scene: Scene = {
    isWeb: !!page,
    nodes: [],
    isHere: ({ start, end }) => lineAt(start) <= line && line <= lineAt(end),
    here: [],
    iterated: [],
    unpacked: [],
    assignments: [],
    text,
    variables: new Set(),
    constants: new Set(),
    properties: new Set(),
    members: new Set(),
  };
  const lineAt = (offset: number) => {
    const { line } = getLineInfo(own.code, offset);
    return own.lines[line - 1] ?? line;
  };
  const read = (module: Module) => (node: AnyNode, around: AnyNode[]) => {
    const isOwn = module === own;
    const [parent, grandparent] = [around.at(-1), around.at(-2)];
    const note = (list: AnyNode[], part: AnyNode | null | undefined) => {
      if (isOwn && part && scene.isHere(part)) list.push(part);
    };
    if (isOwn) scene.nodes.push(node);
    if (/(Member|Call|Assignment|Update)Expression/.test(node.type)) note(scene.here, node);
    if (node.type === "ForOfStatement") note(scene.iterated, node.right);
    if (node.type === "SpreadElement" && parent?.type !== "ObjectExpression")
      note(scene.iterated, node.argument);
    if (node.type === "VariableDeclarator" && node.id.type !== "Identifier")
      note(node.id.type === "ArrayPattern" ? scene.iterated : scene.unpacked, node.init);
    const name = isOwn && assigned(node);
    const isOfLoop =
      parent?.type === "ForStatement" &&
      parent.init?.type === "VariableDeclaration" &&
      parent.init.kind === "const";
    if (name && lineAt((isOfLoop ? parent : node).end) >= line)
      scene.assignments.push({ name, line: lineAt(node.start) });
    if (node.type !== "Identifier" || !parent) return;
    const isAssigned = grandparent?.type === "AssignmentExpression" && grandparent.left === parent;
    if (
      "key" in parent ? parent.key === node : isAssigned && "property" in parent && parent.property === node
    )
      scene.properties.add(node.name);
    const isOfThis =
      parent.type === "MemberExpression" && parent.object.type === "ThisExpression" && !parent.computed;
    if (isOwn && (isOfThis || (grandparent?.type === "ClassBody" && "key" in parent && parent.key === node)))
      scene.members.add(node.name);
    // The names of an imported file are not in scope.
    if (!(isOwn || earlier.includes(module)) || !isDeclared(node, around)) return;
    scene.variables.add(node.name);
    if (around.findLast((outer) => outer.type === "VariableDeclaration")?.kind === "const")
      scene.constants.add(node.name);
  };
  for (const module of new Set([entry, ...earlier, ...modules]))
    walk(parseCode(module.code).program, read(module));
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
