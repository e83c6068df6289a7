import type { Global } from "./host.ts";
import { intercept, replaceConstructor } from "./patch.ts";

// The patches run in the midst of the program, which may have replaced these.
const { apply, construct } = Reflect;

/** Remembers the target of each proxy that the program makes, which is what Node's console prints. */
export function watchProxies(global: Global): (value: object) => object | undefined {
  const targets = new WeakMap<object, object>();
  const remember = targets.set.bind(targets);
  intercept(global.Proxy, "revocable", (native, self, args) => {
    const made = apply(native, self, args) as { proxy: object };
    remember(made.proxy, args[0] as object);
    return made;
  });
  replaceConstructor(global, "Proxy", {
    construct(native, args) {
      const proxy: object = construct(native, args);
      remember(proxy, args[0]);
      return proxy;
    },
  });
  return (value) => targets.get(value);
}
