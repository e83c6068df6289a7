import type { Artifact } from "../../generated.ts";
import { BRIDGE, link } from "../../runtime/link.ts";
import { createPackages, type Packages, packagesIn } from "../../runtime/packages.ts";
import { urlOfCode } from "../sandbox/blobs.ts";

/** The blocks of a page share each package. */
let packages: Packages | undefined;

/**
 * Runs a module in this page or worker, and gives its exports. `units` has the code of its packages, and `urls` is
 * filled with the URL that each path is loaded from.
 */
export function importArtifact(
  { modules, entry }: Artifact,
  units: Record<string, string>,
  urls = new Map<string, string>(),
) {
  const all = [...modules, entry];
  for (const path of packagesIn(all)) {
    packages ??= createPackages(globalThis, (id) => units[id], true);
    Reflect.set(globalThis, BRIDGE, { take: packages.take });
    urls.set(path, urlOfCode(packages.facade(path, all)));
  }
  for (const module of all) {
    const code = link(module, ({ path, is_dynamic }) =>
      is_dynamic ? `import("${urls.get(path)}")` : `"${urls.get(path)}"`,
    );
    urls.set(module.path, urlOfCode(code));
  }
  return import(urls.get(entry.path) as string);
}
