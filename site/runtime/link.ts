// Turns the modules of an artifact into the text that an engine evaluates. Every line keeps its number.

import type { Import, Module, Rewrite } from "../generated.ts";

/** The global through which linked code reaches the runtime. */
export const BRIDGE = "__tickbook";

/** A script that starts with "use strict". */
export const STRICT = /^(?:\s|\/\/.*|\/\*(?:[^*]|\*(?!\/))*\*\/)*(["'])use strict\1/;

/** A module's code, with what `write` gives in the place of each import, and with these other changes. */
export function link(module: Module, write: (place: Import) => string, others: Rewrite[] = []): string {
  const { code, imports } = module;
  let [text, copied] = ["", 0];
  if (imports.length + others.length > 0) {
    const rewrites = others.concat(imports.map((place) => ({ ...place, text: write(place) })));
    for (const { start, end, text: added } of rewrites.sort((a, b) => a.start - b.start || a.end - b.end)) {
      text += code.slice(copied, start) + added + "\n".repeat(countBreaks(code.slice(start, end)));
      copied = end;
    }
  }
  text += code.slice(copied);
  // Other code may stand before it and after it.
  const ended = text && !text.endsWith("\n") ? `${text}\n` : text;
  return ended.startsWith("#!") ? `//${ended.slice(2)}` : ended;
}

/**
 * Puts each probe after the program as a hoisted function, so that it sees the program's names. They are handed over
 * first, and so are there even if the program throws.
 */
export function withProbes(code: string, probes: { code: string; tools: string }[]): string {
  if (probes.length === 0) return code;
  const name = (index: number) => `${BRIDGE}Probe${index}`;
  const functions = probes.map(
    ({ code, tools }, index) =>
      `function ${name(index)}({${tools}}) {return (async function () {${code}})()}`,
  );
  const strict = STRICT.test(code) ? '"use strict";' : "";
  const handOver = `${BRIDGE}.hold(${probes.map((_, index) => name(index))});`;
  // Unlike a semicolon, a `const` cannot complete a statement that the program left unfinished.
  return `${strict}${handOver}${code}const ${BRIDGE}End = 0;${functions.join("")}`;
}

/** As in Node, a script has a function scope of its own. */
export function asScript(code: string): string {
  return `(function () {${code}}).call({})`;
}

export function countBreaks(text: string): number {
  return text.split("\n").length - 1;
}
