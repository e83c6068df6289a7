// The search dialog.

import { all, find, make, say } from "../dom.ts";
import type { Store } from "../storage/store.ts";
import { type Entries, type Step, search, stepsOf } from "./find.ts";
import { mark } from "./mark.ts";
import { fold, hits, places, readings, type Term } from "./terms.ts";

import "./search.css";

const MAX_RESULTS = 30;
/** How many characters of its line a result shows, and how many of them stand before the first hit. */
const EXCERPT = 150;
const LEAD = 40;

let isWired = false;

export async function wire(
  dialog: HTMLDialogElement,
  root: URL,
  store: Store,
  load: () => Promise<Entries>,
): Promise<void> {
  if (isWired) return;
  const [input, list, status] = [
    find<HTMLInputElement>("input", dialog),
    find("ol", dialog),
    find("[role=status]", dialog),
  ];
  status.textContent = say("loading");
  const steps = await load().then(stepsOf, () => undefined);
  if (!steps) status.textContent = say("search_not_loaded");
  if (isWired || !steps) return;
  isWired = true;
  const show = () => {
    const query = input.value.trim();
    const { found, reading } = search(steps, query);
    const terms = readings(query)[reading] ?? [];
    list.replaceChildren(...found.slice(0, MAX_RESULTS).map((step) => result(step, terms, root)));
    status.textContent =
      query && (found.length ? say("results", { count: found.length }) : say("no_results"));
    list.onclick = ({ target }) => {
      const link = (target as Element).closest("a");
      if (!link) return;
      dialog.close();
      // This page only changes its step. Another finds the query in storage, which keeps it out of the URL.
      if (link.pathname === location.pathname && !location.search) afterStep(link, () => mark(terms));
      else store.set("found", "site", { path: link.pathname, query, reading });
    };
  };
  input.oninput = show;
  dialog.onkeydown = (event) => steer(event, input, all("a", list));
  show();
}

/** Marks a query on the page that its result has opened. */
export function markFound(query: string, reading: number): void {
  mark(readings(query)[reading] ?? []);
}

function afterStep(link: HTMLAnchorElement, action: () => void): void {
  if (link.href === location.href) setTimeout(action);
  else addEventListener("hashchange", action, { once: true });
}

/** The arrows move between the box and the results, and Enter in the box takes the first. */
function steer(event: KeyboardEvent, input: HTMLElement, links: HTMLElement[]): void {
  // These keys belong to an input method. Safari ends the composition before it reports the last of them.
  if (event.isComposing || event.keyCode === 229) return;
  const stops = [input, ...links];
  const move = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (move) stops[stops.indexOf(event.target as HTMLElement) + move]?.focus();
  else if (event.key === "Enter" && event.target === input) links[0]?.click();
  else if (event.key === "Escape") input.closest("dialog")?.close();
  else return;
  event.preventDefault();
}

function result(step: Step, terms: Term[], root: URL): HTMLElement {
  const trail = [step.course, step.heading && step.title].filter(Boolean).join(" › ");
  const [prose, code] = [bestLine(step.prose, terms), bestLine(step.code, terms)];
  const [tag, { line }] = code.count > prose.count ? (["code", code] as const) : (["span", prose] as const);
  const parts = [
    make("small", {}, trail),
    make("strong", {}, ...excerpt(step.heading || step.title, terms)),
    make(tag, { dir: "auto" }, ...excerpt(line, terms)),
  ];
  return make("li", {}, make("a", { href: root + step.url }, ...parts));
}

/** The first of the lines that have the most terms. */
function bestLine(text: string, terms: Term[]): { line: string; count: number } {
  const rate = (line: string) => ({
    line,
    count: terms.filter((term) => hits(term, fold(line), 1).length).length,
  });
  return text
    .split("\n")
    .map(rate)
    .reduce((best, next) => (next.count > best.count ? next : best));
}

/** A line around its first hit, with the hits marked. */
function excerpt(line: string, terms: Term[]): (Node | string)[] {
  const found = places(terms, line);
  const first = found[0]?.[0] ?? 0;
  const from = Math.max(Math.min(first - LEAD, line.length - EXCERPT), 0);
  const space = line.indexOf(" ", from);
  let done = from > 0 && space >= 0 && space < first ? space + 1 : from;
  const [parts, end]: [(Node | string)[], number] = [[done ? "…" : ""], done + EXCERPT];
  for (const [start, stop] of found.filter(([start]) => start < end)) {
    parts.push(line.slice(done, start), make("mark", {}, line.slice(start, stop)));
    done = stop;
  }
  return [...parts, line.slice(done, Math.max(done, end)), line.length > end ? "…" : ""];
}
