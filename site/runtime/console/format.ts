/** Turns the arguments of `console.log` into one message. */

import type { Host } from "../host.ts";
import { inspect } from "./inspect.ts";
import { describe, hasOwn, isObject, prototypeOf } from "./kind.ts";
import { scalar } from "./text.ts";
import { DEFAULTS } from "./view.ts";

/** The classes whose own conversion to a string `%s` passes over. */
const BUILT_IN = /^(Object|Array|Function|Date|RegExp|Error|Number|String|Boolean|Symbol|BigInt)$/;

/** The arguments with spaces between, after those that the first takes for its `%` specifiers. */
export function format(args: unknown[], host: Host, print = inspect): string {
  const first = args[0];
  let used = 0;
  let text = "";
  if (typeof first === "string") {
    used = 1;
    text = first;
    if (args.length > 1 && first.includes("%")) {
      text = first.replace(/%[sdifjoOc%]/g, (specifier) => {
        if (specifier === "%%") return "%";
        return used < args.length ? convert(specifier[1] as string, args[used++], host) : specifier;
      });
    }
  }
  for (; used < args.length; used++) {
    const value = args[used];
    if (used) text += " ";
    if (typeof value === "string") text += value;
    else text += typeof value === "number" ? scalar(value) : print(value, host);
  }
  return text;
}

function convert(letter: string, value: unknown, host: Host): string {
  if (letter === "c") return "";
  if (letter === "j") return json(value);
  if (letter === "O") return inspect(value, host);
  if (letter === "o") return inspect(value, host, { ...DEFAULTS, depth: 4, showHidden: true });
  if (letter === "s") {
    const plain = isObject(value) && !convertsItself(host.proxyTarget?.(value) ?? value);
    return plain ? inspect(value, host, { ...DEFAULTS, depth: 0 }) : scalar(value);
  }
  if (typeof value === "symbol") return "NaN";
  if (letter === "f") return scalar(Number.parseFloat(value as string));
  if (typeof value === "bigint") return scalar(value);
  // biome-ignore lint/correctness/useParseIntRadix: `%i` reads "0x10" as 16.
  return scalar(letter === "d" ? Number(value) : Number.parseInt(value as string));
}

/** Whether the program gave an object its own way to become a string. */
function convertsItself(value: object): boolean {
  for (let link = value; link; link = prototypeOf(link)) {
    if (hasOwn(link, "toString") || hasOwn(link, Symbol.toPrimitive)) {
      return link === value || !BUILT_IN.test(describe(link, "constructor")?.value?.name);
    }
  }
  return false;
}

function json(value: unknown): string {
  try {
    return String(JSON.stringify(value));
  } catch (error) {
    // Engines word this error differently.
    if (/circular|cyclic/i.test(String(error))) return "[Circular]";
    throw error;
  }
}
