import type { Global } from "./host.ts";
import { type Method, replaceConstructor } from "./patch.ts";
import type { Uses } from "./uses.ts";

/** The errors that engines raise themselves, each in its own words. */
const ENGINE_ERRORS = [
  "TypeError",
  "RangeError",
  "SyntaxError",
  "ReferenceError",
  "URIError",
  "AggregateError",
  "InternalError",
];

export function isError(value: unknown): value is Error {
  return Object.prototype.toString.call(value) === "[object Error]";
}

/** Node's name for an error that the engine raised. Firefox has a name of its own for a stack overflow. */
export function shortName({ name }: Error): string {
  return name === "InternalError" ? "RangeError" : name;
}

/** Gives a test of whether the engine, rather than the program, worded an error's message. */
export function watchAuthorship(global: Global, uses: Uses): (error: Error) => boolean {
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
  for (const name of ENGINE_ERRORS) {
    if (!uses(name) || !globals[name]) continue;
    replaceConstructor(global, name, {
      construct: (native, args, newTarget) => author(() => Reflect.construct(native, args, newTarget)),
      apply: (native, _, args) => author(() => Reflect.construct(native, args)),
    });
  }
  return (error) => !authoring && !authored.has(error) && prototypes.includes(Object.getPrototypeOf(error));
}
