// Finds the cause of a syntax error, which is often far above the place where the parser gave up.

import { tokenizer } from "acorn";
import { habitAt } from "./habits.ts";
import { type Advice, nearest } from "./words.ts";

interface Token {
  text: string;
  /** A bracket, a keyword or an operator as it is written, or else a kind such as `name` or `string`. */
  label: string;
  start: number;
}

export type Cause = [position: number, advice: Advice];

const CLOSERS: Record<string, string> = { "(": ")", "[": "]", "{": "}", "${": "}" };
const KEYWORDS = "function const let var return class import export while else async await new throw".split(
  " ",
);
const VALUE_END = /^(name|num|string|true|false|null|this|[)\]}`])$/;
const VALUE_START = /^(name|num|string|true|false|null|this|new|[{`])$/;

/** The parser's messages that say what is wrong. A group is the name in question. */
const MESSAGES: [RegExp, string][] = [
  [/^Unterminated string/, "syntax_string"],
  [/^Unterminated comment/, "syntax_comment"],
  [/^Unexpected character '([“”‘’´])'/, "syntax_quote"],
  [/^Identifier '(.*)' has already been declared/, "syntax_twice"],
  [/^Assigning to rvalue/, "syntax_assignment"],
  [/^Shorthand property assignments/, "syntax_colon"],
  [/^Cannot use keyword 'await'/, "syntax_await"],
];

/** `message` and `position` are the parser's. */
export function causeOf(code: string, message: string, position: number): Cause {
  const [tokens, isWhole] = tokensOf(code);
  const open = openTemplate(tokens, position);
  if (open) return [open.start, { phrase: "syntax_template" }];
  const bracket = isWhole ? strayBracket(code, tokens, position) : undefined;
  const habit = !bracket && habitAt(code, position);
  if (habit) return [position, habit];
  const misplaced = !bracket && misplacedAt(code, tokens, position);
  if (misplaced) return misplaced;
  for (const [pattern, phrase] of MESSAGES) {
    const match = pattern.exec(message);
    if (match) return [position, { phrase, values: { name: match[1] ?? "" } }];
  }
  const index = tokens.findIndex(({ start }) => start >= position);
  const [before, token] = index < 0 ? [tokens.at(-1)] : [tokens[index - 1], tokens[index]];
  if (bracket) return bracket;
  if (!message.startsWith("Unexpected")) return [position, { phrase: "syntax_other", values: { message } }];
  if (!token && isWhole) return [position, { phrase: "syntax_end" }];
  const name = token?.text ?? String.fromCodePoint(code.codePointAt(position) ?? 32);
  const cause = before && token && wrongPair(before, token, tokens[index - 2]);
  return cause || [position, { phrase: "syntax_unexpected", values: { name } }];
}

/** What TypeScript's compiler reports. */
export interface TypescriptError {
  id: number;
  message: string;
  start: number;
  end: number;
}

/** Puts the error as the JavaScript parser would, so that it gets the same advice. */
export function causeInTypescript(code: string, { id, message, start, end }: TypescriptError): Cause {
  if (id === 1110) return [start, { phrase: "syntax_type" }];
  const words: Record<number, string | false> = {
    1002: "Unterminated string",
    1010: "Unterminated comment",
    1127: `Unexpected character '${code[start]}'`,
    1005: message.startsWith("')'") && code.slice(start, end) === "=" && "Assigning to rvalue",
  };
  // These blame a word, where the parser blames what follows it. An open comment is reported at its end.
  const blamesWord = id === 1434 || id === 1435 || (id === 1068 && code.slice(start, end) === "function");
  const position = blamesWord ? end : id === 1010 ? code.indexOf("/*", code.lastIndexOf("*/")) : start;
  return causeOf(code, words[id] || "Unexpected token", position);
}

/** The tokens as far as they can be read, and whether that is to the end. */
function tokensOf(code: string): [Token[], boolean] {
  const tokens: Token[] = [];
  try {
    for (const { type, start, end } of tokenizer(code, { ecmaVersion: "latest" }))
      tokens.push({ text: code.slice(start, end), label: type.label, start });
    return [tokens, true];
  } catch {
    return [tokens, false];
  }
}

/** An open template swallows the code up to the next backtick, so the first that runs over a line is blamed. */
function openTemplate(tokens: Token[], position: number): Token | undefined {
  const ticks = tokens.filter(({ label }) => label === "`");
  if (ticks.length % 2 === 0) return undefined;
  const long = tokens.find(({ label, text }) => label === "template" && /^.*[);]\s*\n/.test(text));
  const tick = long ? ticks.findLast(({ start }) => start < long.start) : ticks.at(-1);
  return tick && tick.start <= position ? tick : undefined;
}

