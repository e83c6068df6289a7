// The course's images and data. A page can make no request, so each address that it names is swapped for a blob.

import type { WebPage } from "../../generated.ts";
import type { Global } from "../../runtime/host.ts";
import { intercept, replaceConstructor } from "../../runtime/patch.ts";
import type { Scheduler } from "./scheduler.ts";

/** Where a page seems to be. No such host can exist. */
const SITE = "https://lesson.invalid/";
/** The attributes that load a file, each with the elements on which it does. */
const LOADS = {
  src: "img, audio, video, source, track, script, input, embed, iframe",
  srcset: "img, source",
  poster: "video",
  href: "link[rel~=stylesheet], image, use",
  data: "object",
};
const IN_CSS = /\/\*.*?\*\/|(url\(\s*|@import\s+)(?:"([^"]*)"|'([^']*)'|(?<=\(\s*)([^)\s]*))/gis;
const LOADERS = [
  ["HTMLImageElement", "src", "srcset"],
  ["HTMLMediaElement", "src"],
  ["HTMLSourceElement", "src"],
  ["HTMLScriptElement", "src"],
  ["HTMLLinkElement", "href"],
  ["HTMLVideoElement", "poster"],
];

/** What the files need from the run around them. */
export interface Needs {
  scheduler: Pick<Scheduler, "hold" | "holdWhile">;
  /** The URL that a file's content is loaded from. */
  publish(content: Uint8Array<ArrayBuffer>, type: string): string;
  /** The same for a script. */
  script(path: string, code: string): string;
  /** The page names a file that it has not. This notes where, and gives what reports it. */
  missing(address: string): () => void;
  /** It has asked another host for something. */
  refuse(address: string): void;
}

const bytesOf = (text: string) => new TextEncoder().encode(text);

/** In a download, which has real time and the network. Its URLs must outlast this page. */
export const OUTSIDE: Needs = {
  scheduler: { hold: (promise) => promise, holdWhile() {} },
  publish: (content, type) =>
    `data:${type};base64,${btoa(Array.from(content, (byte) => String.fromCharCode(byte)).join(""))}`,
  script: (_, code) => OUTSIDE.publish(bytesOf(code), "text/javascript"),
  missing: () => () => {},
  refuse() {},
};

export class Files {
  readonly base: string;
  /** The path of each file, by its URL. */
  readonly #paths: Map<string, string>;
  readonly #blobs = new Map<string, string>();
  /** The address that each of our URLs stands for, as the page wrote it. */
  readonly #written = new Map<string, string>();

