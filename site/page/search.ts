// Search over every step of every course.

import MiniSearch from "minisearch";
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
  const index = new MiniSearch<Step>({
    fields: ["title", "heading", "prose", "code"],
    processTerm: fold,
    tokenize: (text) => text.split(/[^\p{L}\p{M}\p{N}]+/u),
    searchOptions: { boost: { title: 2, heading: 4, code: 0.5 }, prefix: true, combineWith: "AND" },
  });
  let isComplete = false;
  const update = () => {
    const exact = index.search(input.value);
    const found = exact.length ? exact : index.search(input.value, { fuzzy: 0.2 });
    list.replaceChildren(
      ...found.slice(0, MAX_RESULTS).map(({ id, terms }) => result(steps[id] as Step, terms, root)),
    );
    const count = found.length ? say("results", { count: found.length }) : say("no_results");
    status.textContent = isComplete ? input.value && count : say("loading");
  };
  input.oninput = update;
  list.onclick = () => dialog.close();
  dialog.onkeydown = (event) => steer(event, input, all("a", list));
  await index.addAllAsync(steps, { chunkSize: 500 });
  isComplete = true;
  update();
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
