// Makes one `index.html` of a game, which plays from disk with nothing of tickbook's.

import type { Module } from "../../generated.ts";
import { link } from "../../runtime/link.ts";
import { packagesIn } from "../../runtime/packages.ts";
import { make, save } from "../dom.ts";
import type { Build } from "./session.ts";

/** The text of `standalone.html`, and the bundle of `packages.ts`, which `bundle.mjs` puts here. */
declare const PAGE: string;
declare const PACKAGES: string;

/** Text as it can stand in an element or a quoted attribute. */
const escaped = (text: string) => make("p", {}, text).innerHTML.replaceAll('"', "&quot;");

/** These would end a script element, or keep it from ending. In a string or a regex, the escape means the same. */
const scriptText = (code: string) => code.replace(/<(?=\/script|!--)/gi, "\\x3C");

/** `yours` has the paths of the files that are the learner's answers. */
export function download(title: string, { artifact, units }: Build, yours: string[] = []): void {
  const modules = [artifact.entry, ...artifact.modules.toReversed()];
  const element = (module: Module) => {
    const code = link(module, ({ path, is_dynamic }) =>
      is_dynamic ? `import(${JSON.stringify(path)})` : JSON.stringify(path),
    );
    const note = yours.includes(module.path) ? "<!-- Your own answer to an exercise. -->\n" : "";
    return `${note}<script type="text/plain" data-module="${escaped(module.path)}">\n${scriptText(code)}</script>`;
  };
  const given = JSON.stringify({ units, modules: modules.map(({ imports }) => ({ imports })) });
  const packages = `<!-- The packages that the game imports. -->\n<script>${scriptText(`{const GIVEN = ${given};${PACKAGES}}`)}</script>`;
  const files = [...modules.map(element), ...(packagesIn(modules).size > 0 ? [packages] : [])].join("\n\n");
  const values: Record<string, string> = { title: escaped(title), files };
  save("index.html", [PAGE.replace(/{{(title|files)}}/g, (_, name) => values[name] ?? "")]);
}
