// The scripts in a web program's HTML, as `src/course/web/scripts.rs` finds them.

import { countBreaks } from "../../runtime/link.ts";
import { inlineScripts } from "../../web/markup.ts";

/** The text of each, and its code on the lines that it has in the HTML. */
export function scriptsIn(html: string): [text: string, code: string][] {
  let from = 0;
  return inlineScripts(new DOMParser().parseFromString(html, "text/html")).map(([element, text]) => {
    const written = element.getAttribute("src") ?? `>${text}<`;
    const at = Math.max(html.indexOf(written, from), from);
    from = at + written.length;
    return [text, `${"\n".repeat(countBreaks(html.slice(0, at)))}${text}\n`];
  });
}
