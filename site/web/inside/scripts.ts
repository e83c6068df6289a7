// Makes a page's document from its parts. Each script is loaded from a blob of its own, so that every browser names the
// file and the line of an error.

import type { Artifact, Frame, Import, Module, WebPage } from "../../generated.ts";
import { urlOfCode } from "../../page/sandbox/blobs.ts";
import type { Global } from "../../runtime/host.ts";
import { BRIDGE, countBreaks, link } from "../../runtime/link.ts";
import { createPackages, packagesIn } from "../../runtime/packages.ts";
import { framesOf } from "../../runtime/stack.ts";
import { compiledScripts, isModule, parsePage, serialized } from "../markup.ts";
import type { Files } from "./files.ts";
import { guarded, guarding } from "./guard.ts";

/** The scripts of one load of a page. */
export class Scripts {
  /** The URLs of its module scripts. */
  readonly modules: string[] = [];
  readonly #sources = new Map<string, Pick<Module, "path" | "lines">>();
  /** The text that each inline script had, by its URL. The script part has none, and no element. */
  readonly #texts = new Map<string, string | undefined>();
  readonly #urls = new Map<string, string>();
  #markup = "";

  constructor(
    readonly artifact: Artifact,
    readonly page: WebPage,
  ) {}

  /** The whole document. `first` is its first script. */
  document(files: Files, units: Record<string, string>, first: string): string {
    const { artifact, page } = this;
    const all = [...artifact.modules, artifact.entry, ...page.scripts.map(({ module }) => module)];
    for (const path of packagesIn(all)) {
      // `import *` takes names that are known only once the package has run, and there is no page yet.
      const scratch = document.body.appendChild(document.createElement("iframe"));
      const { facade } = createPackages(scratch.contentWindow as unknown as Global, (id) => units[id], true);
      this.#urls.set(path, this.add(path, facade(path, all)));
      scratch.remove();
    }
    for (const module of artifact.modules) this.#urls.set(module.path, this.#link(module));

    const parsed = parsePage(page);
    const make = (tag: string, properties: object) => Object.assign(parsed.createElement(tag), properties);
    for (const [element, module] of compiledScripts(parsed, page)) this.#load(element, module, element.text);
    if (artifact.entry.code.trim()) {
      const element = make("script", artifact.entry.is_module ? { type: "module" } : {});
      this.#load(parsed.body.appendChild(element) as HTMLScriptElement, artifact.entry, undefined);
    }
    files.adjust(parsed.documentElement);
    for (const element of parsed.querySelectorAll("*"))
      for (const handler of element.attributes)
        if (handler.name.startsWith("on")) handler.value = guarded(handler.value);
    parsed.head.prepend(make("base", { href: files.base }), make("script", { text: first }));
    this.#markup = serialized(parsed);
    return this.#markup;
  }

  /** The URL from which this code of the file at `path` loads. */
  add(path: string, code: string, lines: number[] = []): string {
    const url = urlOfCode(code);
    this.#sources.set(url, { path, lines });
    return url;
  }

  /** Makes an element that has begun to run look as the author wrote it. */
  restore(element: HTMLScriptElement): void {
    const url = element.attributes.getNamedItem("src")?.value ?? "";
    if (!this.#texts.has(url)) return;
    const text = this.#texts.get(url);
    element.removeAttribute("src");
    if (text === undefined) element.remove();
    else element.text = text;
  }

  /** The source's lines that led to a throw. `reported` is where the browser says that it was. */
  locate(thrown: unknown, reported: Frame[] = []): Frame[] {
    const place = ({ path: url, line }: Frame): Frame[] => {
      const { path, lines } = this.#sources.get(url) ?? { path: url, lines: [] };
      if (!url.startsWith("about:")) return [{ path, line: lines[line - 1] ?? line }];
      const [, handler] = /\son\w+="([^"&/]+)/.exec(this.#markup.split("\n")[line - 1] ?? "") ?? [];
      return handler ? this.find(handler) : [];
    };
    return [...framesOf(thrown), ...reported].flatMap(place);
  }

  /** Whether a frame of a stack is in one of these, and not in a package. */
  isOwn(frame: Frame | undefined): boolean {
    return !!frame && (this.#sources.has(frame.path) || frame.path.startsWith("about:"));
  }

  /** The first line of the HTML, and of the CSS, that has this text. */
  find(text: string): Frame[] {
    return (["html", "css"] as const).flatMap((path) => {
      const at = this.page[path].indexOf(text);
      return at < 0 ? [] : [{ path, line: countBreaks(this.page[path].slice(0, at)) + 1 }];
    });
  }

  close(): void {
    for (const url of this.#sources.keys()) URL.revokeObjectURL(url);
  }

  #load(element: HTMLScriptElement, module: Module, text: string | undefined): void {
    // A module's names are its own, and the probes must see them.
    const opening = `${BRIDGE}.peek = (${BRIDGE}) => eval(${BRIDGE})`;
    const url = this.#link(module, isModule(element) ? opening : `${BRIDGE}.restore(document.currentScript)`);
    if (isModule(element)) this.modules.push(url);
    // An inline script ignores these, and one with an address would not.
    else for (const name of ["async", "defer"]) element.removeAttribute(name);
    this.#texts.set(url, text);
    Object.assign(element, { text: "", src: url });
  }

  #link(module: Module, first = ""): string {
    const write = ({ path, is_dynamic }: Import) => {
      const url = JSON.stringify(this.#urls.get(path));
      return is_dynamic ? `${BRIDGE}.hold(import(${url}))` : url;
    };
    return this.add(module.path, link(module, write, guarding(module.code, first)), module.lines);
  }
}
