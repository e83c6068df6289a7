// The script of every page. Without it a lesson is one readable page; with it, steps that can be worked through.

import type { PageData } from "../generated.ts";
import { all, embedded, find, make, say } from "./dom.ts";
import { load, loadScript, root } from "./lazy.ts";
import { startLesson } from "./lesson.ts";
import { Store } from "./storage/store.ts";

const html = document.documentElement;
const store = new Store(root.pathname, () => notice(say("not_saved")));
const isLive = !new URLSearchParams(location.search).has("all");

// This much happens before anything is drawn.
html.classList.add("has-script", "starting", isLive ? "is-live" : "is-paper");
html.dataset.theme = store.get("theme", "site") ?? "";

addEventListener("DOMContentLoaded", () => {
  html.classList.remove("starting");
  const page = embedded<PageData>("data");
  wireHeader(page);
  if (isLive) startLesson(page, store, html.dataset.page === "lesson");
});

function wireHeader(page: PageData): void {
  const open = async (name: string) => {
    const dialog = find<HTMLDialogElement>(`[id="page.${name}"]`);
    // The search box can take typing while it loads, but a button that did nothing would look broken.
    if (name === "saved") (await load("transfer")).wire(dialog, store);
    dialog.showModal();
    if (name === "search") (await load("search")).wire(dialog, root, loadEntries(page));
  };
  for (const opener of all("[data-open]")) opener.onclick = () => open(opener.dataset.open ?? "");
  addEventListener("keydown", (event) => {
    const isTyping = (event.target as Element).closest("input, textarea, .pane, .stage, dialog");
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
  (document.querySelector("main") ?? document.body).append(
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
