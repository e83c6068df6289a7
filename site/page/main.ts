// The script of every page. Without it a lesson is one readable page; with it, steps that can be worked through.

import type { PageData } from "../generated.ts";
import { startContents } from "./contents.ts";
import { all, embedded, find, make, say } from "./dom.ts";
import { load, loadScript, NotLoaded, root } from "./lazy.ts";
import { startLesson } from "./lesson.ts";
import { Store } from "./storage/store.ts";

const html = document.documentElement;
const store = new Store(root.pathname, () => notice(say("not_saved")));
const query = new URLSearchParams(location.search);
const isLive = !query.has("all") && html.dataset.page !== "print";
const isLesson = html.dataset.page === "lesson";

// This much happens before anything is drawn.
html.classList.add("has-script", "starting", isLive ? "is-live" : "is-paper");
if (isLive && isLesson) html.classList.add(chosenView() === "page" ? "is-page" : "is-steps");
html.classList.toggle("no-side", store.get("choice", "contents") === "closed");
html.dataset.theme = store.get("theme", "site") ?? "";

addEventListener("DOMContentLoaded", () => {
  html.classList.remove("starting");
  const page = embedded<PageData>("data");
  wireHeader(page);
  if (isLive) startLesson(page, store, isLesson);
  startContents(page, store);
  wireFigures().finally(markFound);
});

addEventListener("unhandledrejection", (event) => {
  if (!(event.reason instanceof NotLoaded)) return;
  event.preventDefault();
  notice(say("not_loaded"));
});

// Print has no way to open a fold, and not every browser lets a style do it.
addEventListener("beforeprint", () => {
  const closed = all<HTMLDetailsElement>("main details:not([open])");
  const toggle = () => {
    for (const fold of closed) fold.open = !fold.open;
  };
  toggle();
  addEventListener("afterprint", toggle, { once: true });
});

/** The learner's choice of view wins over the author's. A link makes it, and it leaves the URL once it is stored. */
function chosenView(): string | undefined {
  const view = query.get("view");
  if (view && store.set("choice", "view", view))
    history.replaceState(null, "", location.pathname + location.hash);
  return store.get("choice", "view") ?? html.dataset.view;
}

async function wireFigures(): Promise<void> {
  if (!document.querySelector(".step :is(img, .diagram, .tabbed)")) return;
  const { wireTabs, wireZoom } = await load("figures");
  wireZoom();
  if (isLive) wireTabs(store);
}

/** Marks the words of the search that led here, if one did. */
async function markFound(): Promise<void> {
  const found = store.get("found", "site");
  // Some hosts drop the end of an address.
  if (!found?.path.startsWith(location.pathname)) return;
  store.remove("found", "site");
  (await load("search")).markFound(found.query, found.reading);
}

function wireHeader(page: PageData): void {
  const open = async (name: string) => {
    const dialog = find<HTMLDialogElement>(`[id="page.${name}"]`);
    // The search box can take typing while it loads, but a button that did nothing would look broken.
    if (name === "saved") (await load("transfer")).wire(dialog, store);
    dialog.showModal();
    if (name !== "search") return;
    dialog.querySelector("input")?.select();
    (await load("search")).wire(dialog, root, store, () => loadEntries(page));
  };
  if (query.has("all")) for (const link of all<HTMLAnchorElement>(".languages a")) link.search = "all";
  for (const printer of all("[data-print]")) printer.onclick = () => print();
  for (const opener of all("[data-open]")) opener.onclick = () => open(opener.dataset.open ?? "");
  addEventListener("keydown", (event) => {
    // A dialog that has just closed may still have the focus.
    const isTyping = (event.target as Element)
      .closest("input, textarea, .pane, .stage, dialog")
      ?.checkVisibility();
    if (isTyping || event.key !== (event.ctrlKey || event.metaKey ? "k" : "/")) return;
    // A contest's pages have no search.
    if (!document.getElementById("page.search")) return;
    event.preventDefault();
    open("search");
  });
  all("[data-theme-switch]").forEach(wireThemeSwitch);
}

/** Only the small script with their version is never taken from a cache. */
async function loadEntries<Entries>({ entries }: PageData): Promise<Entries> {
  const version = await loadScript("searchVersion", `tickbook/search-version.js?${Date.now()}`);
  return loadScript("entries", ...entries.map((address) => `${address}?${version}`));
}

function wireThemeSwitch(toggle: HTMLElement): void {
  const isDark = () =>
    html.dataset.theme ? html.dataset.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  toggle.ariaPressed = `${isDark()}`;
  toggle.onclick = () => {
    const theme = isDark() ? "light" : "dark";
    html.dataset.theme = theme;
    toggle.ariaPressed = `${isDark()}`;
    store.set("theme", "site", theme);
  };
}

function notice(text: string): void {
  document.querySelector(".toast")?.remove();
  (document.querySelector("dialog[open]") ?? document.querySelector("main") ?? document.body).append(
    make(
      "p",
      {
        className: "notice toast live",
        role: "alert",
        onclick: (event) => (event.target as Element).remove(),
      },
      text,
    ),
  );
}
