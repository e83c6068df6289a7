// One load of a program's page: a frame of its own, with the runtime installed before its first script.

import type { Frame, WebPage } from "../../generated.ts";
import { watchIterators } from "../../runtime/console/index.ts";
import { installWebPrinter } from "../../runtime/console/web.ts";
import { isError, shortName, watchAuthorship } from "../../runtime/errors.ts";
import type { Global } from "../../runtime/host.ts";
import { installIntl } from "../../runtime/intl.ts";
import { withoutReports } from "../../runtime/ledger.ts";
import { BRIDGE } from "../../runtime/link.ts";
import { createPackages } from "../../runtime/packages.ts";
import { defineHidden, intercept } from "../../runtime/patch.ts";
import { watchProxies } from "../../runtime/proxies.ts";
import { framesOf } from "../../runtime/stack.ts";
import { Files } from "./files.ts";
import { guarded } from "./guard.ts";
import { watchFocus } from "./keys.ts";
import { printDom } from "./print.ts";
import type { Peek } from "./scope.ts";
import { Scripts } from "./scripts.ts";
import type { Session } from "./session.ts";
import { installStores } from "./storage.ts";
import { disguise, installTimers, keepFromLeaving } from "./surroundings.ts";

/** The size of a small phone's preview. */
const NARROW = "width: 341px; height: 401px";

export class Tab {
  readonly scripts: Scripts;
  readonly files: Files;
  readonly loaded: Promise<void>;
  readonly page: Global;
  readonly #frame = document.createElement("iframe");
  readonly #bridge: Record<string, unknown> & { peek?: Peek } = {};
  #isLeaving = false;
  #isEngineWorded: ((error: Error) => boolean) | undefined;

  constructor(readonly session: Session) {
    const { order, scheduler } = session;
    const { artifact, probes } = order.job;
    this.scripts = new Scripts(artifact, artifact.page as WebPage);
    this.files = new Files(artifact.page as WebPage, order.units, {
      scheduler,
      publish: (content, type) => URL.createObjectURL(new Blob([content], { type })),
      script: (path, code) => this.scripts.add(path, guarded(code)),
      missing: (address) => {
        const frames = [...this.here(), ...this.scripts.find(address)];
        return () => session.missing(address, frames);
      },
      // A package that asks gets the failure that it would get offline. p5 does so for its translations.
      refuse: (address) => this.scripts.isOwn(this.stack()[0]) && session.refuse(address),
    });
    // Tests run at the checker's size everywhere.
    if (order.isElsewhere && !probes.some(({ kind }) => kind === "tests")) this.#frame.style.cssText = NARROW;
    this.#frame.title = "-";
    this.#frame.srcdoc = this.scripts.document(this.files, order.units, "parent.adopt(window)");
    let isAdopted = false;
    Reflect.set(self, "adopt", (page: Global) => {
      page.document.currentScript?.remove();
      if (page !== this.page) return;
      this.#isLeaving = false;
      if (isAdopted) session.reload();
      else this.#install(page);
      isAdopted = true;
    });
    this.loaded = new Promise((resolve) =>
      this.#frame.addEventListener("load", () => resolve(this.#finish()), { once: true }),
    );
    document.body.append(this.#frame);
    this.page = this.#frame.contentWindow as unknown as Global;
  }

  get isOpen(): boolean {
    return this.#frame.isConnected;
  }

  /** Evaluates code where the top-level names of the page's scripts are seen. Of its modules, the last counts. */
  readonly peek: Peek = (code) => (this.#bridge.peek ?? this.page.eval)(code);

  /** The page's calls that are under way. An error of the keeper's would not show them. */
  stack(): Frame[] {
    return this.page ? framesOf(new this.page.Error()) : [];
  }

  /** The same, as lines of the source. */
  here(): Frame[] {
    return this.scripts.locate(undefined, this.stack());
  }

  /** The line of an error that nobody caught, as the checker compares it. */
  shorten(thrown: unknown, detail: string): string {
    const isReworded =
      thrown instanceof this.page.DOMException || (isError(thrown) && this.#isEngineWorded?.(thrown));
    return isReworded && this.session.order.job.throws ? `Uncaught ${shortName(thrown as Error)}` : detail;
  }

  close(): void {
    this.#frame.remove();
    this.scripts.close();
    this.files.close();
  }

  #install(page: Global): void {
    const { session, scripts } = this;
    const { order, scheduler, host, chance } = session;
    const reloader = { reload: () => session.reload() };
    defineHidden(
      page,
      BRIDGE,
      Object.assign(this.#bridge, {
        ...session.ledger.bridge,
        tick: session.tick,
        guard: guarded,
        take: createPackages(page, (id) => order.units[id], true).take,
        hold: <T>(work: Promise<T>) => scheduler.hold(work),
        restore: (element: HTMLScriptElement) => scripts.restore(element),
        location: (location: unknown) => (location === page.location ? reloader : location),
      }),
    );
    defineHidden(page, "console", session.console);
    intercept(page.Function.prototype, "toString", (native, self) =>
      withoutReports(native.call(self) as string),
    );
    installWebPrinter(page, host);
    const { printWeb } = host;
    host.printWeb = (value, view, level) => printDom(page, value, view) ?? printWeb?.(value, view, level);
    host.proxyTarget = watchProxies(page);
    watchIterators(page);
    installIntl(page);
    installTimers(page, scheduler);
    if (order.manner === "check") session.turns.install(page);
    installStores(page as unknown as Window, session.stores, chance.now);
    chance.install(page, host);
    Object.assign(page, session.dialogs);
    this.files.install(page);
    keepFromLeaving(page, reloader.reload, (address) => session.notify(["web_stays", { address }]));
    if (order.job.throws) this.#isEngineWorded = watchAuthorship(page, () => true);
    if (order.isElsewhere) disguise(page);
    watchFocus(page, !!order.isQuiet);

    // The browser takes its time to refuse another address, and the verdict must wait for that.
    page.addEventListener("beforeunload", () => {
      this.#isLeaving = order.manner === "check";
      scheduler.holdWhile(() => this.#isLeaving);
    });

    const fail = (event: Event, thrown: unknown, reported: Frame[]) => {
      event.preventDefault();
      session.fail(thrown, reported);
    };
    page.addEventListener("error", (event) =>
      fail(event, event.error, [{ path: event.filename, line: event.lineno }]),
    );
    page.addEventListener("unhandledrejection", (event) => fail(event, event.reason, []));
    const spoilt = ({ target }: Event) => {
      const image = target as HTMLImageElement;
      const address = image.localName === "img" && !image.onerror && image.getAttribute("src");
      if (address) session.missing(address, scripts.find(address));
    };
    page.document.addEventListener("error", spoilt, true);
  }

  #finish(): void {
    const { page, scripts, session } = this;
    for (const element of [...page.document.scripts]) scripts.restore(element);
    // WebKit has no event for an error after a module's first `await`.
    for (const url of scripts.modules)
      (page.eval(`import("${url}")`) as Promise<unknown>).catch((thrown) => session.fail(thrown));
    const { documentElement } = page.document;
    if (session.scheduler.isPaced)
      new page.ResizeObserver(() => session.send({ height: documentElement.scrollHeight })).observe(
        documentElement,
      );
    // Browsers ignore this attribute in a frame like ours.
    page.document.querySelector<HTMLElement>("[autofocus]")?.focus({ preventScroll: true });
  }
}
