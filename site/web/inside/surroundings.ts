// What a page gets in the place of a tab's own timers, links, forms and platform.

import type { Global } from "../../runtime/host.ts";
import { intercept } from "../../runtime/patch.ts";
import { guarded } from "./guard.ts";
import type { Scheduler } from "./scheduler.ts";

/** The methods whose promises the browser keeps in real time, by their class. */
const SLOW = {
  Response: "arrayBuffer blob bytes formData json text",
  Blob: "arrayBuffer bytes text",
  HTMLImageElement: "decode",
  FontFace: "load",
  BaseAudioContext: "decodeAudioData",
};

export function installTimers(page: Global, scheduler: Scheduler): void {
  const set =
    (repeats: boolean) =>
    (callback: unknown, ms: number, ...args: unknown[]) => {
      const run = () =>
        typeof callback === "function" ? callback.apply(page, args) : page.eval(guarded(`${callback}`));
      return scheduler.set(run, ms, repeats);
    };
  const clear = (id: number) => void (id > 0 && scheduler.clear(Number(id)));
  const whenIdle = (run: IdleRequestCallback) =>
    scheduler.set(() => run({ didTimeout: false, timeRemaining: () => 0 }), 1, false);
  Object.assign(page, {
    setTimeout: set(false),
    setInterval: set(true),
    clearTimeout: clear,
    clearInterval: clear,
    requestIdleCallback: whenIdle,
    cancelIdleCallback: clear,
    requestAnimationFrame(draw: FrameRequestCallback) {
      if (typeof draw !== "function") throw new page.TypeError("requestAnimationFrame takes a function.");
      return scheduler.requestFrame(draw);
    },
    cancelAnimationFrame: (id: number) => scheduler.cancelFrame(id),
  });

  const hold = (owner: object | undefined, name: string) =>
    owner &&
    intercept(owner, name, (native, self, args) =>
      scheduler.hold(native.apply(self, args) as Promise<unknown>),
    );
  for (const [name, methods] of Object.entries(SLOW))
    for (const method of methods.split(" ")) hold(Reflect.get(page, name)?.prototype, method);
  hold(page, "createImageBitmap");
  const holdWhile = <Owner>(prototype: Owner & object, name: string, isBusy: (owner: Owner) => boolean) =>
    intercept(prototype, name, (native, self, args) => {
      native.apply(self, args);
      scheduler.holdWhile(() => isBusy(self as Owner));
    });
  holdWhile(
    page.XMLHttpRequest.prototype,
    "send",
    ({ readyState, DONE }) => readyState > 0 && readyState < DONE,
  );
  for (const name of ["readAsText", "readAsDataURL", "readAsArrayBuffer"])
    holdWhile(page.FileReader.prototype, name, ({ readyState, LOADING }) => readyState === LOADING);
}

/** A link or a form that nothing has prevented: one to the page itself reloads it, and any other goes nowhere. */
export function keepFromLeaving(page: Global, reload: () => void, stay: (address: string) => void): void {
  const go = (address: string, isForm: boolean) => {
    if (address.startsWith("#") && !isForm) page.location.hash = address;
    else if (/^(#|\?|$)/.test(address)) reload();
    else stay(address);
  };
  // Ours must come after the page's own listeners, so it is added anew for each event.
  const last = (type: string, listener: (event: Event) => void) => {
    const once = (event: Event) => {
      if (!event.defaultPrevented) listener(event);
    };
    const add = (event: Event) => {
      const path = event.composedPath();
      const isLast = (now: Event) => now === event && (now.cancelBubble || now.currentTarget === path.at(-1));
      const done = new AbortController();
      for (const target of path)
        target.addEventListener(type, (now) => isLast(now) && once(now), { signal: done.signal });
      setTimeout(() => done.abort());
    };
    page.addEventListener(type, add, true);
  };
  last("click", (event) => {
    const link = event.composedPath().find((target) => (target as Element).matches?.("a[href], area[href]"));
    const address = (link as Element | undefined)?.getAttribute("href")?.trim();
    if (address === undefined || /^javascript:/i.test(address)) return;
    event.preventDefault();
    go(address, false);
  });
  const submit = (form: HTMLFormElement) => go(form.getAttribute("action")?.trim() ?? "", true);
  last("submit", (event) => {
    const { target, submitter } = event as SubmitEvent;
    const form = target as HTMLFormElement;
    if ((submitter?.getAttribute("formmethod") ?? form.getAttribute("method"))?.toLowerCase() === "dialog")
      return;
    event.preventDefault();
    submit(form);
  });
  intercept(page.HTMLFormElement.prototype, "submit", (_, form) => submit(form as HTMLFormElement));
  page.open = (address) => {
    stay(`${address ?? ""}`);
    return null;
  };
  // No policy covers this way to the network.
  for (const name of ["RTCPeerConnection", "webkitRTCPeerConnection"]) Reflect.deleteProperty(page, name);
  for (const [name, value] of [
    ["parent", page],
    ["frameElement", null],
  ] as const)
    Object.defineProperty(page, name, { value, configurable: true, writable: true });
}

/** Gives a page other fonts and another browser's name. */
export function disguise(page: Global): void {
  const sheet = new page.CSSStyleSheet();
  sheet.replaceSync("*, ::before, ::after { font-size-adjust: 0.67 !important }");
  page.document.adoptedStyleSheets = [sheet];
  const define = (owner: object, values: object) => {
    for (const [name, value] of Object.entries(values))
      Object.defineProperty(owner, name, { value, configurable: true });
  };
  const userAgent = "Mozilla/5.0 (iPhone) Gecko Firefox/1.0";
  const hardware = {
    hardwareConcurrency: navigator.hardwareConcurrency + 1,
    maxTouchPoints: 5,
    onLine: !navigator.onLine,
  };
  define(page.navigator, {
    userAgent,
    appVersion: userAgent,
    platform: "iPhone",
    vendor: "",
    language: "fr",
    languages: ["fr"],
    ...hardware,
  });
  define(page.screen, { width: 391, height: 845, availWidth: 391, availHeight: 845, colorDepth: 30 });
  define(page, { devicePixelRatio: 3, outerWidth: 391, outerHeight: 845 });
  define(page.HTMLInputElement.prototype, { validationMessage: "?" });
  intercept(page, "matchMedia", (native, _, [query]) =>
    native.call(page, /prefers-|hover|pointer/.test(`${query}`) ? `not all and ${query}` : query),
  );
  intercept(page.CanvasRenderingContext2D.prototype, "measureText", (native, self, [text]) =>
    native.call(self, text === "" ? "" : `${text}W`),
  );
  intercept(
    page.HTMLCanvasElement.prototype,
    "toDataURL",
    (native, self, args) => `${native.apply(self, args)}=`,
  );
}
