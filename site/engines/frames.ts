import type { Frame } from "../generated.ts";
import type { Global } from "../runtime/host.ts";

/**
 * Records where each error is made, through the hook that V8 and QuickJS share, and gives a way to look that
 * up. `stack` words the error's own `stack` property.
 */
export function watchFrames(global: Global, stack: (error: Error) => string): (thrown: unknown) => Frame[] {
  const made = new WeakMap<object, Frame[]>();
  global.Error.prepareStackTrace = (error, sites) => {
    made.set(
      error,
      sites.map((site) => ({ path: site.getFileName() ?? "", line: Math.max(site.getLineNumber() ?? 0, 0) })),
    );
    return stack(error);
  };
  return (thrown) => made.get(thrown as object) ?? [];
}
