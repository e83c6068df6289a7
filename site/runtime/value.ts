import { inspect } from "./console/index.ts";
import { createReference, type ProbeRunner } from "./probes.ts";

/** An expression from the prose. Its result is the value's type, and the value as `console.log` prints it. */
export const value: ProbeRunner = {
  tools: "reference",
  async run(body, stage) {
    // The code returns its value in an array, so that a promise is not awaited by accident.
    const [found] = (await body({ reference: createReference(stage) })) as [unknown];
    const text =
      typeof found === "string" || typeof found === "bigint" ? String(found) : inspect(found, stage.host);
    return { kind: typeof found, text };
  },
};
