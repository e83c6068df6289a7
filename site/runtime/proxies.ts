import type { Global } from "./host.ts";
import { intercept, replaceConstructor } from "./patch.ts";

/** Remembers the target of each proxy that the program makes, which is what Node's console prints. */
export function watchProxies(global: Global): (value: object) => object | undefined {
  const targets = new WeakMap<object, object>();
  intercept(global.Proxy, "revocable", (native, self, args) => {
    const made = native.apply(self, args) as { proxy: object };
    targets.set(made.proxy, args[0] as object);
    return made;
  });
  replaceConstructor(global, "Proxy", {
    construct(native, args) {
      const proxy: object = Reflect.construct(native, args);
      targets.set(proxy, args[0]);
      return proxy;
    },
  });
  return (value) => targets.get(value);
}
