// Finds the steps that have a query. It reads all of their text each time: that is quicker than building an index
// of a large book would be, and it finds operators and the words of languages without spaces.

import { fold, hits, isEdge, readings, type Term } from "./terms.ts";

/** As `src/render/search.rs` writes them. */
export type Entries = [
  url: string,
  course: string | null,
  title: string,
  steps: [anchor: string, heading: string, prose: string, code: string][],
][];

export interface Step {
  url: string;
  course: string | null;
  title: string;
  heading: string;
  prose: string;
  code: string;
  /** The title, heading, prose and code as they are searched. */
  folded: string[];
}

/** What a hit counts for in each of those. */
const WEIGHTS = [5, 8, 2, 1];

/** More hits than this in one text add nothing. */
const ENOUGH = 4;

export function stepsOf(entries: Entries): Step[] {
  return entries.flatMap(([url, course, title, steps]) =>
    steps.map(([anchor, heading, prose, code]) => {
      const folded = [title, heading, prose, code].map(fold);
      return { url: `${url}#${anchor}`, course, title, heading, prose, code, folded };
    }),
  );
}

/** The steps that have every term of the strictest reading that any has, the best first. */
export function search(steps: Step[], query: string): { found: Step[]; reading: number } {
  for (const [reading, terms] of readings(query).entries()) {
    const scored = steps
      .map((step) => ({ step, score: score(step, terms) }))
      .filter(({ score }) => score > 0);
    if (scored.length)
      return { found: scored.sort((a, b) => b.score - a.score).map(({ step }) => step), reading };
  }
  return { found: [], reading: 0 };
}

function score(step: Step, terms: Term[]): number {
  let total = 0;
  for (const term of terms) {
    const before = total;
    for (const [field, text] of step.folded.entries()) {
      const found = hits(term, text, ENOUGH);
      const isWhole = found.some(([start, end]) => isEdge(text, start) && isEdge(text, end));
      total += (WEIGHTS[field] ?? 0) * Math.sqrt(found.length) * (isWhole ? 3 : 1);
    }
    if (total === before) return 0;
  }
  return total;
}
