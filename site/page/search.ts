// Search over every step of every course.

import MiniSearch, { type SearchResult } from "minisearch";
import { all, find, make, say } from "./dom.ts";

import "./search.css";

/** As `src/render/search.rs` writes them. */
type Entries = [
  url: string,
  course: string | null,
  title: string,
  steps: [anchor: string, heading: string, prose: string, code: string][],
][];

interface Step {
  id: number;
  url: string;
  course: string | null;
  title: string;
  heading: string;
  prose: string;
  code: string;
}

const FIELDS = ["title", "heading", "prose", "code"] as const;
/** How many steps are indexed before the page gets a turn. */
const SLICE = 100;
const MAX_RESULTS = 30;
/** How many characters of prose a result shows. */
const EXCERPT = 150;

let isWired = false;

export async function wire(dialog: HTMLDialogElement, root: URL, entries: Promise<Entries>): Promise<void> {
  if (isWired) return;
  const [input, list, status] = [
    find<HTMLInputElement>("input", dialog),
    find("ol", dialog),
    find("[role=status]", dialog),
  ];
  status.textContent = say("loading");
  const steps = flatten(await entries);
  if (isWired) return;
  isWired = true;
  const index = new Index(steps);
  const show = () => {
    const found = index.search(input.value);
    const shown = found.slice(0, MAX_RESULTS).map(({ id, terms }) => result(steps[id] as Step, terms, root));
    // The list does not change under a learner who is choosing from it.
    if (!list.contains(document.activeElement)) list.replaceChildren(...shown);
    const count = found.length ? say("results", { count: found.length }) : say("no_results");
    status.textContent = index.isComplete ? input.value && count : say("loading");
  };
  input.oninput = show;
  list.onclick = () => dialog.close();
  dialog.onkeydown = (event) => steer(event, input, all("a", list));
  show();
  while (!index.isComplete) {
    await new Promise((resolve) => setTimeout(resolve));
    index.grow();
  }
  show();
}

/** Indexing a large site takes seconds, so it goes in slices, and what is asked for goes first. */
class Index {
  readonly #known = new MiniSearch<Step>({
    fields: [...FIELDS],
    processTerm: fold,
    tokenize: words,
    searchOptions: { boost: { title: 2, heading: 4, code: 0.5 }, prefix: true, combineWith: "AND" },
  });
  readonly #waiting: Set<Step>;

  constructor(steps: Step[]) {
    this.#waiting = new Set(steps);
  }

  get isComplete(): boolean {
    return this.#waiting.size === 0;
  }

  /** Indexes a slice of the steps that are waiting and wanted. */
  grow(isWanted: (step: Step) => boolean = () => true): void {
    let room = SLICE;
    for (const step of this.#waiting) {
      if (!isWanted(step)) continue;
      this.#known.add(step);
      this.#waiting.delete(step);
      if (--room === 0) return;
    }
  }

  /** The steps that have every word, or failing that, words like them. */
  search(query: string): SearchResult[] {
    const patterns = words(query).map((word) => new RegExp(word, "i"));
    this.grow((step) => patterns.every((pattern) => FIELDS.some((field) => pattern.test(step[field]))));
    const exact = this.#known.search(query);
    return exact.length ? exact : this.#known.search(query, { fuzzy: 0.2 });
  }
}

function words(text: string): string[] {
  return text.split(/[^\p{L}\p{M}\p{N}]+/u);
}

function flatten(entries: Entries): Step[] {
  let id = 0;
  return entries.flatMap(([url, course, title, steps]) =>
    steps.map(([anchor, heading, prose, code]) => ({
      id: id++,
      url: `${url}#${anchor}`,
      course,
      title,
      heading,
      prose,
      code,
    })),
  );
}

/** Letter case and accents do not count. */
function fold(text: string): string {
  return (/\W/.test(text) ? text.normalize("NFD").replace(/\p{M}/gu, "") : text).toLowerCase();
}

/** The arrows move between the box and the results, and Enter in the box takes the first. */
function steer(event: KeyboardEvent, input: HTMLElement, links: HTMLElement[]): void {
  const stops = [input, ...links];
  const move = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (move) stops[stops.indexOf(event.target as HTMLElement) + move]?.focus();
  else if (event.key === "Enter" && event.target === input) links[0]?.click();
  else if (event.key === "Escape") input.closest("dialog")?.close();
  else return;
  event.preventDefault();
}

function result(step: Step, terms: string[], root: URL): HTMLElement {
  const trail = [step.course, step.heading && step.title].filter(Boolean).join(" › ");
  const parts = [
    make("small", {}, trail),
    make("strong", {}, step.heading || step.title),
    make("span", {}, ...excerpt(step.prose, terms)),
  ];
  return make("li", {}, make("a", { href: root + step.url }, ...parts));
}

/** The prose around the first term that it has, with the terms marked. */
function excerpt(prose: string, terms: string[]): (Node | string)[] {
  const pieces = prose.split(/([\p{L}\p{M}\p{N}]+)/u);
  const isTerm = (piece: string) => terms.includes(fold(piece));
  const start = Math.max(pieces.findIndex(isTerm) - 12, 0);
  let length = 0;
  const shown = pieces.slice(start).filter((piece) => {
    length += piece.length;
    return length <= EXCERPT;
  });
  const marked = shown.map((piece) => (isTerm(piece) ? make("mark", {}, piece) : piece));
  return [start ? "…" : "", ...marked, length > EXCERPT ? "…" : ""];
}
