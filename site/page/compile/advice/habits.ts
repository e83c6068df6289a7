// Syntax errors that come from another language, or from plain writing, and have one known correction.

import type { Advice } from "./words.ts";

const instead = (right: string) => ({ phrase: "instead", values: { right } });

/** Each pattern covers the place on its line where the parser gives up. Its group is what the learner wrote. */
const HABITS: [RegExp, Advice][] = [
  [/\b(elseif|elif|elsif)\b.*/g, instead("else if")],
  [/\b(else)\s*\(.*\)\s*(?=\{)/g, instead("else if")],
  [/\s(and)\s/g, instead("&&")],
  [/\s(or)\s/g, instead("||")],
  [/\b(not)\s+/g, instead("!")],
  [/(->)/g, instead("=>")],
  [/(=<)[^)]*/g, instead("<=")],
  [/(#)\s/g, instead("//")],
  [/(?:^|\bfor\s*\()\s*(int|float|double|[Ss]tring|bool|boolean|char)\s+/g, instead("let")],
  [/^\s*(def|func|fn)\s+/g, instead("function")],
  [/\bfor\s*\((?!.*(?:;|\bof\b|\bin\b)).*(,).*\)/g, instead(";")],
  [/(?<=^\s*[\w$]+\s*:[^;]*[\w"'\])])(;)/g, instead(",")],
  [/(\w+'(?:s|t|m|d|re|ve|ll))\b/g, { phrase: "syntax_apostrophe" }],
  [/\b(?:let|const|var|function)\s+(\d[\w$]*|[\w$]+[ -][\w$]+)(?=\s*[=(;])/g, { phrase: "syntax_name" }],
];

export function habitAt(code: string, position: number): Advice | undefined {
  const column = position - (code.slice(0, position).lastIndexOf("\n") + 1);
  const [line = ""] = code.slice(position - column).split("\n", 1);
  for (const [pattern, { phrase, values }] of HABITS)
    for (const { index, 0: whole, 1: name = "" } of line.matchAll(pattern))
      if (index <= column && column <= index + whole.length) return { phrase, values: { ...values, name } };
  return undefined;
}
