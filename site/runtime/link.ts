// Turns the modules of an artifact into the text that an engine evaluates. Every line keeps its number.

import type { Import, Module, Rewrite } from "../generated.ts";

/** The global through which linked code reaches the runtime. */
export const BRIDGE = "__tickbook";

/** A script that starts with "use strict". */
export const STRICT = /^(?:\s|\/\/.*|\/\*(?:[^*]|\*(?!\/))*\*\/)*(["'])use strict\1/;

/** The sites for claims that each program of a chain may use. */
export const SITES = 2 ** 20;

/** Code with these changes. Those at one place are made in their order. */
export function splice(code: string, rewrites: Rewrite[]): string {
  let [text, copied] = ["", 0];
  for (const { start, end, text: added } of rewrites.sort((a, b) => a.start - b.start || a.end - b.end)) {
    text += code.slice(copied, start) + added + "\n".repeat(countBreaks(code.slice(start, end)));
    copied = end;
  }
  return text + code.slice(copied);
}

/** Adds text that `withoutReports` takes out again. A form feed keeps it from making a comment of a slash before it. */
export function asReport(code: string, start: number, text: string): Rewrite {
  return { start, end: start, text: `${code[start - 1] === "/" ? "\f" : ""}/*<*/${text}/*>*/` };
}

/** A module's code, with what `write` gives in the place of each import, and with these other changes. */
export function link(
  { code, imports }: Module,
  write: (place: Import) => string,
  others: Rewrite[] = [],
): string {
  const written = imports.map((place) => ({ ...place, text: write(place) }));
  const text = imports.length + others.length > 0 ? splice(code, others.concat(written)) : code;
  // Other code may stand before it and after it.
  const ended = text && !text.endsWith("\n") ? `${text}\n` : text;
  return ended.startsWith("#!") ? `//${ended.slice(2)}` : ended;
}

/** One program of a chain, linked. */
export interface Layer {
  code: string;
  isModule: boolean;
  probes: { code: string; tools: string }[];
}

/**
 * Puts each probe after its program as a hoisted function, so that it sees the program's names, and then the next
 * program in the same way. They are handed over first, and so are there even if the program throws.
 */
export function nest(layers: Layer[]): string {
  let [starts, ends] = ["", ""];
  for (const [depth, { code, isModule, probes }] of layers.entries()) {
    const next = layers[depth + 1];
    const names = probes.map((_, index) => `${BRIDGE}Probe${index}`).concat(next ? `${BRIDGE}Next` : []);
    if (depth === 0 && names.length === 0) return code;
    const strict = STRICT.test(code) || isModule ? '"use strict";' : "";
    // Unlike a semicolon, a `const` cannot complete a statement that the program left unfinished.
    starts += `${strict}${BRIDGE}.hold(${names});${code}const ${BRIDGE}End = 0;`;
    for (const [index, { code, tools }] of probes.entries())
      starts += `function ${names[index]}({${tools}}) {return async function () {${code}}()}`;
    if (!next) break;
    starts += `${next.isModule ? "async " : ""}function ${BRIDGE}Next() {`;
    ends += "}";
  }
  return starts + ends;
}

/** The path that a relative specifier or address leads to from the file at the path `from`. */
export function resolve(specifier: string, from: string): string {
  const parts = from.split("/").slice(0, -1);
  for (const part of specifier.split("/")) {
    if (part === "..") parts.pop();
    else if (part && part !== ".") parts.push(part);
  }
  return parts.join("/");
}

/** As in Node, a script has a function scope of its own. boa would copy the syntax tree of one in parentheses. */
export function asScript(code: string): string {
  return `!function () {${code}}.call({})`;
}

export function countBreaks(text: string): number {
  return text.split("\n").length - 1;
}
