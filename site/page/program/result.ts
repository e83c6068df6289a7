// Says how a run went: against the verified output, or test by test.

import type { TestResult } from "../../runtime/companions.ts";
import type { Output } from "../data.ts";
import { make, remark, say } from "../dom.ts";

/** The most lines of either side that a difference shows. */
const MAX_LINES = 200;

/** Output as the checker compares it. */
export function normalize(text: string): string {
  return text
    .split(/\r?\n/)
    .map((line) => line.trimEnd())
    .join("\n")
    .trimEnd();
}

/** `isEdited` says that the code is the learner's, and so may well print something else. */
export function compare(printed: string, { text, standing }: Output, isEdited: boolean): Node[] {
  if (standing === "sample") return [remark("plain", say("varies"))];
  const isSame = printed === normalize(text);
  if (standing === "unchecked" && (isSame || !text)) return [remark("plain", say("unchecked"))];
  if (isSame) return [remark("good", say(isEdited ? "same_edited" : "same"))];
  const reason = isEdited
    ? "differs_edited"
    : { verified: "differs", unchecked: "differs_unchecked", "engine-defined": "differs_engine" }[standing];
  return [
    remark(reason === "differs" ? "bad" : "plain", say(reason)),
    difference(printed, normalize(text), standing === "unchecked" ? "diff_lesson" : "diff_verified"),
  ];
}

/** The lines that differ, with a little of what is around them. The phrase `name` says what was expected. */
export function difference(printed: string, expected: string, name: string): HTMLElement {
  const [a, b] = [expected.split("\n"), printed.split("\n")];
  let first = 0;
  while (first < a.length && a[first] === b[first]) first++;
  const start = Math.max(first - 2, 0);
  const rows = align(a.slice(start, start + MAX_LINES), b.slice(start, start + MAX_LINES));
  const last = rows.findLastIndex(([sign]) => sign !== " ");
  const line = ([sign, text]: Row) =>
    make(
      "span",
      { className: `l ${{ " ": "", "-": "removed", "+": "added" }[sign]}` },
      `${sign} ${text.slice(0, 500)}\n`,
    );
  const legend = make("small", {}, `- ${say(name)}   + ${say("diff_here")}`);
  const lines = make(
    "pre",
    { className: "code", tabIndex: 0 },
    make("code", {}, ...rows.slice(0, last + 3).map(line)),
  );
  return make("div", { className: "difference", ariaLive: "off" }, legend, lines);
}

type Row = [sign: " " | "-" | "+", text: string];

/** Pairs equal lines along their longest common subsequence. */
function align(a: string[], b: string[]): Row[] {
  const width = b.length + 1;
  const table: number[] = [];
  const common = (i: number, j: number) => table[i * width + j] ?? 0;
  for (let i = a.length; i--; ) {
    for (let j = b.length; j--; ) {
      table[i * width + j] =
        a[i] === b[j] ? common(i + 1, j + 1) + 1 : Math.max(common(i + 1, j), common(i, j + 1));
    }
  }
  const rows: Row[] = [];
  for (let i = 0, j = 0; i < a.length || j < b.length; ) {
    if (a[i] === b[j]) {
      rows.push([" ", a[i++] ?? ""]);
      j++;
    } else if (i < a.length && common(i + 1, j) >= common(i, j + 1)) rows.push(["-", a[i++] ?? ""]);
    else rows.push(["+", b[j++] ?? ""]);
  }
  return rows;
}

export function testRow({ name, status, message = "" }: TestResult): HTMLElement {
  const row = make(
    "li",
    { className: status },
    make("span", { className: "unseen" }, `${say(status)}: `),
    name,
  );
  row.dataset.name = name;
  if (status === "unrecorded") row.append(make("p", {}, say("unrecorded_why")));
  if (message) row.append(make("samp", {}, message.slice(0, 2000).trim()));
  return row;
}
