/** Primitives and keys as text, and how wide text is on a terminal. */

import type { Host } from "../host.ts";
import type { View } from "./view.ts";

// Each of these fails on everyday text: that is one quick native call, and leaves `RegExp.$1` alone.
const NOT_PLAIN = /[^ -&(-[\]-~]/;
const NOT_ASCII = /[^ -~]/;
const NOT_A_NAME = /^\d|\W|^$/;

const ESCAPED = /[\p{Cc}\p{Cs}\\']/gu;
const NO_WIDTH = /[\p{Cc}\p{Cf}\p{Me}\p{Mn}]/u;
const WIDE =
  /[\p{Emoji_Presentation}\u3000-\u303e\u3041-\u3096\u3099-\u30ff\u4e00-\u9fff\uac00-\ud7a3\uff01-\uff60\u{1f202}\u{1f237}]/u;
/** Alphabets, punctuation and symbols: one column each, unless they are among the above. */
const NARROW = /[ -\u052f\u05d0-\u06ff\u1e00-\u2328\u232b-\u262f\u2638-\u2689\u2690-\u2bff\p{Emoji}]/u;

/** `1 more item`, `2 more items`. */
export function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

/** Text with every line after the first indented. */
export function indented(text: string, spaces: number): string {
  return spaces ? text.replaceAll("\n", `\n${" ".repeat(spaces)}`) : text;
}

/** A primitive other than a string. */
export function scalar(value: unknown): string {
  if (typeof value === "bigint") return `${value}n`;
  return value === 0 && Object.is(value, -0) ? "-0" : String(value);
}

/** A string inside another value: quoted, cut at the limit, and one line to a row if it is long. */
export function stringText(view: View, text: string): string {
  const { maxStringLength, breakLength } = view.options;
  if (text.length > maxStringLength) {
    const rest = counted(text.length - maxStringLength, "more character");
    return `${stringText(view, text.slice(0, maxStringLength))}... ${rest}`;
  }
  if (text.length <= 16 || text.length <= breakLength - view.indent - 4) return quoted(text);
  const rows = text.split(/(?<=\n)/).map(quoted);
  return indented(rows.join(" +\n"), view.indent + 2);
}

/** A property's key. Brackets mark one that is not enumerable. */
export function keyText(key: PropertyKey, enumerable?: boolean): string {
  if (key === "__proto__") return "['__proto__']";
  if (!enumerable) return `[${escaped(String(key), "'")}]`;
  if (typeof key !== "string") return escaped(String(key), "'");
  return NOT_A_NAME.test(key) ? quoted(key) : key;
}

/** A string in the first kind of quotes that needs no escape. */
function quoted(text: string): string {
  if (!NOT_PLAIN.test(text)) return `'${text}'`;
  let quote = "'";
  if (text.includes("'")) {
    if (!text.includes('"')) quote = '"';
    else if (!text.includes("`") && !text.includes("${")) quote = "`";
  }
  return quote + escaped(text, quote) + quote;
}

function escaped(text: string, quote: string): string {
  return text.replace(ESCAPED, (character) => {
    if (character === "'") return quote === "'" ? "\\'" : character;
    const code = character.charCodeAt(0);
    if (code > 0xff) return `\\u${code.toString(16)}`;
    const letter = "btnfr\\"["\b\t\n\f\r\\".indexOf(character)];
    return `\\${letter ?? `x${code.toString(16).toUpperCase().padStart(2, "0")}`}`;
  });
}

/** The columns that text takes up. */
export function widthOf(text: string, host: Host): number {
  if (!NOT_ASCII.test(text)) return text.length;
  let width = 0;
  for (const character of text.normalize()) {
    if (character === "\x1b") host.doubt("the width of a terminal escape");
    if (WIDE.test(character)) width += 2;
    else if (character === "\xad" || !NO_WIDTH.test(character)) {
      if (!NARROW.test(character)) host.doubt("the width of a rare character");
      width++;
    }
  }
  return width;
}