  constructor(
    readonly page: Pick<WebPage, "home" | "files">,
    readonly units: Record<string, string>,
    readonly needs: Needs,
  ) {
    const urlOf = (path: string) => new URL(path.replace(/[%#?]/g, encodeURIComponent), SITE).href;
    this.base = urlOf(page.home);
    this.#paths = new Map(Object.keys(page.files).map((path) => [urlOf(path), path]));
  }

  /** Text with the page's own addresses in the place of ours. */
  asWritten(text: string): string {
    return this.#written.size > 0
      ? text.replace(/(blob|data):[^\s"')]+/g, (url) => this.#written.get(url) ?? url)
      : text;
  }

  /** Those that have been swapped so far. */
  get addresses(): string[] {
    return [...this.#written.values()];
  }

  /** Takes over from one that has swapped these already. */
  adopt(addresses: string[]): this {
    for (const address of addresses) this.#swap(address, this.base);
    return this;
  }

  /** Swaps the addresses in an element and in all that it holds. */
  adjust(root: Element): void {
    for (const element of [
      root,
      ...root.querySelectorAll("[src],[srcset],[poster],[href],[data],[style],style"),
    ]) {
      for (const attribute of element.attributes) {
        const value = this.#attribute(element, attribute.name, attribute.value);
        if (value !== attribute.value) attribute.value = value;
      }
      const css = element.localName === "style" ? this.#css(element.textContent, this.base) : undefined;
      if (css && css !== element.textContent) element.textContent = css;
    }
  }

  /** Swaps the addresses that a page's code names from now on. */
  install(page: Global): void {
    const { scheduler } = this.needs;
    const patch = (owner: object, key: string, change: (native: PropertyDescriptor) => PropertyDescriptor) =>
      Object.defineProperty(owner, key, change(Object.getOwnPropertyDescriptor(owner, key) ?? {}));
    const files = this;
    for (const [name = "", ...keys] of LOADERS)
      for (const key of keys)
        patch(Reflect.get(page, name).prototype, key, ({ get, set }) => ({
          get() {
            const written = files.asWritten(get?.call(this));
            return written && key !== "srcset" ? files.#resolve(written)?.href : written;
          },
          set(value) {
            set?.call(this, files.#attribute(this as Element, key, `${value}`));
          },
        }));
    const { prototype } = page.Element;
    patch(prototype, "innerHTML", ({ get, set }) => ({
      get() {
        return files.asWritten(get?.call(this));
      },
      set(html) {
        set?.call(this, html);
        files.adjust(this as Element);
      },
    }));
    intercept(prototype, "insertAdjacentHTML", (native, self, args) => {
      native.apply(self, args);
      if (/src|href|url\(/i.test(`${args[1]}`))
        this.adjust((self as Element).parentElement ?? (self as Element));
    });
    intercept(prototype, "setAttribute", (native, self, args) =>
      native.apply(
        self,
        args.length < 2 ? args : [args[0], this.#attribute(self as Element, `${args[0]}`, `${args[1]}`)],
      ),
    );
    intercept(prototype, "getAttribute", (native, self, args) => {
      const value = native.apply(self, args) as string | null;
      return value && this.asWritten(value);
    });
    replaceConstructor(page, "Audio", {
      construct: (native, [src], newTarget) =>
        Object.assign(Reflect.construct(native, [], newTarget), src && { src }),
    });
    const adjustStyles = (changes: MutationRecord[]) => {
      for (const { target, addedNodes } of changes)
        for (const node of addedNodes.length > 0 ? addedNodes : [target]) {
          const element = node.nodeType === node.ELEMENT_NODE ? (node as Element) : node.parentElement;
          if (element?.matches('style, [style*="url("]')) this.adjust(element);
        }
    };
    // Chrome gives the nodes the classes of the callback's window, and they keep those.
    const observer = new page.MutationObserver(page.eval("(run) => (changes) => run(changes)")(adjustStyles));
    observer.observe(page.document, { subtree: true, childList: true, attributeFilter: ["style"] });

    intercept(page, "fetch", (native, _, [request, options]) => {
      const address = request instanceof page.Request ? request.url : `${request}`;
      const url = this.#requested(address);
      const missing = () =>
        page.Promise.resolve(new page.Response("", { status: 404, statusText: "Not Found" }));
      return url ? scheduler.hold(native.call(page, url, options) as Promise<Response>) : missing();
    });
    intercept(page.XMLHttpRequest.prototype, "open", (native, self, [method, address, ...rest]) =>
      native.call(self, method, this.#requested(`${address}`) ?? address, ...rest),
    );
  }

  #resolve(address: string, from = this.base): URL | undefined {
    return URL.canParse(address, from) ? new URL(address, from) : undefined;
  }

  /** The URL that answers a request. Nothing if the course has no such file. */
  #requested(address: string): string | undefined {
    if (!/^(blob|data):/i.test(address) && !this.#resolve(address)?.href.startsWith(SITE)) {
      this.needs.refuse(address);
      return address;
    }
    return this.#swap(address, this.base);
  }

  #attribute(element: Element, name: string, value: string): string {
    if (name === "style") return this.#css(value, this.base);
    if (!Object.hasOwn(LOADS, name) || !element.matches(LOADS[name as keyof typeof LOADS])) return value;
    const swap = (address: string) => this.#load(address, this.base, element as HTMLElement);
    const image = element as HTMLImageElement;
    if (element.localName === "img" && element.ownerDocument.defaultView)
      this.needs.scheduler.holdWhile(() => !image.complete && image.loading !== "lazy");
    return name === "srcset" ? value.replace(/(?<=^\s*|,\s*)[^\s,]+/g, swap) : swap(value);
  }

  #css(css: string, from: string): string {
    return css.replace(IN_CSS, (whole, start, ...found) => {
      const address = found[0] ?? found[1] ?? found[2];
      const url = start ? this.#load(address, from) : address;
      return url === address ? whole : `${start}"${url}"`;
    });
  }

  /** A file that is not there is an error, unless its element has an `onerror` for that. */
  #load(address: string, from: string, element?: HTMLElement): string {
    const url = this.#swap(address, from, element?.localName === "script");
    const report = url === undefined && this.needs.missing(address);
    const isHandled = () => element?.hasAttribute("onerror") || element?.onerror;
    if (report) queueMicrotask(() => isHandled() || report());
    return url ?? address;
  }

  #swap(address: string, from: string, isScript = false): string | undefined {
    if (/^\s*(blob:|data:|about:|#|$)/i.test(address)) return address;
    const wanted = this.#resolve(address, from);
    const path = wanted && this.#paths.get(wanted.origin + wanted.pathname);
    if (!wanted || !path) return undefined;
    const [head = "", base64 = ""] = this.units[this.page.files[path] ?? ""]?.split(",") ?? [];
    const type = head.slice("data:".length, head.indexOf(";"));
    const bytes = () => Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0));
    const text = () => new TextDecoder().decode(bytes());
    if (isScript) return this.needs.script(path, text());
    if (!this.#blobs.has(path)) {
      // A style sheet may import itself.
      this.#blobs.set(path, "data:,");
      const content = type === "text/css" ? bytesOf(this.#css(text(), wanted.href)) : bytes();
      this.#blobs.set(path, this.needs.publish(content, type));
    }
    // The address stays at the end, where a selector such as `[src$=".png"]` looks.
    const url = this.#blobs.get(path) + (wanted.hash || `#${address.replace(/[\s"'()]/g, "_")}`);
    this.#written.set(url, address);
    return url;
  }

  close(): void {
    for (const url of this.#blobs.values()) URL.revokeObjectURL(url);
  }
}
