import type { Global } from "./host.ts";

export type Method = (this: unknown, ...args: unknown[]) => unknown;

/** Routes calls of a built-in method through `call`. Its name, length and attributes stay. */
export function intercept(
  owner: object,
  name: string,
  call: (native: Method, self: unknown, args: unknown[]) => unknown,
): void {
  const methods = owner as Record<string, Method | undefined>;
  const native = methods[name];
  if (native) methods[name] = new Proxy(native, { apply: call });
}

/** Puts a proxy in the place of a built-in constructor, also as the `constructor` of its instances. */
export function replaceConstructor(global: Global, name: string, handler: ProxyHandler<Method>): void {
  const globals = global as unknown as Record<string, Method>;
  const native = globals[name] as Method;
  const replacement = new Proxy(native, handler);
  globals[name] = replacement;
  if (native.prototype) native.prototype.constructor = replacement;
}

/** Defines a global that `Object.keys` does not list. */
export function defineHidden(global: Global, name: string, value: unknown): void {
  Object.defineProperty(global, name, { value, writable: true, configurable: true });
}
