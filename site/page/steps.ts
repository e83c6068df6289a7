// One step at a time. The URL names the step, so links, reloads and the browser's Back button all work.

import { all, find } from "./dom.ts";

/** Where arrow keys have a meaning of their own. */
const OWNS_ARROWS = "input, textarea, select, video, audio, dialog, pre, .table, .card";

export function startSteps(steps: HTMLElement[], onShow: (step: HTMLElement) => void): void {
  const links = all<HTMLAnchorElement>(".track a");
  // A theme may leave the pager out, and a lesson of one step has no counter.
  const back = document.querySelector<HTMLAnchorElement>("a[rel=prev]");
  const next = document.querySelector<HTMLAnchorElement>("a[rel=next]");
  const counter = document.querySelector(".counter");
  const [before = "", after = ""] = [back?.href, next?.href];
  const heading = (index: number) => steps[index]?.querySelector<HTMLElement>(".prose > h2");
  const hash = (index: number) => heading(index) && `#${encodeURIComponent(heading(index)?.id ?? "")}`;
  let current = 0;

  const show = (fallback: number) => {
    const target = document.getElementById(decode(location.hash.slice(1)));
    const found = steps.findIndex((step) => step.contains(target));
    current = found < 0 ? Math.min(fallback, steps.length - 1) : found;
    // If the author renames this step's heading, a reload still finds it by its number.
    history.replaceState({ step: current }, "");
    for (const [index, step] of steps.entries()) step.classList.toggle("current", index === current);
    for (const [index, link] of links.entries()) link.ariaCurrent = index === current ? "step" : null;
    if (counter) counter.textContent = `${current + 1}/${steps.length}`;
    back?.setAttribute("href", hash(current - 1) ?? before);
    next?.setAttribute("href", hash(current + 1) ?? after);
    next?.classList.toggle("within", current + 1 < steps.length);
    for (const link of all<HTMLAnchorElement>(".languages a")) link.hash = `step.${current + 1}`;
    const step = steps[current] as HTMLElement;
    // Prose that fits the window stays in sight while the code beside it scrolls.
    const prose = find(".prose", step);
    prose.classList.toggle("fits", prose.offsetHeight < innerHeight - 100);
    onShow(step);
    return target;
  };

  // Anchors differ between languages, so the language switch names a step by its number.
  const numbered = /^#step\.(\d+)$/.exec(location.hash);
  if (numbered) history.replaceState(null, "", hash(Number(numbered[1]) - 1) ?? location.pathname);
  show(history.state?.step ?? 0);

  addEventListener("hashchange", () => {
    const left = current;
    const target = show(history.state?.step ?? (location.hash ? current : 0));
    if (current === left) return;
    const start = heading(current);
    if (target && target !== start) return target.scrollIntoView();
    scrollTo(0, 0);
    start?.setAttribute("tabindex", "-1");
    start?.focus({ preventScroll: true });
  });

  addEventListener("keydown", (event) => {
    const isModified = event.altKey || event.ctrlKey || event.metaKey || event.shiftKey;
    if (isModified || event.defaultPrevented || (event.target as Element).closest(OWNS_ARROWS)) return;
    const to = hash(current + ({ ArrowLeft: -1, ArrowRight: 1 }[event.key] ?? Number.NaN));
    if (to) location.hash = to;
  });
}

function decode(text: string): string {
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}
