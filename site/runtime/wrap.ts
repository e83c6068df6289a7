import type { Role } from "./companions.ts";
import type { Job } from "./job.ts";

/** The global through which wrapped code reaches the runtime. */
export const BRIDGE = "__tickbook";

const STRICT = /^(?:\s|\/\/.*|\/\*(?:[^*]|\*(?!\/))*\*\/)*(["'])use strict\1/;

/**
 * The text that an engine evaluates. The program's lines keep their numbers, and the companion's follow them.
 * The companion is a hoisted function that is handed over first, so it is there even if the program throws.
 */
export function wrap(job: Job, role: Role | undefined): string {
  let code = job.code.startsWith("#!") ? `//${job.code.slice(2)}` : job.code;
  if (code && !code.endsWith("\n")) code += "\n";
  if (role) {
    const strict = STRICT.test(code) ? '"use strict";' : "";
    const body = `return (async function () {${job.companion?.code}\n;${role.tail ?? ""}})()`;
    code = `${strict}${BRIDGE}.hold(${BRIDGE}After);${code};function ${BRIDGE}After({${role.tools}}) {${body}}`;
  }
  return job.module ? code : `(function () {${code}}).call({})`;
}
