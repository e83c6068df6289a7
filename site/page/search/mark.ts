// Marks what was searched for on the page that a result opens.

import { addressed, all, make } from "../dom.ts";
import { places, type Term } from "./terms.ts";

/** Text that is not prose or code, or that a script of ours owns. */
const UNMARKED = "script, style, math, svg, button, .cm-editor, .stage";

export function mark(terms: Term[]): void {
  for (const old of all("mark.found")) old.replaceWith(...old.childNodes);
  const step = addressed()?.closest(".step") ?? document.querySelector(".step");
  const marks = [document.querySelector("main h1"), step].flatMap((part) =>
    part ? markIn(part, terms) : [],
  );
  const body = marks.filter((found) => !found.closest("h1, h2, .solution, .help"));
  const isShown = (found: Element) => found.checkVisibility();
  if (!body.some(isShown)) body.slice(0, 1).forEach(reveal);
  const first = body.find(isShown);
  if (first && first.getBoundingClientRect().bottom > innerHeight - 100)
    first.scrollIntoView({ block: "center" });
}

/** A term may run over several nodes, as it does in coloured code. */
function markIn(part: Element, terms: Term[]): HTMLElement[] {
  const walker = document.createTreeWalker(part, NodeFilter.SHOW_TEXT);
  const nodes: [node: Text, start: number][] = [];
  let text = "";
  while (walker.nextNode()) {
    const node = walker.currentNode as Text;
    if (node.parentElement?.closest(UNMARKED)) continue;
    // Cells and items need not have a space between them.
    if (!node.previousSibling && node.parentElement?.matches("td, th, li, p, div, summary, pre > *"))
      text += "\n";
    nodes.push([node, text.length]);
    text += node.data;
  }
  const marks: HTMLElement[] = [];
  // From the end, so that cutting a node leaves the earlier offsets in it true.
  for (const [start, end] of places(terms, text).reverse()) {
    for (const [node, at] of nodes.filter(([node, at]) => at < end && start < at + node.length).reverse()) {
      const range = new Range();
      range.setStart(node, Math.max(start - at, 0));
      range.setEnd(node, Math.min(end - at, node.length));
      const found = make("mark", { className: "found" });
      range.surroundContents(found);
      marks.unshift(found);
    }
  }
  return marks;
}

/** Opens the folds and the tab that hold a mark. */
function reveal(found: Element): void {
  for (let fold = found.closest("details"); fold; fold = fold.parentElement?.closest("details") ?? null)
    fold.open = true;
  const panel = found.closest<HTMLElement>("[data-tab]");
  const tabs = panel?.parentElement ? all("[role=tab]", panel.parentElement) : [];
  tabs.find((tab) => tab.textContent === panel?.dataset.tab)?.click();
}
