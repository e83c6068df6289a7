/** Tells built-in objects apart by their internal slots, which works for a value of any realm. */

/** What an object is made of, whatever its prototype or tag claims. */
export type Kind =
  | (typeof BRANDED)[number]
  | "Object"
  | "Array"
  | "Function"
  | "Arguments"
  | "Error"
  | "TypedArray"
  | "DataView"
  | "Promise"
  | "Map Iterator"
  | "Set Iterator";

/** An object, seen as a bag of properties. */
export type Bag = Record<PropertyKey, unknown>;

/** The kinds that have a member which throws for every other kind. */
const BRANDED = [
  "Map",
  "Set",
  "WeakMap",
  "WeakSet",
  "ArrayBuffer",
  "Date",
  "RegExp",
  "Number",
  "String",
  "Boolean",
  "Symbol",
  "BigInt",
] as const;
const WITNESSES = ["has", "has", "has", "has", "byteLength", "getTime", "source"];

export const { getOwnPropertyDescriptor: describe, getPrototypeOf: prototypeOf, hasOwn } = Object;
const { toString: classText, propertyIsEnumerable: lists } = Object.prototype;
const typedArrays = prototypeOf(Uint8Array.prototype);

/** Whether a value is an object other than a function. */
export function isObject(value: unknown): value is Bag {
  return typeof value === "object" && value !== null;
}

/** Whether an object has this key as its own, and lists it. */
export function isListed(value: object, key: PropertyKey): boolean {
  return lists.call(value, key);
}

/** An object's own enumerable keys, symbols last. */
export function keysOf(value: object): PropertyKey[] {
  const keys: PropertyKey[] = Object.keys(value);
  const symbols = Object.getOwnPropertySymbols(value);
  return symbols.length ? keys.concat(symbols.filter((symbol) => isListed(value, symbol))) : keys;
}

/** Calls a built-in method or getter on a value, past whatever the value overrides. */
export function builtIn<T>(kind: Kind, name: PropertyKey, value: object, argument?: unknown): T {
  const prototype = kind === "TypedArray" ? typedArrays : (globalThis[kind as "Map"].prototype as object);
  const member = describe(prototype, name) as PropertyDescriptor;
  return (hasOwn(member, "value") ? member.value : member.get).call(value, argument);
}

/** A Map's pairs or a Set's values. Node asks the collection's own iterator, so a subclass has its say. */
export function contentsOf(kind: "Map" | "Set", collection: object): Iterable<unknown> {
  if (Symbol.iterator in collection) return collection as Iterable<unknown>;
  return builtIn(kind, Symbol.iterator, collection);
}

/** The name of a typed array's own kind, such as `Uint8Array`. */
export function typedName(value: object): string | undefined {
  return builtIn("TypedArray", Symbol.toStringTag, value);
}

/** Whether this kind wraps one primitive. */
export function isBoxed(kind: Kind): boolean {
  return BRANDED.indexOf(kind as "Number") >= WITNESSES.length;
}

/** The kind of an object. Only one with a tag or no prototype needs the checks that throw. */
export function kindOf(value: object): Kind {
  if (Array.isArray(value)) return "Array";
  if (typeof value === "function") return "Function";
  const tag = (value as Bag)[Symbol.toStringTag];
  const prototype = prototypeOf(value);
  if (typeof tag !== "string") {
    const kind = classText.call(value).slice(8, -1) as Kind;
    if (kind !== "Object") return kind;
    if (prototype) return descendsFromError(prototype) ? "Error" : kind;
  }
  if (ArrayBuffer.isView(value)) return typedName(value) ? "TypedArray" : "DataView";
  if (hasBrand(value, tag as Kind)) return tag as Kind;
  // These have no member that could be tried without a side effect.
  if (tag === "Promise" || tag === "Map Iterator" || tag === "Set Iterator") {
    if (!hasOwn(value, Symbol.toStringTag) && (tag === "Promise" ? "then" : "next") in value) return tag;
  }
  if (prototype && descendsFromError(prototype)) return "Error";
  return BRANDED.find((kind) => hasBrand(value, kind)) ?? "Object";
}

/** Whether an error was made by an error constructor, and so has a stack in Node. */
export function isRealError(value: object): boolean {
  return classText.call(value) !== "[object Object]";
}

function hasBrand(value: object, kind: Kind): boolean {
  const index = BRANDED.indexOf(kind as "Map");
  if (index < 0) return false;
  try {
    builtIn(kind, WITNESSES[index] ?? "valueOf", value);
    return true;
  } catch {
    return false;
  }
}

/** `instanceof Error` for any realm: `Error.prototype` is the link just before the end of the chain. */
function descendsFromError(prototype: object): boolean {
  const parent = prototypeOf(prototype);
  if (!parent) return false;
  if (prototypeOf(parent)) return descendsFromError(parent);
  return describe(prototype, "constructor")?.value?.name === "Error" && hasOwn(prototype, "message");
}
