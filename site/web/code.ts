import type { Job } from "../generated.ts";

/** All the text of a web program, with its actions and probes, to be searched for a word. */
export function codeOf({ artifact: { modules, entry, page }, probes }: Job): string {
  const scripts = [...modules, entry, page?.actions, ...probes.map(({ module }) => module)];
  return [page?.html, page?.css, ...scripts.map((module) => module?.code)].join("\n");
}