/** A bracket without a partner, unless the error comes before it. Indentation tells which of several it is. */
function strayBracket(code: string, tokens: Token[], position: number): Cause | undefined {
  const lineUpTo = ({ start }: Token) => code.slice(code.lastIndexOf("\n", start) + 1, start);
  const indent = (token: Token) => lineUpTo(token).search(/\S|$/);
  const surplus = (closer: string | undefined) =>
    tokens.reduce((sum, { label }) => sum + Number(CLOSERS[label] === closer) - Number(label === closer), 0);
  const open: Token[] = [];
  /** The pairs so far whose closer begins a line. */
  const pairs: [Token, Token][] = [];
  const blame = (phrase: string, { start, label }: Token): Cause | undefined =>
    start <= position
      ? [start, { phrase, values: { name: label, closer: CLOSERS[label] ?? "" } }]
      : undefined;
  const unclosed = (last: Token) => {
    const outdented = pairs.find(
      ([a, b]) => a.start > last.start && a.label === last.label && indent(b) < indent(a),
    );
    return blame("syntax_unclosed", outdented?.[0] ?? last);
  };
  for (const token of tokens) {
    if (Object.hasOwn(CLOSERS, token.label)) open.push(token);
    if (!/^[)\]}]$/.test(token.label)) continue;
    const last = open.pop();
    if (last && CLOSERS[last.label] === token.label) {
      if (!lineUpTo(token).trim()) pairs.push([last, token]);
    } else if (last && surplus(CLOSERS[last.label]) > 0) return unclosed(last);
    else {
      const [, previous] = pairs.at(-1) ?? [];
      const isEarly = previous?.label === token.label && indent(previous) > indent(token);
      return blame("syntax_unopened", isEarly ? previous : token);
    }
  }
  const last = open.at(-1);
  return last && unclosed(last);
}

/** Code that would be right elsewhere, but not in the brackets that are open at `position`. */
function misplacedAt(code: string, tokens: Token[], position: number): Cause | undefined {
  const index = tokens.findIndex(({ start }) => start >= position);
  if (index < 1) return undefined;
  const open: number[] = [];
  for (const [at, { label }] of tokens.slice(0, index).entries()) {
    if (Object.hasOwn(CLOSERS, label)) open.push(at);
    else if (/^[)\]}]$/.test(label)) open.pop();
  }
  const textAt = (at: number) => tokens[at]?.text ?? "";
  const near = (pattern: RegExp) => tokens.slice(index - 1, index + 1).find(({ text }) => pattern.test(text));
  const wait = near(/^await$/);
  const isInForEach = open.some((at) => textAt(at - 1) === "forEach" && textAt(at + 1) !== "async");
  if (wait && isInForEach) return [wait.start, { phrase: "syntax_await_each" }];
  const inner = open.at(-1) ?? -1;
  const brace = tokens[inner];
  if (brace?.label !== "{") return undefined;
  const keyword = near(/^(let|const|var)$/);
  if (keyword && /\bclass(\s+[\w$.]+){0,3}\s*$/.test(code.slice(0, brace.start)))
    return [keyword.start, { phrase: "syntax_field", values: { name: keyword.text } }];
  const isObject = textAt(inner - 1) === "=>" && /^[:,]$/.test(textAt(inner + 2)) && textAt(index) === ":";
  return isObject ? [brace.start, { phrase: "syntax_arrow_object" }] : undefined;
}

/** Why `token` cannot follow `before`. */
function wrongPair(before: Token, token: Token, earlier: Token | undefined): Cause | undefined {
  const about = (phrase: string, { start, text }: Token, meant?: string): Cause => [
    start,
    { phrase, values: { name: text }, meant },
  ];
  if (before.text === "await") return about("syntax_await", before);
  if (/^(if|while|for|switch)$/.test(before.label)) return about("syntax_parentheses", before);
  if (before.label === "function" && token.label === "name") return about("syntax_method", token);
  if (/^(const|var|function)$/.test(before.label) && /^[a-z]+$/.test(token.text))
    return about("syntax_reserved", token);
  if (earlier?.label === "const" && before.label === "name" && token.label !== "name")
    return about("syntax_const", before);
  if (!VALUE_END.test(before.label) || !VALUE_START.test(token.label)) return undefined;
  const startsStatement = !earlier || !/^[(,[:=.]$/.test(earlier.label);
  const keyword = before.label === "name" && startsStatement ? nearest(before.text, KEYWORDS) : undefined;
  if (keyword) return about("syntax_keyword", before, keyword);
  return [before.start, { phrase: "syntax_missing", values: { before: before.text, name: token.text } }];
}
