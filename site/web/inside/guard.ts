// Stops an endless loop. A page shares its thread with the lesson, so its own code has to look at the clock.

import type { AnyNode, Program, Statement } from "acorn";
import type { Rewrite } from "../../generated.ts";
import { nameOf, parseCode, walk } from "../../page/compile/tree.ts";
import { asReport, BRIDGE, splice } from "../../runtime/link.ts";

/** The clock is read once in this many passes. */
const PASSES = 64;
const TICK = `${BRIDGE}.tick()`;

/** Where a statement can stand without ending the "use strict" before it. */
function afterDirectives(start: number, body: (Statement | Program["body"][0])[]): number {
  return body.findLast((statement) => "directive" in statement)?.end ?? start;
}

/** The changes that make each loop and function report, and run `first` before all else. None for code that cannot run. */
export function guarding(code: string, first = ""): Rewrite[] {
  const [starts, ends]: [Rewrite[], Rewrite[]] = [[], []];
  const added = (at: number, text: string) => asReport(code, at, text);
  const surround = ({ start, end }: AnyNode, before: string, after: string) => {
    starts.push(added(start, before));
    ends.unshift(added(end, after));
  };
  const visit = (node: AnyNode) => {
    if (node.type === "Program") {
      if (first) starts.push(added(afterDirectives(0, node.body), `;${first};`));
    } else if (/^(For|While|DoWhile)|Function/.test(node.type)) {
      const { body } = node as { body: AnyNode };
      if (body.type === "BlockStatement")
        starts.push(added(afterDirectives(body.start + 1, body.body), `;${TICK};`));
      else if ("params" in node) surround(body, `(${TICK},`, ")");
      else surround(body, `{${TICK};`, "}");
    } else if (node.type === "CallExpression" || node.type === "NewExpression") {
      const [{ callee }, last] = [node, node.arguments.at(-1)];
      if (last && last.type !== "SpreadElement" && /^(eval|Function)$/.test(nameOf(callee) ?? ""))
        surround(last, `${BRIDGE}.guard(`, ")");
      // Nothing can replace this method, and Firefox ignores it in a frame like ours.
      if (/\blocation\s*\.\s*reload$/.test(code.slice(callee.start, callee.end)) && "object" in callee)
        surround(callee.object, `${BRIDGE}.location(`, ")");
    }
  };
  try {
    walk(parseCode(code).program, visit);
  } catch {
    return [];
  }
  return [...starts, ...ends];
}

/** Text that is about to be run as code, with its guard. */
export function guarded<Code>(code: Code): Code | string {
  return typeof code === "string" ? splice(code, guarding(code)) : code;
}

/** Gives what guarded code calls. Once the page has been busy for `patienceMs`, that calls `stop`. */
export function createTick(patienceMs: number, stop: () => void, isStopped: () => boolean): () => void {
  let [passes, busySince] = [0, undefined as number | undefined];
  const error = new Error("This page was stopped.");
  const breath = new MessageChannel();
  breath.port1.onmessage = () => {
    busySince = undefined;
  };
  return () => {
    if (++passes % PASSES === 0) {
      if (busySince === undefined) breath.port2.postMessage(0);
      busySince ??= performance.now();
      if (performance.now() - busySince >= patienceMs) stop();
    }
    // Each time, so that no `catch` can keep a loop going.
    if (isStopped()) throw error;
  };
}
