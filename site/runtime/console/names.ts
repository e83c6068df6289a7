/** What objects, functions and errors are called. */

import type { Host } from "../host.ts";
import { type Bag, describe, hasOwn, isListed, isRealError, prototypeOf } from "./kind.ts";
import { indented } from "./text.ts";
import type { View } from "./view.ts";

/** An object's class, null if it has no prototype, and its `Symbol.toStringTag` unless that is listed. */
export interface Names {
  maker: string | null;
  tag: string;
}

/** False in boa, which gives a class the source of its constructor, or that of a built-in if it has none. */
const CLASSES_KEEP_SOURCE = String(class {}).startsWith("class");

/** The first line of each error when it was first printed, which is when Node fixes it for good. */
const headlines = new WeakMap<object, string>();

/** The nearest named constructor that the value is an instance of. */
export function makerOf(value: object, host: Host): string | undefined {
  for (let link = value; link; link = prototypeOf(link)) {
    // Node runs such a proxy's traps too, but in an order of its own.
    if (host.proxyTarget?.(link)) host.doubt("a proxy behind another object");
    const maker = describe(link, "constructor")?.value;
    if (typeof maker === "function" && maker.name !== "" && isInstance(value, maker))
      return String(maker.name);
  }
  return undefined;
}

function isInstance(value: object, maker: () => void): boolean {
  try {
    return value instanceof maker;
  } catch {
    return false;
  }
}

/** The value's `Symbol.toStringTag`, unless it will be seen among the properties. */
export function tagOf(value: Bag): string {
  const tag = value[Symbol.toStringTag];
  return typeof tag === "string" && !isListed(value, Symbol.toStringTag) ? tag : "";
}

/** `Stack(2) [Tag]`, or `[Array(2): null prototype]` after the built-in kind. */
export function title({ maker, tag }: Names, kind: string, size = ""): string {
  if (maker === null) return `[${kind}${size}: null prototype]${tagNote(tag, kind)}`;
  return !tag || tag === maker || mentions(maker, tag) ? maker + size : `${maker}${size} [${tag}]`;
}

/** Whether a class has the tag in its name, at the end or before a capital: `SortedSet`, but not `Settings`. */
function mentions(maker: string, tag: string): boolean {
  const start = maker.indexOf(tag);
  const next = maker.charAt(start + tag.length);
  return start >= 0 && (next === "" || next !== next.toLowerCase());
}

/** ` [Tag]`, if the tag says something new. */
export function tagNote(tag: string, known: string | null): string {
  return tag && tag !== known ? ` [${tag}]` : "";
}

/** `[Function: name]`, `[class A extends B]` and their like. */
export function functionLabel(view: View, value: Bag, { maker, tag }: Names): string {
  const name = value.name as string;
  if (typeof name !== "string") view.host.doubt("a name that is not a string");
  if (isClass(value)) {
    const parent = maker === null ? "[null prototype]" : prototypeOf(value).name;
    const own = (hasOwn(value, "name") && name) || "(anonymous)";
    const notes = tagNote(maker ?? "", "Function") + tagNote(tag, maker);
    return `[class ${own}${notes}${parent ? ` extends ${parent}` : ""}]`;
  }
  // A bound function inherits its target's tag, but is an ordinary function.
  const special = tag.endsWith("Function") && !String(name).startsWith("bound ");
  const type = special ? tag : "Function";
  const label = `[${type}${maker === null ? " (null prototype)" : ""}${name === "" ? " (anonymous)" : `: ${name}`}]`;
  return label + (maker === null || maker === type ? "" : ` ${maker}`) + tagNote(tag, maker);
}

function isClass(value: Bag): boolean {
  if (describe(value, "prototype")?.writable !== false) return false;
  const source = Function.prototype.toString.call(value);
  // Node takes a class that extends a call for a plain function.
  if (CLASSES_KEEP_SOURCE) return /^class\b[^({]*\{/.test(source);
  if (source.endsWith("[native code] }")) return !hasOwn(globalThis, value.name as string);
  return !source.startsWith("function");
}

/** An error's name and message. Drops from `keys` what that shows, and adds what Node always lists. */
export function errorLabel(view: View, error: Bag, names: Names, keys: PropertyKey[]): string {
  let line: string = Error.prototype.toString.call(error);
  const first = headlines.get(error) ?? line;
  headlines.set(error, first);
  if (first !== line) view.host.doubt("an error that changed after it was printed");
  line = first;

  for (const key of ["name", "message", "stack"]) {
    const index = keys.indexOf(key);
    if (index < 0) continue;
    if (key === "stack") view.host.doubt("an error with a stack of its own making");
    if (key === "stack" || typeof error[key] !== "string" || line.includes(error[key])) keys.splice(index, 1);
  }
  if (hasOwn(error, "cause") && !keys.includes("cause")) keys.push("cause");
  if (Array.isArray(describe(error, "errors")?.value) && !keys.includes("errors")) keys.push("errors");

  const name = String(error.name ?? "Error");
  if (name !== error.name) view.host.doubt("a name that is not a string");
  const maker = title(names, "Error");
  if (name.endsWith("Error") && line.startsWith(name)) {
    line = (maker.includes(name) ? maker : `${maker} [${name}]`) + line.slice(name.length);
  }
  if (names.maker === null || !isRealError(error)) {
    view.host.doubt("an error that may have no stack");
    if (!("stack" in error)) return indented(`[${line}]`, view.indent);
  }
  view.stacks++;
  return indented(line, view.indent);
}
