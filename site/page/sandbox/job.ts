import type { Job } from "../../generated.ts";
import type { Order } from "./protocol.ts";

export function jobOf({ artifact, version, input, earlier, tests, maxOutput }: Order): Job {
  const module = { path: "tests", code: tests?.code ?? "", lines: [], is_module: false, imports: [] };
  return {
    artifact,
    probes: tests ? [{ kind: "tests", module, input: null }] : [],
    chance: version.seed ?? "free",
    throws: version.throws,
    // Nothing that a learner tries out is refused for being unsteady.
    varies: true,
    input,
    earlier,
    shift: 0,
    budget: { seconds: version.seconds, memory_mb: 0, output_mb: maxOutput / 2 ** 20 },
  };
}
