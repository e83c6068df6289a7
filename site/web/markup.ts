// A web program's HTML as a document.

import type { Module, WebPage } from "../generated.ts";

/** With its CSS, and none of its scripts run. */
export function parsePage({ html, css }: WebPage): Document {
  const parsed = new DOMParser().parseFromString(`<!doctype html>${html}`, "text/html");
  const textContent = `\n${css.replace(/<\/(style)/gi, "<\\/$1")}`;
  if (css) parsed.head.append(Object.assign(parsed.createElement("style"), { textContent }));
  return parsed;
}

export function serialized(parsed: Document): string {
  // Parsing drops a line break there, and would do so again.
  for (const element of parsed.querySelectorAll("pre, textarea"))
    if (element.firstChild?.nodeValue?.startsWith("\n")) element.prepend("\n");
  return `<!doctype html>\n${parsed.documentElement.outerHTML}\n`;
}

/** Each script of the HTML, with the module that was made of it. */
export function compiledScripts(parsed: Document, { scripts }: WebPage): [HTMLScriptElement, Module][] {
  const known = [...scripts];
  return inlineScripts(parsed).flatMap(([element, text]) => {
    const index = known.findIndex((script) => script.text === text);
    return index < 0
      ? []
      : known.splice(index, 1).map(({ module }): [HTMLScriptElement, Module] => [element, module]);
  });
}

/** The text of a page's scripts and handlers, also of those that are still being typed. */
export const scriptsOf = (html: string) =>
  `${html.match(/<script.*?(<\/script>|$)|\son\w+=("[^"]*|'[^']*|\S*)/gis)}`;

export const isModule = ({ type }: HTMLScriptElement) => type.trim().toLowerCase() === "module";

/**
 * The scripts that are compiled with the page, each with its code. A module in a file counts as a script that imports
 * it. `src/course/web/scripts.rs` has the same rule.
 */
export function inlineScripts(parsed: Document): [HTMLScriptElement, string][] {
  return [...parsed.scripts].flatMap((element): [HTMLScriptElement, string][] => {
    const src = element.getAttribute("src");
    if (!/^(|module|(text|application)\/(java|ecma)script)$/i.test(element.type.trim())) return [];
    if (src === null) return [[element, element.text]];
    const specifier = src.startsWith(".") ? src : `./${src}`;
    return isModule(element) && !/^\/|:/.test(src) ? [[element, `import "${specifier}";`]] : [];
  });
}
