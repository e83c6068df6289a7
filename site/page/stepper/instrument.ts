// Makes a program report its steps to `recorder.ts`. Text is only added, and never a line break, so errors keep their
// lines. No function is wrapped and no `await` is added, so names, `this` and the order of promises stay as they are.

import type { AnyNode, Class, Function as FunctionNode } from "acorn";
import type { Frame, Module, Rewrite } from "../../generated.ts";
import { REPORT } from "../../runtime/ledger.ts";
import { asReport, BRIDGE, splice } from "../../runtime/link.ts";
import { boundNames, childrenOf, nameOf, parseCode } from "../compile/tree.ts";
import type { Plan, Routine, Variable } from "./recording.ts";
import { distinct, hoistedIn, lexicalIn, namedIn, startOf, unexported, variable } from "./scopes.ts";

/** The variable that holds the recorder's note of a call. It is undefined in a call that is not recorded. */
const CALL = `${BRIDGE}Call`;
/** With `new`, a function gives its object. There is none yet before `super()`. */
const CONSTRUCTED = "new.target&&(()=>{try{return this}catch{}})()";
/** Statements that do nothing at the place where they stand. */
const SILENT = /^(Block|Empty|Try)Statement$|^(Function|Import|Export\w+)Declaration$/;

/** A module, and what the stepper must know about it. */
export interface Subject {
  module: Module;
  kind: Routine["kind"];
  /** Where a line of its source is shown, and whether it is the learner's own. */
  locate(line: number): Frame & { isOwn: boolean };
  /** The variables of the programs that it goes on from. */
  outer: string[];
}

/** What is in sight at a place in the code. */
interface Scope {
  /** Declared outside its function, and not shown with the program's top level. */
  outer: string[];
  own: Variable[];
  blocks: Variable[];
  /** The code for what its function gives when it returns no value. */
  result?: string;
}

