// Finds the code that each claim speaks of, and makes it report: see `src/compile/claims/subjects.rs`.

import { type AnyNode, getLineInfo } from "acorn";
import type { Rewrite } from "../../../generated.ts";
import { asReport, BRIDGE, SITES, splice } from "../../../runtime/link.ts";
import { boundNames, nameOf, type Tree, walk } from "../tree.ts";
import { lineStart, readComments, type Stated } from "./comments.ts";

const SCHEDULERS = /^(?:then|catch|finally|setTimeout|setInterval|setImmediate|queueMicrotask)$/;
/** A misspelt one stays as it is, so that its error names it. */
const CONSOLE_METHODS =
  /^(?:log|info|debug|warn|error|dir|dirxml|table|trace|assert|clear|group(?:Collapsed|End)?|count(?:Reset)?|time(?:Log|End)?)$/;
const LISTS = /^(?:Program|BlockStatement|SwitchCase|StaticBlock)$/;
const FUNCTION = /^(?:Arrow)?Function/;

export interface Claim extends Stated {
  /** Its last line, in the program's own code. */
  line: number;
  site?: number;
  awaits?: boolean;
}

interface Span {
  start: number;
  end: number;
}

/** A statement, or a call in the middle of one. */
interface Subject extends Span {
  /** The expression that has its value. Without one it is reported from statements around it. */
  value?: Span | null | undefined;
  variable?: string | undefined;
  isListed?: boolean;
  isCall?: boolean;
}

const contains = (outer: Span, inner: Span | undefined) =>
  !!inner && outer.start <= inner.start && inner.end <= outer.end;

/** The code with its reports, and its claims. `ownLine` gives a line's number in the program's own code. */
export function watch(
  code: string,
  tree: Tree,
  depth: number,
  ownLine: (line: number) => number,
): [string, Claim[]] {
  const lineAt = (offset: number) => ownLine(getLineInfo(code, offset).line);
  const found = readComments(
    code,
    tree.comments.filter(({ start }) => lineAt(start) > 0),
  );
  const { subjects, printers, callbacks, calls, waits } = indexOf(tree);
  const [claims, pairs] = [[] as Claim[], [] as [Span, string, string][]];
  const wrap = (span: Span, site: number) =>
    pairs.push([span, `${BRIDGE}.close(${BRIDGE}.open(${site}),(`, "))"]);
  const printersIn = ({ start, end }: Span) =>
    printers.filter(({ call }) => start < call.end && call.end <= end);

  /** Makes a subject report, and the calls in it that may print at another time. Tells whether it waits. */
  function report(subject: Subject, site: number): boolean {
    const [open, close] = subject.isListed ? ["", ""] : ["{", "}"];
    const value = subject.variable ? `,${subject.variable}` : "";
    if (subject.value) wrap(subject.value, site);
    else
      pairs.push([subject, `${open}${BRIDGE}.open(${site});`, `;${BRIDGE}.close(${site}${value});${close}`]);
    const inside = waits.filter(([wait]) => contains(subject, wait));
    const awaits = inside.some(([, owner]) => !contains(subject, owner));
    let outer: (typeof calls)[0] | undefined;
    for (const [call, owner] of calls.filter(([call]) => contains(subject, call))) {
      const isCovered = outer && contains(outer[0], call) && outer[1] === owner;
      const isWaiting = inside.some(([wait, other]) => contains(call, wait) && other === owner);
      if (isCovered || isWaiting || !(awaits || contains(subject, owner))) continue;
      wrap(call, site + 1);
      outer = [call, owner];
    }
    for (const { name } of printersIn(subject)) pairs.push([name, `${BRIDGE}.print(${site + 1},`, ")"]);
    for (const name of callbacks)
      if (contains(subject, name)) pairs.push([name, `${BRIDGE}.callback(${site + 1},`, ")"]);
    return awaits;
  }

  /** Where the last code before `offset` ends, apart from a comma. */
  function endOfCode(offset: number): number {
    const end = code.slice(0, offset).trimEnd().length;
    const comment = tree.comments.find((comment) => comment.start < end && end <= comment.end);
    return comment ? endOfCode(comment.start) : end - Number(code[end - 1] === ",");
  }

  function subjectBefore(end: number, isTrailing: boolean): Subject | undefined {
    const ending = subjects.filter((subject) => subject.end === end);
    const statements = ending.filter(({ isCall }) => !isCall);
    const innermost = statements.at(-1);
    if (innermost)
      return statements.find(({ start }) => !isTrailing || start >= lineStart(code, innermost.start));
    return ending[0] ?? subjects.find((it) => isTrailing && !it.isCall && it.start < end && end < it.end);
  }

  let last: Subject | undefined;
  for (const stated of found) {
    const [site, line, above] = [
      depth * SITES + 2 * claims.length,
      lineStart(code, stated.start),
      claims.at(-1),
    ];
    const claim: Claim = { ...stated, line: lineAt(stated.end) };
    if (!claim.isMarked) {
      const own = printersIn({ start: line, end: claim.start }).filter(({ takesBare }) => takesBare);
      for (const { name } of own) pairs.push([name, `${BRIDGE}.print(${site + 1},`, ")"]);
      if (own.length === 0) continue;
      claims.push({ ...claim, site });
      last = undefined;
      continue;
    }
    const end = endOfCode(claim.start);
    const subject = subjectBefore(end, end > line);
    if (subject && subject === last && above) {
      above.lines = [above, claim].flatMap(({ lines }) => (lines.length > 0 ? lines : [""]));
      above.line = claim.line;
    } else claims.push(subject ? { ...claim, site, awaits: report(subject, site) } : claim);
    last = subject;
  }
  return [splice(code, asRewrites(code, pairs)), claims];
}

