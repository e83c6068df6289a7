import type { Module, Package } from "../generated.ts";

/** Whether a program names this variable or property. */
export type Uses = (name: string) => boolean;

/** A module without features, as the page has them, may use anything. */
export function usesOf(modules: Module[], packages: Package[] = []): Uses {
  let names = "";
  for (const imported of packages) names += imported.names;
  for (const { features } of modules) {
    if (!features) return () => true;
    names += features.names;
  }
  return (name) => names.includes(` ${name} `);
}
