// Tells which comments may be claims, from their text alone: see `src/compile/claims/comments.rs`.

import type { Comment } from "acorn";
import { isOpen, readBare } from "./literal.ts";

const MARKER = /^\s*(?:=>|→|(?:expected )?output:) ?/i;

/** What one comment states, with those that go on from it. */
export interface Stated {
  isMarked: boolean;
  lines: string[];
  start: number;
  end: number;
}

export const lineStart = (code: string, offset: number) =>
  offset > 0 ? code.lastIndexOf("\n", offset - 1) + 1 : 0;

/** A bare claim still needs a print on its line. */
export function readComments(code: string, all: Comment[]): Stated[] {
  const waiting = all.filter(({ end }) => !/^[^\n]*\S/.test(code.slice(end))).reverse();
  const claims: Stated[] = [];
  for (let comment = waiting.pop(); comment; comment = waiting.pop()) {
    const [written, ...more] = linesOf(comment);
    if (written === undefined) continue;
    const { start, end } = comment;
    const marker = MARKER.exec(written)?.[0];
    const line = marker ? written.slice(marker.length) : written.trimStart();
    const isAlone = !code.slice(lineStart(code, start), start).trim();
    const claim = { isMarked: !!marker, lines: line ? [line] : [], start, end };
    if (!marker) {
      if (!isAlone && more.length === 0 && readBare(line)) claims.push(claim);
      continue;
    }

    // Further lines of a claim stand under its text, and that much indentation is not theirs.
    const column = line ? marker.length : 0;
    const unindented = (line: string) => line.slice(Math.min(line.search(/[^ ]|$/), column));
    claim.lines.push(...more.map(unindented));
    for (
      let next = waiting.at(-1);
      next?.type === "Line" && !MARKER.test(next.value);
      next = waiting.at(-1)
    ) {
      const goesOn = next.value.search(/[^ ]|$/) >= column || isOpen(claim.lines.join("\n"));
      if (!goesOn || !/^[^\S\n]*\n[^\S\n]*$/.test(code.slice(claim.end, next.start))) break;
      claim.lines.push(unindented(next.value.trimEnd()));
      claim.end = next.end;
      waiting.pop();
    }
    // An `// Output:` with nothing under it is a heading for the code below.
    if (claim.lines.length > 0 || !isAlone || !written.endsWith(":")) claims.push(claim);
  }
  return claims;
}

/** The lines of a comment's text, without its signs and the blank lines around it. */
function linesOf({ type, value }: Comment): string[] {
  const hasStars =
    type === "Block" &&
    value
      .trimEnd()
      .split("\n")
      .slice(1)
      .every((line) => /^\s*\*/.test(line));
  const lines = value.split("\n").map((line) => (hasStars ? line.replace(/^\s*\*/, "") : line).trimEnd());
  return lines.slice(Math.max(lines.findIndex(Boolean), 0), lines.findLastIndex(Boolean) + 1);
}
