// Which scripts of a page's HTML are compiled with it. `src/course/web/scripts.rs` has the same rule.

export const isModule = ({ type }: HTMLScriptElement) => type.trim().toLowerCase() === "module";

/** Each with its code. A module in a file counts as a script that imports it. */
export function inlineScripts(parsed: Document): [HTMLScriptElement, string][] {
  return [...parsed.scripts].flatMap((element): [HTMLScriptElement, string][] => {
    const src = element.getAttribute("src");
    if (!/^(|module|(text|application)\/(java|ecma)script)$/i.test(element.type.trim())) return [];
    if (src === null) return [[element, element.text]];
    const specifier = src.startsWith(".") ? src : `./${src}`;
    return isModule(element) && !/^\/|:/.test(src) ? [[element, `import "${specifier}";`]] : [];
  });
}
