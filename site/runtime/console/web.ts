/** Prints a browser's `URL`, `Headers` and the like as Node 24 prints its own. Only the page needs it. */

import { type Global, type Host, shielded } from "../host.ts";
import { intercept, replaceConstructor } from "../patch.ts";
import { inspect } from "./inspect.ts";
import { type Bag, hasOwn, prototypeOf } from "./kind.ts";

type Print = (value: unknown) => string;

/**
 * For each class, the getters that Node lists, and its text past the depth limit, where `%` is the name of the class.
 * With no such text, it prints there as any other object does.
 */
const CLASSES: [name: string, getters: string, tooDeep: string][] = [
  ["URL", "href origin protocol username password host hostname port pathname search searchParams hash", ""],
  ["AbortController", "signal", ""],
  ["AbortSignal", "aborted", "[%]"],
  ["TextEncoder", "encoding", "[%]"],
  ["TextDecoder", "encoding fatal ignoreBOM", "[%]"],
  ["File", "size type name lastModified", "[%]"],
  ["Blob", "size type", "[%]"],
  ["Event", "type defaultPrevented cancelable timeStamp", "%"],
  ["EventTarget", "", "%"],
];

const { apply, construct } = Reflect;

/** Gives the host its `printWeb`. Call it before the program runs, since it watches headers being made. */
export function installWebPrinter(global: Global, host: Host): void {
  const classes = CLASSES.map(([name, getters, tooDeep]) => ({
    type: Reflect.get(global, name),
    getters: getters.match(/\w+/g) ?? [],
    tooDeep,
  }));
  const { Headers, TextEncoder, URL, URLSearchParams } = global;
  const iterators = prototypeOf(new URLSearchParams().keys());
  const peek = watchIterators(iterators);
  const fieldsOf = watchHeaders(global, host);

  host.printWeb = (value, { host, options }, level) => {
    const depth = options.depth - level;
    const print: Print = (inner) => inspect(inner, host, options);
    // A subclass's prototype passes `instanceof`, but its getters throw.
    if (hasOwn(value, "constructor")) return undefined;
    if (!options.customInspect) return value instanceof URL && depth >= 0 ? value.href : undefined;
    if (value instanceof Headers) return `Headers ${print(fieldsOf(value))}`;
    if (value instanceof URLSearchParams)
      return depth < 0 ? "[Object]" : paramsText(value, options.breakLength, print);
    if (prototypeOf(value) === iterators) {
      const inside = { ...options, depth: depth - 1 };
      return depth < 0 ? "[Object]" : iteratorText(peek(value), (item) => inspect(item, host, inside));
    }
    const known = classes.find(({ type }) => value instanceof type);
    if (!known) return undefined;
    const { name } = value.constructor;
    if (depth < 0) return known.tooDeep.replace("%", name) || undefined;
    const fields = print(Object.fromEntries(known.getters.map((key) => [key, (value as Bag)[key]])));
    return value instanceof TextEncoder ? fields : `${name} ${fields}`;
  };
}

function paramsText(params: URLSearchParams, breakLength: number, print: Print): string {
  const { name } = params.constructor;
  const pairs = Array.from(params, (pair) => pair.map(print).join(" => "));
  const line = pairs.join(", ");
  if (line.length > breakLength) return `${name} {\n  ${pairs.join(",\n  ")} }`;
  return line ? `${name} { ${line} }` : `${name} {}`;
}

function iteratorText(items: unknown[], print: Print): string {
  const gap = print(items).includes("\n") ? "\n  " : " ";
  return `URLSearchParams Iterator {${gap}${items.map(print).join(`,${gap}`)} }`;
}

/** Gives a way to read what an iterator has left. That uses it up, so its `next` then hands out the items read. */
function watchIterators(prototype: object): (iterator: object) => unknown[] {
  const read = new WeakMap<object, () => unknown>();
  const readFrom = read.get.bind(read);
  intercept(prototype, "next", (native, self) => readFrom(self as object)?.() ?? apply(native, self, []));
  return (iterator) => {
    const items = Array.from(iterator as Iterable<unknown>);
    const replay = items.values();
    read.set(iterator, replay.next.bind(replay));
    return items;
  };
}

/** Gives a way to list headers as the program spelled and ordered them. A browser sorts them, in lower case. */
function watchHeaders(global: Global, host: Host): (headers: Headers) => Bag {
  const { Headers } = global;
  const spellings = new WeakMap<object, Map<string, string>>();
  const namesOf = (headers: object) => spellings.get(headers) ?? new Map<string, string>();
  const fieldsOf = (headers: Headers) => {
    const names = namesOf(headers);
    const keys = [...names.keys(), ...headers.keys()];
    return Object.fromEntries(keys.map((key) => [names.get(key) ?? key, headers.get(key)]));
  };
  const note = (headers: object, method: string, name: unknown) => {
    const names = namesOf(headers);
    const key = String(name).toLowerCase();
    if (method === "delete") names.delete(key);
    else if (method === "set" || !names.has(key)) names.set(key, String(name));
    spellings.set(headers, names);
  };
  for (const method of ["append", "set", "delete"]) {
    intercept(Headers.prototype, method, (native, self, args) => {
      apply(native, self, args);
      shielded(host, () => note(self as object, method, args[0]));
    });
  }
  replaceConstructor(global, "Headers", {
    construct(native, args, newTarget) {
      const headers: Headers = construct(native, args, newTarget);
      shielded(host, () => {
        const given = args[0] instanceof Headers ? fieldsOf(args[0]) : (args[0] ?? {});
        for (const [name] of Symbol.iterator in given ? given : Object.entries(given))
          note(headers, "append", name);
      });
      return headers;
    },
  });
  return fieldsOf;
}
