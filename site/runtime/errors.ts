import type { Global } from "./host.ts";
import { type Method, replaceConstructor } from "./patch.ts";

/** The errors that engines raise themselves, each in its own words. */
const ENGINE_ERRORS = [
  "TypeError",
  "RangeError",
  "SyntaxError",
  "ReferenceError",
  "URIError",
  "AggregateError",
];

export function isError(value: unknown): value is Error {
  return Object.prototype.toString.call(value) === "[object Error]";
}

/** Gives a test of whether the engine, rather than the program in `source`, worded an error's message. */
export function watchAuthorship(global: Global, source: string): (error: Error) => boolean {
  const globals = global as unknown as Record<string, Method>;
  const prototypes = ENGINE_ERRORS.map((name) => globals[name]?.prototype);
  const authored = new WeakSet<object>();
  let authoring = false;
  const author = (make: () => Error) => {
    authoring = true;
    try {
      const error = make();
      authored.add(error);
      return error;
    } finally {
      authoring = false;
    }
  };
  for (const name of source.includes("Error") ? ENGINE_ERRORS : []) {
    if (!source.includes(name)) continue;
    replaceConstructor(global, name, {
      construct: (native, args, newTarget) => author(() => Reflect.construct(native, args, newTarget)),
      apply: (native, _, args) => author(() => Reflect.construct(native, args)),
    });
  }
  return (error) => !authoring && !authored.has(error) && prototypes.includes(Object.getPrototypeOf(error));
}
