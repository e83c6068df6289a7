// The runtime follows Node 24.16. This is all that other versions are known to do differently.

import assert from "node:assert/strict";
import { newRealm, printedByNode } from "./runtime.js";

/**
 * Each row has an `example`, which prints `expected` in 24.16. A row applies if this Node prints something else,
 * since changes also reach the minor versions of older lines. `seenIn` names the versions in which we saw that.
 *
 * Where a row applies, `translate` rewrites Node's text and ours to one form. If text cannot do that, `explains`
 * matches the source of the cases that may differ. Every other case must still agree.
 */
export const PRINTING = [
  {
    what: "a symbol key has no brackets",
    seenIn: "20, 22",
    example: "console.log({ [Symbol('id')]: 1 })",
    expected: "{ Symbol(id): 1 }",
    translate: (text) => text.replace(/\[(Symbol\(.*?\))\]:/g, "$1:"),
    explains: /\[Symbol\.for.*sorted:true/s,
  },
  {
    what: "a buffer's sizes are in brackets",
    seenIn: "20, 22.9, 24.4",
    example: "console.log(new ArrayBuffer(0))",
    expected: "ArrayBuffer { [Uint8Contents]: <>, [byteLength]: 0 }",
    translate: (text) => text.replace(/\b(byteLength|byteOffset|buffer):/g, "[$1]:"),
  },
  {
    what: "a tag is left out if the class's name contains it",
    seenIn: "20, 22.9, 24.4, 26",
    example: "console.log(new (class SortedSet extends Set {})())",
    expected: "SortedSet(0) {}",
    translate: (text) => text.replace(/(\w+(Set|Map)(?:\(\d+\))?) \[\2\]/g, "$1"),
  },
  {
    what: "a class is named before a tag that contains its name",
    seenIn: "26",
    example: "console.log(new Intl.Collator())",
    expected: "Collator [Intl.Collator] {}",
    translate: (text) => text.replace(/(\w+) \[(Intl\.\1)\]/g, "$2"),
  },
  {
    what: "a proxy prints as its target",
    seenIn: "26",
    example: "console.log(proxy([1]))",
    expected: "[ 1 ]",
    translate: withoutProxies,
    explains: /proxy\(.*sorted:true/s,
  },
  {
    what: "console.assert prints a first argument that is not a string as a value",
    seenIn: "20",
    example: "console.assert(false, {})",
    expected: "Assertion failed {}",
    translate: (text) => text.replace("Assertion failed: [object Object]", "Assertion failed {}"),
  },
  {
    what: "an error's inherited cause is not listed",
    seenIn: "20, 22.9, 24.4",
    example: "console.log(new (class Failure extends Error { get cause() { return 1; } })('x'))",
    expected: "Failure [Error]: x",
    explains: /get cause/,
  },
  {
    what: "Function.prototype prints as a function",
    seenIn: "20.12, 22.9",
    example: "console.log(Function.prototype)",
    expected: "[Function (anonymous)] Object",
    explains: /Function\.prototype/,
  },
  {
    what: "%s calls Symbol.toPrimitive",
    seenIn: "20.12",
    example: "console.log('%s', { [Symbol.toPrimitive]: () => 'text' })",
    expected: "text",
    explains: /%s.*toPrimitive/,
  },
  {
    what: "console.dir prints a URL as its address",
    seenIn: "20.12, 22.9",
    example: "console.dir(new URL('http://a/'))",
    expected: "http://a/",
    explains: /dir\(.*new URL\(/,
  },
  {
    what: "headers print as names and values",
    seenIn: "20.12",
    example: "console.log(new Headers({ a: '1' }))",
    expected: "Headers { a: '1' }",
    explains: /new Headers/,
  },
  {
    what: "a TextEncoder past the depth limit is in brackets",
    seenIn: "26",
    example: "console.log([[[new TextEncoder()]]])",
    expected: "[ [ [ [TextEncoder] ] ] ]",
    translate: (text) => text.replaceAll("TextEncoder {}", "[TextEncoder]"),
  },
];

/** The same for the verdicts of `assert`. */
export const EQUALITY = [
  {
    what: "two invalid dates are equal",
    seenIn: "20, 22, 24.4",
    example: "console.log(equal(new Date(NaN), new Date(NaN)))",
    expected: "true",
    explains: /Date\(NaN\).*Date\(NaN\)/s,
  },
  {
    what: "a promise equals only itself",
    seenIn: "20, 22, 24.4",
    example: "console.log(equal(pending(() => {}), pending(() => {})))",
    expected: "false",
    explains: /(settled|pending|Promise\.resolve)\(.*\1\(/s,
  },
  {
    what: "a weak collection equals only itself",
    seenIn: "20, 22.9",
    example: "console.log(equal(new WeakSet(), new WeakSet()))",
    expected: "false",
    explains: /(WeakSet|WeakMap).*\1/s,
  },
  {
    what: "equal cycles close at the same step",
    seenIn: "20, 22",
    example: "console.log(equal(((a) => a.a = a)({}), ((a) => a.a = { a })({})))",
    expected: "false",
    explains: /a\.a = .*a\.a = /,
  },
  {
    what: "equality goes by the constructor, not the prototype",
    seenIn: "20, 22.9",
    example: "console.log(equal(Object.create({}), {}))",
    expected: "true",
    explains: /Object\.create\(\{\}\)|\(function\* \(\) \{\}\)\(\)/,
  },
  {
    what: "equal errors have the same cause, or both have none",
    seenIn: "20, 22.9",
    example: "console.log(equal(new Error('a', { cause: undefined }), new Error('a')))",
    expected: "false",
    explains: /cause: (1|undefined) \}\)/,
  },
  {
    what: "equality looks into the causes of errors",
    seenIn: "20.12",
    example: "console.log(equal(new AggregateError([1]), new AggregateError([2])))",
    expected: "false",
    explains: /(cause:|AggregateError).*\1/s,
  },
];

/** A row's example as a function of a console. Its `equal` gives the verdict of this `assert`. */
export function exampleOf({ example }, { run }, { deepEqual }) {
  const equal = (a, b) => {
    try {
      deepEqual(a, b);
      return true;
    } catch {
      return false;
    }
  };
  return (console) => run(`(console, equal) => { ${example} }`)(console, equal);
}

const realm = newRealm();
Object.assign(realm.global, { Headers, TextEncoder, URL });

/** The rows that apply to the Node that is running. */
export const APPLYING = [...PRINTING, ...EQUALITY].filter(
  (row) => printedByNode(exampleOf(row, realm, assert)) !== `${row.expected}\n`,
);

/** Whether this Node is known to treat a case differently, in a way that no translation undoes. */
export function isExplained(source, rows = PRINTING) {
  return rows.some((row) => APPLYING.includes(row) && row.explains?.test(source));
}

/** Whether two texts are the same but for this Node's known differences. */
export function sameText(ours, nodes) {
  if (ours === nodes) return true;
  const translated = (text) => APPLYING.reduce((text, { translate }) => translate?.(text) ?? text, text);
  const [left, right] = [translated(ours), translated(nodes)];
  // A word of another length moves line breaks and columns, so only then is the layout not compared.
  return (left !== ours || right !== nodes) && withoutLayout(left) === withoutLayout(right);
}

function withoutLayout(text) {
  return text.replace(/\s+/g, " ").replace(/─+/g, "─");
}

/** Turns each `Proxy(…)` into what it holds. */
function withoutProxies(text) {
  const open = [];
  return text.replace(/(?:Proxy)?\(|\)/g, (bracket) => {
    if (bracket !== ")") open.push(bracket);
    return (bracket === ")" ? open.pop() : bracket) === "Proxy(" ? "" : bracket;
  });
}
