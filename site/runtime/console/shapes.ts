/** How each kind of object opens, and what it lists before its properties. */

import { peek } from "./iterators.ts";
import { type Bag, builtIn, contentsOf, describe, hasOwn, isBoxed, type Kind, typedName } from "./kind.ts";
import { enclose, fitsOneLine } from "./layout.ts";
import { errorLabel, functionLabel, type Names, tagNote, title } from "./names.ts";
import { counted } from "./text.ts";
import type { View } from "./view.ts";

/** An object's printed form, apart from its properties. No field is optional, or it could be inherited. */
export interface Shape {
  /** Stands for the whole object when it has no properties: `[Function: f]`. */
  label: string;
  /** Up to and including the opening bracket. */
  open: string;
  /** Whether it has square brackets, and may be set in columns. */
  list: boolean;
  /** Prints the contents, which lie at the given level. Undefined if there are none. */
  items: ((level: number) => string[]) | undefined;
}

const PLAIN = braced("{");

function labelled(label: string): Shape {
  return { label, open: "{", list: false, items: undefined };
}

function braced(open: string, items?: Shape["items"]): Shape {
  return { label: "", open, list: false, items };
}

/** The shape of an object. Leaves in `keys` the properties to print after the items. */
export function shapeOf(view: View, object: Bag, kind: Kind, names: Names, keys: PropertyKey[]): Shape {
  const { maker, tag } = names;
  if (kind === "Object") return objectShape(view, object, names);
  if (kind === "Array" || kind === "TypedArray") return listShape(view, object, kind, names, keys);
  if (kind === "Function") return labelled(functionLabel(view, object, names));
  if (kind === "Error") return labelled(errorLabel(view, object, names, keys));
  if (kind === "Arguments") return braced("[Arguments] {");
  if (kind === "Map" || kind === "Set") return collectionShape(view, object, kind, names);
  if (kind === "Map Iterator" || kind === "Set Iterator") return iteratorShape(view, object, kind);
  if (isBoxed(kind)) {
    if (kind === "String") dropIndices(keys);
    const text = view.show(view, builtIn(kind, "valueOf", object), 0);
    return labelled(
      `[${kind}${maker === kind ? "" : ` (${maker ?? "null prototype"})`}: ${text}]${tagNote(tag, maker)}`,
    );
  }
  const name = title(names, kind);
  if (kind === "Date" || kind === "RegExp") {
    const text = kind === "Date" ? dateText(object) : builtIn<string>(kind, "toString", object);
    if (maker === null) view.host.doubt("a built-in object with no prototype");
    return labelled(name === kind ? text : `${name} ${text}`);
  }
  const open = `${name} {`;
  if (kind === "Promise") return braced(open, (level) => [promiseText(view, object, level)]);
  if (kind === "DataView") {
    keys.unshift("byteLength", "byteOffset", "buffer");
    return braced(open);
  }
  if (kind !== "ArrayBuffer") return braced(open, () => ["<items unknown>"]);
  keys.unshift("byteLength");
  return braced(open, () => [bytesText(view, object)]);
}

/** What a property holds. */
export function showSlot(view: View, property: PropertyDescriptor, level: number): string {
  // A descriptor inherits any `get` or `set` that the program added to `Object.prototype`.
  if (!(property.get || property.set) || hasOwn(property, "value"))
    return view.show(view, property.value, level);
  if (!property.get) return "[Setter]";
  return property.set ? "[Getter/Setter]" : "[Getter]";
}

function objectShape(view: View, object: Bag, names: Names): Shape {
  const { maker, tag } = names;
  if (hasOwn(object, "globalThis") || tag === "console" || tag === "SharedArrayBuffer") {
    view.host.doubt("an object of the engine's own");
  }
  if (maker === "Object" && !tag) return PLAIN;
  if (maker === null && tag === "Module") return braced(`${title(names, tag)} {`, () => []);
  return braced(`${title(names, "Object")} {`);
}

