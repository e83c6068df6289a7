// The entry point for boa: see `src/run/worker/boa.rs`.

import type { Job } from "../generated.ts";
import type { Global } from "../runtime/host.ts";
import { BRIDGE } from "../runtime/link.ts";
import { type Engine, startInRealm, toJson } from "./engine.ts";

export { startInRealm as start };

/** Prepares `global` for a batch, whose scripts boa then evaluates one after another. */
export function startEmpty(global: Global, engine: Engine, output_mb: number) {
  const features = { names: ` alert ${BRIDGE} `, doubts: [], rewrites: { operators: [], catches: [] } };
  const entry = { path: "", code: "", lines: [], is_module: false, imports: [], features };
  const job: Job = {
    artifact: { entry, earlier: [], modules: [], packages: [], data: null },
    probes: [],
    chance: "forbidden",
    throws: false,
    varies: false,
    input: null,
    budget: { seconds: 0, memory_mb: 0, output_mb },
    earlier: [],
    shift: 0,
  };
  const started = startInRealm(global, engine, job);
  const { run, seen, takeOutput } = started;
  return {
    ...started,
    takeTrace: () => toJson(run.ledger?.take(0) ?? null),
    isQuiet: () => !takeOutput() && !run.parts[0]?.failure && seen.doubts.length === 0,
  };
}
