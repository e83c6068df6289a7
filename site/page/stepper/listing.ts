// A file's code, line by line and in colour.

import { type Token, tokenizer, tokTypes } from "acorn";
import { make } from "../dom.ts";

/** Keywords that the tokenizer takes for names. */
const CONTEXTUAL = /^(let|async|await|yield|of|static|interface|enum)$/;

export function listing(code: string): HTMLElement[] {
  const rows = [make("span", { className: "l" })];
  let copied = 0;
  const add = (end: number, className: string) => {
    for (const [index, text] of code.slice(copied, end).split("\n").entries()) {
      if (index > 0) rows.push(make("span", { className: "l" }));
      if (text) rows.at(-1)?.append(className ? make("span", { className }, text) : text);
    }
    copied = end;
  };
  const paint = (start: number, end: number, className: string) => {
    add(start, "");
    add(end, className);
  };
  try {
    const onComment = (_: boolean, __: string, start: number, end: number) => paint(start, end, "c");
    for (const token of tokenizer(code, { ecmaVersion: "latest", onComment })) {
      const colour = colourOf(token, code);
      if (colour) paint(token.start, token.end, colour);
    }
  } catch {
    // TypeScript has a few tokens of its own. The rest stays plain.
  }
  add(code.trimEnd().length, "");
  return rows;
}

/** The classes of `src/render/highlight.rs`. */
function colourOf({ type, start, end }: Token, code: string): string | undefined {
  if (/^(num|true|false|null)$/.test(type.label)) return "n";
  if (/^(string|template|regexp|`)$/.test(type.label)) return "s";
  const isWord = type.keyword || (type === tokTypes.name && CONTEXTUAL.test(code.slice(start, end)));
  if (isWord && code[start - 1] !== ".") return "k";
  return (type === tokTypes.name || isWord) && code[end] === "(" ? "f" : undefined;
}
