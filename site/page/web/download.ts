// Makes one `index.html` of a web program: its HTML, with its CSS, its scripts and its files put in.

import type { Artifact, WebPage } from "../../generated.ts";
import { Files, OUTSIDE } from "../../web/inside/files.ts";
import { compiledScripts, parsePage, scriptsOf, serialized } from "../../web/markup.ts";
import { make, save } from "../dom.ts";
import { carry, helper, portable } from "../portable/modules.ts";
import type { Code } from "../program/code.ts";

/** The bundles of `portable/files.ts` and `portable/storage.ts`, which `bundle.mjs` puts here. */
declare const FILES: string;
declare const STORAGE: string;

const META = '<meta charset="utf-8">\n<meta name="viewport" content="width=device-width, initial-scale=1">';

/** `yours` has the paths of the files that are the learner's answers. */
export async function download(code: Code, yours: string[] = []): Promise<void> {
  const [compiled, { units }] = await Promise.all([
    code.compile({ afresh: true, withoutClaims: true }),
    code.order(),
  ]);
  const artifact = "artifact" in compiled ? compiled.artifact : asWritten(code);
  const { entry, modules } = artifact;
  const page = artifact.page as WebPage;
  const parsed = parsePage(page);
  for (const [element, module] of compiledScripts(parsed, page)) {
    element.removeAttribute("src");
    // The blank lines only kept its numbers those of the HTML.
    element.text = portable(module).replace(/^\n+/, "\n");
  }
  if (entry.code.trim()) {
    const script = make("script", {
      text: `\n${portable(entry)}`,
      ...(entry.is_module && { type: "module" }),
    });
    parsed.body.append(script, "\n");
  }
  const files = new Files(page, units, OUTSIDE);
  files.adjust(parsed.documentElement);

  const importers = [entry, ...page.scripts.map(({ module }) => module)];
  const own = Object.values(page.files);
  const split = (isFile: boolean) =>
    Object.fromEntries(Object.entries(units).filter(([id]) => own.includes(id) === isFile));
  const scripts = [...importers, ...modules].map(({ code }) => code).join() + scriptsOf(page.html);
  const isAskedFor = (path: string) =>
    path.endsWith(".js") || /\bsrc\b/.test(scripts) || scripts.includes(path.replace(/.*\//, ""));
  const given = {
    page: { home: page.home, files: page.files },
    units: split(true),
    addresses: files.addresses,
  };
  const first = [
    META,
    (scripts.includes("localStorage") || Object.keys(page.files).some((path) => path.endsWith(".js"))) &&
      helper("On a disk, all pages share one localStorage. This gives this page its own.", STORAGE, {}),
    Object.keys(page.files).some(isAskedFor) && helper("The files that the scripts load.", FILES, given),
    carry(modules.toReversed(), importers, split(false), yours),
  ];
  parsed.head.insertAdjacentHTML("afterbegin", `\n${first.filter(Boolean).join("\n")}\n`);
  save("index.html", [serialized(parsed)]);
}

/** Code with a syntax error is handed over as it is. */
function asWritten({ own: { files, version } }: Code): Pick<Artifact, "entry" | "modules" | "page"> {
  const { html = "", css = "", setup = "", main = "" } = files;
  const entry = { path: "main", code: setup + main, lines: [], imports: [], is_module: false };
  const page = {
    html,
    css,
    scripts: [],
    actions: null,
    home: version.path,
    files: version.page?.files ?? {},
  };
  return { entry, modules: [], page };
}
