// Carries a program's modules and packages inside one HTML file, which works from disk with nothing of tickbook's.

import type { Module } from "../../generated.ts";
import { link } from "../../runtime/link.ts";
import { packagesIn } from "../../runtime/packages.ts";
import { make } from "../dom.ts";

/** The bundle of `packages.ts`, which `bundle.mjs` puts here. */
declare const PACKAGES: string;

const LOADER = `<!-- A page that is opened from disk cannot import files, so this makes a module of each of the scripts above. -->
<script>
{
  const imports = {};
  for (const script of document.querySelectorAll("[data-module]")) {
    imports[script.dataset.module] = URL.createObjectURL(new Blob([script.text], { type: "text/javascript" }));
  }
  const map = Object.assign(document.createElement("script"), { type: "importmap" });
  map.text = JSON.stringify({ imports });
  document.head.append(map);
}
</script>`;

/** Text as it can stand in an element or a quoted attribute. */
export const escaped = (text: string) => make("p", {}, text).innerHTML.replaceAll('"', "&quot;");

/** These would end a script element, or keep it from ending. In a string or a regex, the escape means the same. */
const scriptText = (code: string) => code.replace(/<(?=\/script|!--)/gi, "\\x3C");

/** A module's code for a script element. It imports the others by their paths. */
export function portable(module: Module): string {
  return scriptText(
    link(module, ({ path, is_dynamic }) =>
      is_dynamic ? `import(${JSON.stringify(path)})` : JSON.stringify(path),
    ),
  );
}

/** A script of ours, which finds `given` under the name `GIVEN`. */
export function helper(comment: string, bundle: string, given: object): string {
  return `<!-- ${comment} -->\n<script>${scriptText(`{const GIVEN = ${JSON.stringify(given)};${bundle}}`)}</script>`;
}

/**
 * The HTML that lets later scripts, the `importers`, import these modules and any package. `yours` has the paths of the
 * files that are the learner's answers.
 */
export function carry(
  modules: Module[],
  importers: Module[],
  units: Record<string, string>,
  yours: string[],
): string {
  const elements = modules.map((module) => {
    const note = yours.includes(module.path) ? "<!-- Your own answer to an exercise. -->\n" : "";
    return `${note}<script type="text/plain" data-module="${escaped(module.path)}">\n${portable(module)}</script>`;
  });
  const all = [...modules, ...importers].map(({ imports }) => ({ imports }));
  if (packagesIn(all).size > 0)
    elements.push(helper("The packages that the program imports.", PACKAGES, { units, modules: all }));
  return elements.length > 0 ? [...elements, LOADER].join("\n\n") : "";
}
