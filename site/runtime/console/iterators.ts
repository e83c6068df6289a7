/** Lets the console see what a Map or Set iterator has left, without using it up. */

import type { Global } from "../host.ts";
import { type Bag, builtIn, prototypeOf } from "./kind.ts";

type Method = (this: unknown) => IterableIterator<unknown>;

/** Where an iterator came from, and the iterator that now does its stepping. */
interface Source {
  kind: "Map" | "Set";
  collection: object;
  method: Method;
  cursor: object;
  done: boolean;
}

/** A realm may serve several programs. */
const watched = new WeakSet<Global>();
const sources = new WeakMap<object, Source>();
// The patches run in the midst of the program, which may have replaced these.
const { apply } = Reflect;
const sourceOf = sources.get.bind(sources);
const setSource = sources.set.bind(sources);

/** Follows the Map and Set iterators that a program makes from now on. It slows them a little. */
export function watchIterators(global: Global): void {
  if (watched.has(global)) return;
  watched.add(global);
  for (const kind of ["Map", "Set"] as const) {
    const steps = prototypeOf(new global[kind as "Set"]().keys());
    // A proxy keeps a method's name, length and realm.
    steps.next = new Proxy(steps.next, { apply: step });
    const open = (method: Method, collection: object) => {
      const cursor = apply(method, collection, []);
      setSource(cursor, { kind, collection, method, cursor, done: false });
      return cursor;
    };
    const methods = global[kind].prototype as unknown as Record<PropertyKey, Method>;
    for (const name of ["keys", "values", "entries"]) {
      methods[name] = new Proxy(methods[name] as Method, { apply: open });
    }
    if (kind === "Set") methods.keys = methods.values as Method;
    methods[Symbol.iterator] = methods[kind === "Set" ? "values" : "entries"] as Method;
  }
}

function step(next: () => IteratorResult<unknown>, iterator: object): IteratorResult<unknown> {
  const source = sourceOf(iterator);
  const result = apply(next, source?.cursor ?? iterator, []);
  if (source && result.done) source.done = true;
  return result;
}

/** The items that a watched iterator has left, and whether they are entries. */
export function peek(iterator: Bag): { items: unknown[]; entries: boolean } | undefined {
  const source = sources.get(iterator);
  if (!source) return undefined;
  const { kind, collection, method, done } = source;
  const items = Array.from(iterator as unknown as Iterable<unknown>);
  if (!done) {
    // What was left is always the collection's tail, so a new iterator can take over from there.
    const cursor = method.call(collection);
    for (let used = builtIn<number>(kind, "size", collection) - items.length; used > 0; used--) cursor.next();
    source.cursor = cursor;
    source.done = false;
  }
  return { items, entries: method.name === "entries" };
}