/** Of two pairs around the same code, the first is the outer one. */
function asRewrites(code: string, pairs: [Span, string, string][]): Rewrite[] {
  const at = (start: number, text: string) => asReport(code, start, text);
  pairs.sort(([a], [b]) => b.end - b.start - (a.end - a.start));
  return [
    ...pairs.map(([span, , after]) => at(span.end, after)).reverse(),
    ...pairs.map(([span, before]) => at(span.start, before)),
  ];
}

/** The parts of a program that claims may need. Each call and each wait has the function that it stands in. */
function indexOf({ program }: Tree) {
  const [subjects, callbacks] = [[] as Subject[], [] as Span[]];
  const printers: { name: Span; call: Span; takesBare: boolean }[] = [];
  const [calls, waits] = [[] as [Span, Span | undefined][], [] as [Span, Span | undefined][]];
  const notePrinter = (name: AnyNode, call: Span, isCalled = true) => {
    const takesBare = consoleMethod(name) === "log" || (name.type === "Identifier" && name.name === "alert");
    return (
      (takesBare || !!consoleMethod(name)) && printers.push({ name, call, takesBare: takesBare && isCalled })
    );
  };
  walk(program, (node, around) => {
    const { start, end } = node;
    const owner = around.findLast(({ type }) => FUNCTION.test(type));
    const subject = asStatement(node, around.at(-1));
    if (subject) subjects.push(subject);
    if (/^(?:Await|Yield)Expression$/.test(node.type) || (node.type === "ForOfStatement" && node.await))
      waits.push([node, owner]);
    // Wrapping a link of `a?.b().c` would keep it from being skipped.
    const frame = around.findLast(({ type }) => LISTS.test(type) || /^(?:Labeled|Chain)/.test(type));
    if (node.type !== "CallExpression" || frame?.type === "ChainExpression") return;
    subjects.push({ start, end, value: node, isCall: true });
    if (!notePrinter(node.callee, node)) calls.push([node, owner]);
    const callee = nameOf("property" in node.callee ? node.callee.property : node.callee) ?? "";
    const isScheduler = SCHEDULERS.test(callee);
    for (const [position, argument] of node.arguments.entries()) {
      const isPrinter =
        consoleMethod(node.callee) !== "log" &&
        notePrinter(argument, argument, isScheduler || callee === "forEach");
      if (isScheduler && position === 0 && !isPrinter && argument.type === "Identifier")
        callbacks.push(argument);
    }
  });
  return { subjects: subjects.sort((a, b) => a.end - b.end), printers, callbacks, calls, waits };
}

function consoleMethod(node: AnyNode): string | undefined {
  if (node.type !== "MemberExpression" || node.object.type !== "Identifier" || node.object.name !== "console")
    return undefined;
  const name = node.computed && node.property.type === "Identifier" ? undefined : nameOf(node.property);
  return name && CONSOLE_METHODS.test(name) ? name : undefined;
}

function asStatement(node: AnyNode, parent: AnyNode | undefined): Subject | undefined {
  if (!parent || !/(?:Statement|Declaration)$/.test(node.type) || /^(?:Export|Labeled)/.test(parent.type))
    return undefined;
  const [{ start, end }, isListed] = [node, LISTS.test(parent.type)];
  const isHead = parent.type.startsWith("For") && "body" in parent && parent.body !== node;
  if (isHead || (node.type === "BlockStatement" && !isListed)) return undefined;
  if (node.type === "ExpressionStatement")
    return node.directive === "use strict" ? undefined : { start, end, value: node.expression };
  if (node.type === "ReturnStatement") return { start, end, value: node.argument, isListed };
  const declaration = node.type === "ExportNamedDeclaration" ? node.declaration : node;
  const names =
    declaration?.type === "VariableDeclaration"
      ? declaration.declarations.flatMap(({ id }) => boundNames(id))
      : [];
  return { start, end, variable: names.length === 1 ? names[0] : undefined, isListed };
}
