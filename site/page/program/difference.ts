// Draws the lines in which two outputs differ, with a little of what is around them.

import { diffArrays } from "diff";
import { make } from "../dom.ts";

/** The most lines of either side that are shown. */
const MAX_LINES = 200;
const MAX_LINE_LENGTH = 500;
/** How many equal lines are shown before the first difference, and after the last. */
const CONTEXT = 2;

export function drawDifference(expected: string, printed: string): HTMLElement {
  const [a, b] = [expected.split("\n"), printed.split("\n")];
  let first = 0;
  while (first < a.length && a[first] === b[first]) first++;
  const start = Math.max(first - CONTEXT, 0);
  const changes = diffArrays(a.slice(start, start + MAX_LINES), b.slice(start, start + MAX_LINES));
  const rows = changes.flatMap(({ added, removed, value }, index) => {
    if (added) return value.map((line) => row("+", line, "l added"));
    if (removed) return value.map((line) => row("-", line, "l removed"));
    const shown = index === changes.length - 1 ? value.slice(0, CONTEXT) : value;
    return shown.map((line) => row(" ", line, "l"));
  });
  return make("pre", { className: "code", tabIndex: 0 }, make("code", {}, ...rows));
}

function row(sign: string, line: string, className: string): HTMLElement {
  return make("span", { className }, `${sign} ${line.slice(0, MAX_LINE_LENGTH)}\n`);
}
