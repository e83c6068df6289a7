/**
 * In the page the runtime shares its realm with the program, which may replace `Array.prototype.push` or any other
 * built-in. The shield lets the runtime use the originals all the same.
 */

import type { Global, Shield } from "./host.ts";

/** A property of a built-in at one moment. It has no descriptor if it was deleted. */
interface Property {
  owner: object;
  key: PropertyKey;
  descriptor: PropertyDescriptor | undefined;
}

/** The globals whose methods the runtime uses. Each one makes every call of the shield a little slower. */
const GLOBALS =
  `Array ArrayBuffer BigInt Boolean Date Error Function JSON Map Math Number Object Promise Reflect
  RegExp Set String Symbol Uint8Array WeakMap WeakSet`.split(/\s+/);
/** These say how the program wants its values named and serialised, which Node obeys too. */
const LEFT_ALONE: PropertyKey[] = ["constructor", "toJSON"];

const { defineProperty, deleteProperty, getOwnPropertyDescriptor: describe } = Reflect;
const { getPrototypeOf, setPrototypeOf } = Object;

/** Remembers the built-ins as they are now, so call it after the runtime's own patches and before the program. */
export function createShield(global: Global): Shield {
  const originals = methodsOf(global);
  let active = false;
  // This runs while the program's versions are in place, so it uses no method and no iterator.
  return (work) => {
    if (active) return work();
    const replaced: Property[] = [];
    for (let index = 0; index < originals.length; index++) {
      const original = originals[index] as Property;
      const { owner, key } = original;
      const descriptor = describe(owner, key);
      if (implementation(descriptor) === implementation(original.descriptor)) continue;
      replaced[replaced.length] = { owner, key, descriptor };
      put(original);
    }
    active = true;
    try {
      return work();
    } finally {
      active = false;
      for (let index = 0; index < replaced.length; index++) put(replaced[index] as Property);
    }
  };
}

/** Every method and getter that the runtime may call, and the globals that lead to them. */
function methodsOf(global: Global): Property[] {
  const named = GLOBALS.map((name) => Reflect.get(global, name));
  const iterators = [global.Array.of(), new global.Map(), new global.Set(), new global.String()].map(
    (iterable) => getPrototypeOf(iterable[Symbol.iterator]()),
  );
  const owners: object[] = [
    ...named,
    ...named.flatMap(({ prototype }) => (prototype ? [prototype] : [])),
    ...iterators,
    getPrototypeOf(iterators[0]),
    getPrototypeOf(global.Uint8Array.prototype),
  ];
  const properties = (owner: object, keys: PropertyKey[]) =>
    keys.map((key) => ({ owner, key, descriptor: describe(owner, key) }));
  return owners
    .flatMap((owner) => properties(owner, Reflect.ownKeys(owner)))
    .filter(
      ({ key, descriptor }) => typeof implementation(descriptor) === "function" && !LEFT_ALONE.includes(key),
    )
    .concat(properties(global, GLOBALS));
}

function implementation(descriptor: PropertyDescriptor | undefined): unknown {
  return descriptor?.value ?? descriptor?.get;
}

function put({ owner, key, descriptor }: Property): void {
  // A descriptor must not inherit a `get` or a `value` that the program added to `Object.prototype`.
  if (descriptor) defineProperty(owner, key, setPrototypeOf(descriptor, null));
  else deleteProperty(owner, key);
}
