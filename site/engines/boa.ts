// The entry point for boa: see `src/run/worker/boa.rs`.

import type { Job } from "../generated.ts";
import type { Global } from "../runtime/host.ts";
import { type Engine, startInRealm } from "./engine.ts";

export { startInRealm as start };

/** Prepares `global` for a batch, whose scripts boa then evaluates one after another. */
export function startEmpty(global: Global, engine: Engine, output_mb: number) {
  const features = { names: "", doubts: [], rewrites: { operators: [], catches: [] } };
  const job: Job = {
    artifact: { entry: { path: "", code: "", imports: [], features }, is_module: false, modules: [] },
    probes: [],
    chance: "forbidden",
    throws: false,
    varies: false,
    budget: { seconds: 0, memory_mb: 0, output_mb },
  };
  const started = startInRealm(global, engine, job);
  const { run, seen, takeOutput } = started;
  return { ...started, isQuiet: () => !takeOutput() && !run.parts[0]?.failure && seen.doubts.length === 0 };
}