function listShape(view: View, list: Bag, kind: Kind, names: Names, keys: PropertyKey[]): Shape {
  const length = kind === "Array" ? (list.length as number) : builtIn<number>(kind, "length", list);
  if (length !== list.length) view.host.doubt("a typed array with a length of its own");
  const indices = dropIndices(keys);
  const plain = names.maker === "Array" && !names.tag;
  const open = plain
    ? "["
    : `${title(names, kind === "Array" ? kind : (typedName(list) as string), `(${length})`)} [`;
  const items = (level: number) => {
    const entries: string[] = [];
    let index = 0;
    for (let found = 0; index < length && entries.length < view.options.maxArrayLength; ) {
      const property = describe(list, index);
      const next = property ? index + 1 : Number(indices[found] ?? length);
      entries.push(property ? showSlot(view, property, level) : `<${counted(next - index, "empty item")}>`);
      if (property) found++;
      index = next;
    }
    return withRest(entries, length - index);
  };
  return { label: "", open, list: true, items: length ? items : undefined };
}

/** Takes the array indices out of a list of keys, where they come first. */
function dropIndices(keys: PropertyKey[]): PropertyKey[] {
  let end = keys.length;
  while (end && !isIndex(keys[end - 1])) end--;
  return keys.splice(0, end);
}

function isIndex(key: PropertyKey | undefined): boolean {
  return typeof key === "string" && key === String(Number(key) >>> 0) && key !== "4294967295";
}

function withRest(entries: string[], rest: number): string[] {
  if (rest > 0) entries.push(`... ${counted(rest, "more item")}`);
  return entries;
}

/** The first items up to the limit, and a count of the others. */
function some<T>(view: View, items: T[], print: (item: T) => string): string[] {
  const limit = view.options.maxArrayLength;
  return withRest(items.slice(0, limit).map(print), items.length - limit);
}

function collectionShape(view: View, collection: Bag, kind: "Map" | "Set", names: Names): Shape {
  const size = builtIn<number>(kind, "size", collection);
  const items = (level: number) => {
    // The title has the real size, but Node lists as many items as a subclass claims.
    const claimed = "size" in collection ? (collection.size as number) : size;
    const limit = Math.min(claimed, view.options.maxArrayLength);
    const entries: string[] = [];
    for (const item of contentsOf(kind, collection)) {
      if (entries.length >= limit) break;
      if (kind === "Set") entries.push(view.show(view, item, level));
      else
        entries.push(
          `${view.show(view, (item as Bag)[0], level)} => ${view.show(view, (item as Bag)[1], level)}`,
        );
    }
    return withRest(entries, claimed - limit);
  };
  return braced(`${title(names, kind, `(${size})`)} {`, size ? items : undefined);
}

function iteratorShape(view: View, iterator: Bag, kind: string): Shape {
  const left = peek(iterator);
  if (!left) view.host.doubt("the contents of an iterator");
  const items = (level: number) =>
    some(view, left?.items ?? [], (item) => {
      if (!left?.entries) return view.show(view, item, level);
      const { stacks } = view;
      const pair = (item as unknown[]).map((half) => view.show(view, half, level));
      return enclose(view, "[", pair, "]", view.stacks === stacks && fitsOneLine(view, pair, 1, level - 1));
    });
  return braced(`[${left?.entries ? kind.replace("Iterator", "Entries") : kind}] {`, items);
}

function dateText(date: Bag): string {
  return Number.isNaN(builtIn("Date", "getTime", date))
    ? "Invalid Date"
    : builtIn("Date", "toISOString", date);
}

function promiseText(view: View, promise: Bag, level: number): string {
  const state = view.host.promise?.(promise);
  if (!state) view.host.doubt("the state of a promise");
  if (!state || state[0] === "pending") return "<pending>";
  return (state[0] === "rejected" ? "<rejected> " : "") + view.show(view, state[1], level);
}

function bytesText(view: View, buffer: Bag): string {
  if (buffer.detached) return "(detached)";
  const bytes = new Uint8Array(buffer as unknown as ArrayBuffer);
  const shown = Array.from(bytes.subarray(0, view.options.maxArrayLength), (byte) =>
    byte.toString(16).padStart(2, "0"),
  );
  const rest = bytes.length - shown.length;
  return `[Uint8Contents]: <${shown.join(" ")}${rest ? ` ... ${counted(rest, "more byte")}` : ""}>`;
}