/** Adds the module's sites and routines to `plan`. Gives its new code, and what code after it may borrow. */
export function instrument(
  { module: reporting, kind, locate, outer }: Subject,
  plan: Plan,
): [Module, string[]] {
  const reports = [...reporting.code.matchAll(REPORT)];
  const module = rewritten(
    reporting,
    reports.map(({ index, 0: text }) => ({ start: index, end: index + text.length, text: "" })),
  );
  const { code } = module;
  const { program } = parseCode(code);
  const lineAt = lineFinder(code);
  const placeAt = (position: number) => locate(module.lines[lineAt(position) - 1] ?? lineAt(position));
  const rewrites: Rewrite[] = [];

  /** The marks let a function's `toString` leave the text out. Texts at one place stay in their order. */
  function insert(start: number, text: string): void {
    rewrites.push(asReport(code, start, text));
  }

  function site(position: number, { blocks }: Scope): number {
    const { path, line, isOwn } = placeAt(position);
    return plan.sites.push({ file: path, line, position, isOwn, variables: blocks }) - 1;
  }

  const readers = (variables: Variable[]) => `[${variables.map(({ name }) => `()=>${name}`)}]`;
  const step = (position: number, scope: Scope, kind = "line") =>
    `${CALL}?.at("${kind}",${site(position, scope)},${readers(scope.blocks)})`;
  /** The start of a call that reports a value and gives it back. */
  const report = (method: string, position: number, scope: Scope) =>
    `${BRIDGE}.${method}(${CALL},${site(position, scope)},${CALL}&&${readers(scope.blocks)},`;

  function surround(node: AnyNode, before: string, after: string, visitIt: () => void): void {
    insert(node.start, before);
    visitIt();
    insert(node.end, after);
  }

  const pass = (method: string, position: number, value: AnyNode, scope: Scope, parent: AnyNode) =>
    surround(value, `${report(method, position, scope)}(`, "))", () => visit(value, scope, parent));

  function within(scope: Scope, statements: AnyNode[], names: string[] = []): Scope {
    const declared = lexicalIn(statements).map(([name, node]) => variable(name, "block", startOf(node)));
    const bound = names.map((name) => variable(name, "block"));
    return { ...scope, blocks: distinct([...scope.blocks, ...bound, ...declared]) };
  }

  function statement(node: AnyNode, scope: Scope): void {
    const isLooping = /^(Do)?WhileStatement$/.test(node.type) && !isBusyWait(node);
    if (!SILENT.test(unexported(node).type) && !isLooping)
      insert(node.start, `${step(node.start, scope)};${isBusyWait(node) ? `${CALL}?.flush();` : ""}`);
    visit(node, scope, node);
  }

  /** The body of an `if` or a loop, which need not have braces. */
  const branch = (node: AnyNode, scope: Scope, first = "", last = "") =>
    surround(node, `{${first}`, `${last}}`, () => statement(node, scope));

  function visit(node: AnyNode, scope: Scope, parent: AnyNode): void {
    const each = (nodes: (AnyNode | null | undefined)[], inner = scope) => {
      for (const child of nodes) if (child) visit(child, inner, node);
    };
    const test = (condition: AnyNode | null | undefined, inner: Scope) => {
      if (condition && !isBusyWait(node))
        insert(condition.start, `${step(condition.start, inner, "check")},`);
      each([condition], inner);
    };
    switch (node.type) {
      case "FunctionDeclaration":
      case "FunctionExpression":
      case "ArrowFunctionExpression":
        each(node.params);
        routine(node, node.params, scope, titleOf(node, parent));
        break;
      case "StaticBlock":
        routine(node, [], scope, "static");
        break;
      case "ClassDeclaration":
      case "ClassExpression":
        each([node.superClass]);
        revealPrivate(node, titleOf(node, parent));
        each(node.body.body);
        break;
      case "BlockStatement": {
        const inner = within(scope, node.body);
        for (const child of node.body) statement(child, inner);
        break;
      }
      case "SwitchStatement": {
        const inner = within(
          scope,
          node.cases.flatMap(({ consequent }) => consequent),
        );
        each([node.discriminant]);
        for (const { test, consequent } of node.cases) {
          each([test], inner);
          for (const child of consequent) statement(child, inner);
        }
        break;
      }
      case "CatchClause":
        each([node.param, node.body], within(scope, [], boundNames(node.param ?? null)));
        break;
      case "IfStatement":
        each([node.test]);
        for (const child of [node.consequent, node.alternate]) if (child) branch(child, scope);
        break;
      case "WhileStatement":
      case "DoWhileStatement":
        test(node.test, scope);
        branch(node.body, scope);
        break;
      case "ForStatement": {
        const inner = within(scope, node.init ? [node.init] : []);
        each([node.init], inner);
        test(node.test, inner);
        each([node.update], inner);
        branch(node.body, inner, node.test ? "" : `${step(node.start, inner)};`);
        break;
      }
      case "ForInStatement":
      case "ForOfStatement": {
        const inner = within(
          scope,
          [],
          lexicalIn([node.left]).map(([name]) => name),
        );
        const turn = `${step(node.start, inner, "turn")};`;
        each([node.left]);
        if (node.type === "ForOfStatement" && node.await) {
          pass("pull", node.start, node.right, scope, node);
          branch(node.body, inner, `try{${turn}`, `}finally{${report("pull", node.start, scope)})}`);
        } else {
          each([node.right]);
          branch(node.body, inner, turn);
        }
        break;
      }
      case "ReturnStatement":
        if (node.argument) pass("return", node.start, node.argument, scope, node);
        // In an async generator, `return undefined` would take one more turn.
        else insert(node.start, `${report("return", node.start, scope)}${scope.result ?? ""});`);
        break;
      case "ThrowStatement":
        pass("throw", node.start, node.argument, scope, node);
        break;
      case "AwaitExpression":
      case "YieldExpression": {
        const method = node.type === "AwaitExpression" ? "await" : "yield";
        surround(node, report("resume", node.start, scope), ")", () =>
          node.argument
            ? pass(method, node.start, node.argument, scope, node)
            : insert(node.end, `${report(method, node.start, scope)})`),
        );
        break;
      }
      // Inside it, the mere name of a variable may call a getter or a trap.
      case "WithStatement":
        break;
      default:
        each(childrenOf(node));
    }
  }

  /** The class that each constructor belongs to. */
  const constructed = new Map<AnyNode, string>();

  /** Only code inside a class can read its `#fields`. */
  function revealPrivate({ body }: Class, title: string): void {
    const fields = body.body.flatMap((member) => {
      if (member.type === "MethodDefinition" && member.kind === "constructor")
        constructed.set(member.value, `new ${title}`);
      const isPrivate = member.type === "PropertyDefinition" && member.key.type === "PrivateIdentifier";
      return isPrivate ? [code.slice(member.key.start, member.key.end)] : [];
    });
    const listed = fields.map((name) => `["${name}",(o)=>${name} in o,(o)=>o.${name}]`);
    if (fields.length > 0) insert(body.start + 1, `static{${BRIDGE}.reveal(this,[${listed}])}`);
  }

  function titleOf(node: (FunctionNode | Class) & AnyNode, parent: AnyNode): string {
    const { id, key, left }: Record<string, unknown> = { ...parent };
    const named = (node.id ?? (parent === node ? undefined : (id ?? key ?? left))) as AnyNode | undefined;
    const last = named?.type === "MemberExpression" && !named.computed ? named.property : named;
    return constructed.get(node) ?? (last ? (nameOf(last) ?? code.slice(last.start, last.end)) : "");
  }

  function addRoutine(routine: Omit<Routine, "site">, position: number, scope: Scope): string {
    const index = plan.routines.push({ ...routine, site: site(position, scope) }) - 1;
    return `;const ${CALL}=${BRIDGE}.enter(${index});`;
  }

  function routine(node: AnyNode, params: AnyNode[], around: Scope, name: string): void {
    const body = node.type === "StaticBlock" ? node : (node as FunctionNode).body;
    const isBlock = body.type === "BlockStatement" || body.type === "StaticBlock";
    const statements = isBlock ? body.body.filter((child) => !isDirective(child)) : [];
    const named = namedIn([body]);
    const [vars, functions] = [hoistedIn(statements, "var"), hoistedIn(statements, "function")];
    const own = distinct([
      ...(named.has("this") ? ["this"] : [])
        .concat(params.flatMap(boundNames))
        .map((it) => variable(it, "local")),
      ...[...vars, ...lexicalIn(statements)].map(([it, node]) => variable(it, "local", startOf(node))),
    ]);
    const outer = [...new Set([...around.outer, ...[...around.own, ...around.blocks].map((it) => it.name)])];
    const borrowed = outer.filter((it) => named.has(it) && !own.some(({ name }) => name === it));
    const variables = [...own, ...borrowed.map((it) => variable(it, "borrowed"))];
    const scope = { outer, own, blocks: [], result: node.type.startsWith("Function") ? CONSTRUCTED : "" };
    // Inside a `try`, a function may not share its name with another or with a `var`.
    const hoisted = [...vars, ...functions].map(([it]) => it).concat(params.flatMap(boundNames));
    const isGuarded = functions.every(([it]) => hoisted.indexOf(it) === hoisted.lastIndexOf(it));
    const isIterator = (node as FunctionNode).generator || /^(next|return)$|\.(asyncI|i)terator$/.test(name);
    const enter = addRoutine({ kind: "function", name, variables, isGuarded, isIterator }, node.start, scope);
    const opening = `${enter}${isGuarded ? "try{" : ""}${CALL}?.begin(${readers(variables)});`;
    const closing = isGuarded ? `}finally{${CALL}?.leave()}` : "";
    if (!isBlock) {
      surround(body, `{${opening}return `, `${closing}}`, () =>
        pass("return", body.start, body, scope, body),
      );
      return;
    }
    insert(statements[0]?.start ?? body.end - 1, opening);
    for (const child of statements) statement(child, scope);
    insert(body.end - 1, `;${report("return", body.end - 1, scope)}${scope.result})${closing}`);
  }

  const statements: AnyNode[] = program.body.filter((node) => !isDirective(node));
  const [first, last] = [statements[0], statements.at(-1)];
  if (!first || !last) return [module, outer];
  const named = namedIn(statements.filter(({ start }) => kind !== "program" || placeAt(start).isOwn));
  const declared = [...hoistedIn(statements, "var"), ...lexicalIn(statements)].map(([name, node]) => {
    const isOwn = node.type !== "ImportDeclaration" && (kind !== "program" || placeAt(node.start).isOwn);
    return variable(name, isOwn ? "local" : named.has(name) ? "borrowed" : "hidden", startOf(node));
  });
  const borrowed = outer.filter((name) => named.has(name)).map((name) => variable(name, "borrowed"));
  const variables = distinct([...borrowed, ...declared]);
  const isInSight = (name: string) =>
    kind === "program" && variables.some((it) => it.name === name && it.role !== "hidden");
  const others = [...outer, ...declared.map(({ name }) => name)].filter((name) => !isInSight(name));
  const scope = { outer: others, own: [], blocks: [] };
  const enter = addRoutine(
    { kind, name: "", variables, isGuarded: false, isIterator: false },
    first.start,
    scope,
  );
  insert(first.start, `${enter}${CALL}?.begin(${readers(variables)});`);
  for (const node of statements) statement(node, scope);
  insert(last.end, `;${report("return", last.end - 1, scope)});`);
  return [rewritten(module, rewrites), others];
}

const isDirective = (node: AnyNode) => node.type === "ExpressionStatement" && node.directive !== undefined;

/** `while (Date.now() < end) {}` is one step, or it would use them all up. */
function isBusyWait(node: AnyNode): boolean {
  if (node.type !== "WhileStatement" && node.type !== "DoWhileStatement") return false;
  return (
    node.body.type === "EmptyStatement" || (node.body.type === "BlockStatement" && !node.body.body.length)
  );
}

/** A module with these changes, none of which lies inside an import. */
function rewritten(module: Module, rewrites: Rewrite[]): Module {
  const imports = module.imports.map((place) => {
    const before = rewrites.filter(({ end }) => end <= place.start);
    const shift = before.reduce((sum, { start, end, text }) => sum + text.length - (end - start), 0);
    return { ...place, start: place.start + shift, end: place.end + shift };
  });
  return { ...module, code: splice(module.code, rewrites), imports };
}

function lineFinder(code: string): (position: number) => number {
  const lines = new Uint32Array(code.length + 1);
  for (let [position, line] = [0, 1]; position <= code.length; position++) {
    lines[position] = line;
    if (code[position] === "\n") line++;
  }
  return (position) => lines[position] as number;
}
