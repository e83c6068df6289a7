import type { Role } from "./companions.ts";
import type { Job } from "./job.ts";

/** The global through which wrapped code reaches the runtime. */
export const BRIDGE = "__tickbook";

/** A script that starts with "use strict". */
export const STRICT = /^(?:\s|\/\/.*|\/\*(?:[^*]|\*(?!\/))*\*\/)*(["'])use strict\1/;

/**
 * The text that an engine evaluates. The program's lines keep their numbers, and the companion's follow them.
 * The companion is a hoisted function that is handed over first, so it is there even if the program throws.
 */
export function wrap(job: Job, role: Role | undefined): string {
  let code = lines(job.code);
  if (role) {
    const strict = STRICT.test(code) ? '"use strict";' : "";
    const body = `return (async function () {${job.companion?.code}\n;${role.tail ?? ""}})()`;
    // Unlike a semicolon, a `const` cannot complete a statement that the program left unfinished.
    const after = `const ${BRIDGE}End = 0;function ${BRIDGE}After({${role.tools}}) {${body}}`;
    code = `${strict}${BRIDGE}.hold(${BRIDGE}After);${code}${after}`;
  }
  return job.module ? code : inFunction(code);
}

/** The same for a script that has no companion. */
export function wrapScript(code: string): string {
  return inFunction(lines(code));
}

/** Code that other code can stand before and after. */
function lines(code: string): string {
  const ended = code && !code.endsWith("\n") ? `${code}\n` : code;
  return ended.startsWith("#!") ? `//${ended.slice(2)}` : ended;
}

function inFunction(code: string): string {
  return `(function () {${code}}).call({})`;
}
