// Reads the program's values without running any of its code: no getter, no trap of a proxy and no `toString`.
// Call it behind the shield.

import { builtIn, describe, hasOwn, prototypeOf, typedName } from "../../runtime/console/kind.ts";
import { isTimerHandle } from "../../runtime/timer-globals.ts";
import type { Box, Value } from "./recording.ts";

/** How much of the program's memory one step shows. */
const MAX_BOXES = 60;
const MAX_ENTRIES = 50;
const MAX_TEXT = 120;

const FLAGS = {
  hasIndices: "d",
  global: "g",
  ignoreCase: "i",
  multiline: "m",
  dotAll: "s",
  unicode: "u",
  unicodeSets: "v",
  sticky: "y",
};

/** A `#field` of a class: its name, whether an object has it, and its value there. */
export type Secret = [name: string, has: (object: object) => boolean, read: (object: object) => unknown];

const SPECIAL = new Map<
  object,
  "Map" | "Set" | "Date" | "RegExp" | "Number" | "String" | "Boolean" | "Error"
>([
  [Map.prototype, "Map"],
  [Set.prototype, "Set"],
  [Date.prototype, "Date"],
  [RegExp.prototype, "RegExp"],
  [Number.prototype, "Number"],
  [String.prototype, "String"],
  [Boolean.prototype, "Boolean"],
  [Error.prototype, "Error"],
]);

const realm = globalThis;

export class Memory {
  readonly #ids = new WeakMap<object, number>();
  readonly #secrets = new WeakMap<object, Secret[]>();
  /** Each box as it was last stored, and its index in the recording. */
  readonly #latest = new Map<number, [Box, number]>();
  /** The objects that this step has come upon. */
  #reached = new Set<object>();
  #count = 0;

  /** `store` adds a box to the recording, and gives its index. */
  constructor(
    readonly targetOf: (value: object) => object | undefined,
    readonly store: (box: Box) => number,
  ) {}

  reveal(owner: { prototype: object }, secrets: Secret[]): void {
    this.#secrets.set(owner, secrets).set(owner.prototype, secrets);
  }

  value(value: unknown): Value {
    if (typeof value === "string")
      return JSON.stringify(value.slice(0, MAX_TEXT)) + (value.length > MAX_TEXT ? "…" : "");
    if (typeof value === "bigint") return `${value}n`;
    if (value === realm) return "globalThis";
    if (Object(value) !== value) return Object.is(value, -0) ? "-0" : String(value);
    const object = value as object;
    if (typeof value === "function" && !this.#hasFields(object)) return `ƒ ${this.#nameOf(object)}`.trim();
    if (!this.#ids.has(object)) this.#ids.set(object, ++this.#count);
    this.#reached.add(object);
    return this.#ids.get(object) as number;
  }

  /** The boxes that the values since the last call lead to, nearest first. Only those that changed are stored. */
  boxes(): number[] {
    const indices: number[] = [];
    for (const object of this.#reached) {
      if (indices.length === MAX_BOXES) break;
      const box = this.#read(object);
      let latest = this.#latest.get(box.id);
      if (!latest || !isSame(latest[0], box)) latest = [box, this.store(box)];
      this.#latest.set(box.id, latest);
      indices.push(latest[1]);
    }
    this.#reached = new Set();
    return indices;
  }

  /** A function is written in place, unless it holds data too. */
  #hasFields(callable: object): boolean {
    if (this.targetOf(callable)) return false;
    return (
      Object.keys(callable).length > 0 || !!this.#secrets.get(callable)?.some(([, has]) => has(callable))
    );
  }

  #nameOf(callable: object): string {
    const target = this.targetOf(callable);
    const name = target ? this.#nameOf(target) : describe(callable, "name")?.value;
    return typeof name === "string" ? name : "";
  }

  /** An object's prototypes, as far as the first that is a proxy. */
  #ancestors(object: object): object[] {
    const parent = prototypeOf(object);
    return parent && !this.targetOf(parent) ? [parent, ...this.#ancestors(parent)] : [];
  }

