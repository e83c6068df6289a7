import type { Artifact } from "../../generated.ts";
import { link } from "../../runtime/link.ts";
import { urlOfCode } from "../sandbox/blobs.ts";

/** Runs the author's own module in the page itself, and gives its exports. */
export function importArtifact({ modules, entry }: Artifact) {
  const urls = new Map<string, string>();
  for (const module of [...modules, entry]) {
    const code = link(module, ({ path, is_dynamic }) =>
      is_dynamic ? `import("${urls.get(path)}")` : `"${urls.get(path)}"`,
    );
    urls.set(module.path, urlOfCode(code));
  }
  return import(urls.get(entry.path) as string);
}
