/** Prints any value as Node 24's `util.inspect` does, apart from the stacks of errors. */

import type { Host } from "../host.ts";
import { type Bag, describe, isObject, type Kind, keysOf, kindOf } from "./kind.ts";
import { enclose, fitsOneLine, inColumns } from "./layout.ts";
import { makerOf, type Names, tagOf, title } from "./names.ts";
import { shapeOf, showSlot } from "./shapes.ts";
import { indented, keyText, scalar, stringText } from "./text.ts";
import { DEFAULTS, type Options, type View } from "./view.ts";

const ITERABLE = ["Array", "TypedArray", "Map", "Set", "Map Iterator", "Set Iterator"];
const CUSTOM = Symbol.for("nodejs.util.inspect.custom");

/** A value as `console.log` prints it inside an array. */
export function inspect(value: unknown, host: Host, options: Options = DEFAULTS): string {
  return show(newView(host, options), value, 0);
}

/** The state in which printing starts. */
export function newView(host: Host, options: Options): View {
  return { host, options, show, path: [], cycles: [], indent: 0, lastLevel: 0, stacks: 0 };
}

/** A value that lies `level` objects deep. */
export function show(view: View, value: unknown, level: number): string {
  if (typeof value === "string") return stringText(view, value);
  if (typeof value !== "function" && !isObject(value)) return scalar(value);
  const target = (view.host.proxyTarget?.(value) ?? value) as Bag;
  if (target !== value && view.options.showHidden) view.host.doubt("the inside of a proxy");
  const hook = view.options.customInspect && target[CUSTOM];
  if (typeof hook === "function" && (value.constructor as { prototype?: object })?.prototype !== value) {
    if (hook.length > 1) view.host.doubt("the options of a custom inspect method");
    const options = { ...view.options, stylize: String };
    const nested = (inner: unknown) => inspect(inner, view.host);
    const result = hook.call(value, options.depth - level, options, nested);
    if (typeof result === "string") return indented(result, view.indent);
    if (result !== value) return show(view, result, level);
  }
  const text = view.host.printWeb?.(target, view, level);
  if (text) return indented(text, view.indent);
  if (!view.path.includes(target)) return showObject(view, target, level);
  return `[Circular *${view.cycles.indexOf(target) + 1 || view.cycles.push(target)}]`;
}

/** A property as `key: value`. Getters are not called. */
function showProperty(view: View, object: Bag, key: PropertyKey, level: number): string {
  // Only a buffer's sizes are inherited, and Node marks them as hidden.
  const property = describe(object, key) ?? { value: object[key], enumerable: false };
  return `${keyText(key, property.enumerable)}: ${showSlot(view, property, level)}`;
}

function showObject(view: View, object: Bag, level: number): string {
  const { options, host, stacks } = view;
  const names = { maker: makerOf(object, host) ?? ancestry(view, object, level), tag: tagOf(object) };
  const kind = printedKind(object, names.maker);
  const keys = options.showHidden ? Reflect.ownKeys(object) : keysOf(object);
  if (options.showHidden && (names.maker !== kind || names.tag || (kind !== "Object" && kind !== "Array"))) {
    host.doubt("hidden properties");
  }
  const { label, open, items, list } = shapeOf(view, object, kind, names, keys);
  const close = list ? "]" : "}";
  if (!items && !keys.length) return label || open + close;
  if (level > options.depth) {
    view.stacks = stacks;
    if (kind === "RegExp") return label;
    const name = title(names, kind);
    return names.maker === null ? name : `[${name}]`;
  }

  view.path.push(object);
  view.lastLevel = level;
  view.indent += 2;
  const entries = items ? items(level + 1) : [];
  const count = entries.length;
  // In boa, `map` and `concat` would cost a tenth of all the printing.
  for (let index = 0; index < keys.length; index++) {
    entries.push(showProperty(view, object, keys[index] as PropertyKey, level + 1));
  }
  view.indent -= 2;
  view.path.pop();
  if (options.sorted) entries.push(...entries.splice(list ? count : 0).sort());

  const cycle = view.cycles.indexOf(object) + 1;
  const head = cycle ? `<ref *${cycle}>${label && " "}${label}` : label;
  const free = view.stacks === stacks && !head.includes("\n");
  const rows = list && free && entries.length > 6 ? inColumns(view, entries, object) : entries;
  const oneLine =
    free && rows.length === entries.length && fitsOneLine(view, rows, head.length + open.length, level);
  return enclose(view, head ? `${head} ${open}` : open, rows, close, oneLine);
}

/** A built-in prints as a plain object once its prototype is one that does not suit it. */
function printedKind(object: Bag, maker: Names["maker"]): Kind {
  const kind = kindOf(object);
  if (kind === "Object" || kind === "Function" || kind === "Arguments" || maker === null) return kind;
  const suited = ITERABLE.includes(kind) ? Symbol.iterator in object : maker !== "Object";
  return suited ? kind : "Object";
}

/** The name of an object whose prototypes name no constructor: Node shows the first of them instead. */
function ancestry(view: View, object: Bag, level: number): Names["maker"] {
  const prototype = Object.getPrototypeOf(object);
  if (!prototype) return null;
  // Node would also name the function that made the object, which no script can see.
  view.host.doubt("an object with no constructor");
  if (level > view.options.depth) return "Object <Complex prototype>";
  const inner = ancestry(view, prototype, level + 1);
  return `Object <${inner ?? inspect(prototype, view.host, { ...view.options, depth: -1 })}>`;
}