  #titleOf(object: object, ancestors: object[]): string {
    if (typeof object === "function") return `ƒ ${this.#nameOf(object)}`;
    // The runtime's own classes lose their names when it is minified.
    if (isTimerHandle(object)) return "Timeout";
    if (describe(object, "code")?.value === "ERR_ASSERTION") return "AssertionError";
    for (const ancestor of ancestors) {
      const maker = describe(ancestor, "constructor")?.value;
      const name =
        typeof maker === "function" ? this.#nameOf(maker) : describe(ancestor, Symbol.toStringTag)?.value;
      if (name && typeof name === "string") return name;
    }
    return "Object";
  }

  #read(object: object): Box {
    const box: Box = {
      id: this.#ids.get(object) as number,
      title: "Proxy",
      shape: "fields",
      entries: [],
      more: 0,
    };
    const target = this.targetOf(object);
    if (target) return { ...box, entries: [["target", this.value(target)]] };
    const ancestors = this.#ancestors(object);
    box.title = this.#titleOf(object, ancestors);
    try {
      this.#fill(box, object, ancestors);
    } catch {
      // It only inherits from a built-in, or it is a module whose exports have no values yet.
    }
    return box;
  }

  #fill(box: Box, object: object, ancestors: object[]): void {
    const { entries } = box;
    const add = (key: Value, read: () => Value) =>
      entries.length < MAX_ENTRIES ? entries.push([key, read()]) : box.more++;
    const property = (key: PropertyKey): Value => {
      const found = describe(object, key);
      if (!found) return "";
      return hasOwn(found, "value") ? this.value(found.value) : found.get ? "(get)" : "(set)";
    };
    const isTyped = ArrayBuffer.isView(object) && !!typedName(object);
    const isList = isTyped || Array.isArray(object);
    if (isList) {
      const length = isTyped ? builtIn<number>("TypedArray", "length", object) : (object as unknown[]).length;
      box.shape = "list";
      for (let index = 0; index < length && index < MAX_ENTRIES; index++)
        entries.push([`${index}`, property(index)]);
      box.more = length - entries.length;
      if (box.more > 0) return;
    }
    for (const key of Reflect.ownKeys(object)) {
      const isIndex = isList && typeof key === "string" && /^\d+$/.test(key);
      if (!isIndex && describe(object, key)?.enumerable) add(String(key), () => property(key));
    }
    for (const owner of [object, ...ancestors])
      for (const [name, has, read] of this.#secrets.get(owner) ?? [])
        if (has(object)) add(name, () => this.value(read(object)));

    const kind = ancestors.map((ancestor) => SPECIAL.get(ancestor)).find(Boolean);
    if (kind === "Map" || kind === "Set") {
      const size = entries.length + builtIn<number>(kind, "size", object);
      if (kind === "Set") box.shape = "set";
      for (const [key, value] of builtIn<Iterable<[unknown, unknown]>>(kind, "entries", object)) {
        if (entries.length === MAX_ENTRIES) break;
        entries.push([kind === "Map" ? this.value(key) : "", this.value(value)]);
      }
      box.more += size - entries.length;
    } else if (kind === "Error") {
      for (const key of ["cause", "message"])
        if (describe(object, key)?.enumerable === false) entries.unshift([key, property(key)]);
    } else if (kind === "Date") {
      const isValid = !Number.isNaN(builtIn(kind, "getTime", object));
      entries.unshift(["", isValid ? builtIn(kind, "toISOString", object) : "Invalid Date"]);
    } else if (kind === "RegExp") {
      const flags = Object.entries(FLAGS).map(([name, flag]) => (builtIn(kind, name, object) ? flag : ""));
      entries.unshift(["", `/${builtIn(kind, "source", object)}/${flags.join("")}`]);
    } else if (kind) entries.unshift(["", this.value(builtIn(kind, "valueOf", object))]);
  }
}

function isSame(a: Box, b: Box): boolean {
  if (a.title !== b.title || a.more !== b.more || a.entries.length !== b.entries.length) return false;
  return a.entries.every(
    (entry, index) => entry[0] === b.entries[index]?.[0] && entry[1] === b.entries[index][1],
  );
}
