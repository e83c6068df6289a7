// Whether a comment's text says what was printed: see `src/verify/claims/matching.rs`.

import type { Failure } from "../../../generated.ts";
import { isEllipsis, isQuoted, isSign, isSpace, kindOf, opens, readBare, tokens } from "./literal.ts";

/** One print, or the value of a statement. */
export interface Shown {
  text: string;
  /** Whether it is a string, or has one as its last argument. Null where nothing tells. */
  isString?: boolean | null;
  /** What a print has before its last argument. */
  label?: string | null;
  isValue?: boolean;
  uncaught?: Failure;
}

/** Whether these lines of a claim state all of these prints. */
export function holds(lines: string[], shown: Shown[]): boolean {
  const [claim, text] = [lines.join("\n"), shown.map(({ text }) => text).join("\n")];
  const whole = shown.length === 1 ? (shown[0] as Shown) : { text };
  if (lines.length < 2) return lines.length > 0 && (states(claim.trim(), whole) || says(claim.trim(), shown));
  const isOneByOne = (shown: Shown[]) =>
    shown.length === lines.length && shown.every((one, index) => says(lines[index]?.trim() ?? "", [one]));
  const indentation = (text: string) =>
    `${dedent(text)
      .split("\n")
      .map((line) => line.search(/\S|$/))}`;
  const isAligned = /["']/.test(claim) || indentation(claim) === indentation(text);
  return (
    states(dedent(claim), whole) ||
    (isAligned && (isOneByOne(shown) || isOneByOne(text.split("\n").map((text) => ({ text })))))
  );
}

/** Whether one line states these prints. It may be a list, and may go on to give a reason. */
function says(line: string, shown: Shown[]): boolean {
  const remark = line.indexOf(" // ");
  if (remark >= 0 && says(line.slice(0, remark).trimEnd(), shown)) return true;
  const { items = [], reason = "" } = readBare(line) ?? {};
  // As in `0, 1, and so on`.
  if (items.length > 1 && reason.startsWith(",") && !items.some(isEllipsis)) items.push("…");
  const gap = items.findIndex(isEllipsis);
  const fits = gap < 0 ? items.length === shown.length : items.length - 1 <= shown.length;
  const isStated = (item: string, index: number) =>
    index === gap || states(item, shown.at(gap < 0 || index < gap ? index : index - items.length) as Shown);
  const forms = items.length > 1 ? [items.join(", "), items.join(" "), `[${items.join(", ")}]`] : [];
  return (
    (fits && items.every(isStated)) ||
    (shown.length === 1 && [line, ...forms].some((form) => states(form, shown[0] as Shown)))
  );
}

/** Whether a text states one print or value. */
function states(claim: string, shown: Shown): boolean {
  const { text, isString, label, isValue, uncaught } = shown;
  if (uncaught) {
    const [line, [name]] = [`Uncaught ${claim.replace(/^Uncaught /, "")}`, text.split(": ")];
    return line === text || line === name || (text !== uncaught.detail && line.startsWith(`${name}: `));
  }
  const [kind, mayBeString] = [kindOf(claim), isString !== false || !!label];
  const isSameString =
    kind === "string" && [decode(claim), claim.slice(1, -1)].some((claim) => fits(claim, text));
  if (isValue && mayBeString && kind) return isSameString;
  const printed = plain(dedent(text), false);
  const forms = [
    printed,
    printed.replace(/\(\d*\)(?=[{[])/g, ""),
    printed.replace(/^\p{Lu}[\p{L}\p{N}]*(?=\{.*:)/su, ""),
  ];
  // In a string, such as JSON or what `toFixed` gives, the spelling is the point.
  const dropsQuotes = isString && text.includes('":') && !/["']:/.test(claim) && !!kind;
  const isLike = (claim: string) => !dropsQuotes && forms.some((text) => fits(claim, text));
  if (isLike(plain(claim, false)) || (mayBeString && isSameString)) return true;
  if (
    kind === "number" &&
    !isString &&
    claim.length <= 15 &&
    `${Number(text)}` === text &&
    text !== "NaN" &&
    Object.is(+claim, +text)
  )
    return true;
  if (kind !== "string" && kind !== "number" && mayBeString && isLike(plain(claim, true))) return true;
  if (label)
    return (
      text.trimStart().startsWith(label.trimStart()) &&
      states(claim, { text: text.trimStart().slice(label.trimStart().length), isString: !!isString })
    );
  const last = isValue || isString === false ? undefined : /^.*[:=] (.*)$/s.exec(text)?.[1];
  return last !== undefined && states(claim, { text: last });
}

/** Whether a text is the pattern, in which `…` and `...` stand for anything. */
function fits(pattern: string, text: string): boolean {
  const [first = "", ...pieces] = pattern.split(/\.\.\.|…/);
  const last = pieces.pop()?.trimStart();
  if (last === undefined) return pattern === text;
  let rest = text.replaceAll("...", "…");
  if (!rest.startsWith(first.trimEnd())) return false;
  rest = rest.slice(first.trimEnd().length);
  for (const piece of pieces.map((piece) => piece.trim())) {
    if (!rest.includes(piece)) return false;
    rest = rest.slice(rest.indexOf(piece) + piece.length);
  }
  return rest.endsWith(last);
}

/** A text without the spacing, the quotes and the prefixes that do not count. */
function plain(text: string, unquotes: boolean): string {
  let depth = 0;
  const write = (token: string, index: number, all: string[]) => {
    const next = all[index + (isSpace(all[index + 1] ?? "") ? 2 : 1)];
    depth += opens(token);
    if (isSpace(token) && depth <= 0 && token.includes("\n")) return token.slice(token.indexOf("\n"));
    if (isSpace(token))
      return next === undefined || isSign(next) || isSign(all[index - 1]) ? "" : depth > 0 ? " " : token;
    if (isQuoted(token)) return (depth > 0 ? next === ":" : unquotes) ? decode(token) : `"${decode(token)}"`;
    return ["Array[", "Object{", ",]", ",}"].includes(token + next) ? "" : token;
  };
  return tokens(text).map(write).join("");
}

function decode(string: string): string {
  return string
    .slice(1, -1)
    .replace(/\\(.)/g, (_, letter: string) => ({ n: "\n", t: "\t", r: "\r" })[letter] ?? letter);
}

/** A text without the indentation that all its lines have, and without spaces at their ends. */
function dedent(text: string): string {
  const lines = text.split("\n").map((line) => line.trimEnd());
  const least = lines.reduce(
    (least, line) => (line ? Math.min(least, line.search(/[^ ]/)) : least),
    Infinity,
  );
  return lines.map((line) => line.slice(least)).join("\n");
}
