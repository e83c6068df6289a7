// One step at a time, or all on one page. The URL names the step, so links, reloads and the browser's Back button all work.

import { addressed, all, find } from "./dom.ts";

/** Where arrow keys have a meaning of their own. */
const OWNS_ARROWS = "input, textarea, select, video, audio, dialog, pre, .table, .formula, .card";

export function startSteps(steps: HTMLElement[], onShow: (step: HTMLElement) => void): void {
  // A theme may leave the pager out, and a lesson of one step has no counter.
  const back = document.querySelector<HTMLAnchorElement>("a[rel=prev]");
  const next = document.querySelector<HTMLAnchorElement>("a[rel=next]");
  const counter = document.querySelector(".counter");
  const [before = "", after = ""] = [back?.href, next?.href];
  const heading = (index: number) => steps[index]?.querySelector<HTMLElement>(".prose > h2");
  const hash = (index: number) => heading(index) && `#${encodeURIComponent(heading(index)?.id ?? "")}`;
  let current = 0;

  const show = (fallback: number) => {
    const target = addressed();
    const found = steps.findIndex((step) => step.contains(target));
    current = found < 0 ? Math.min(fallback, steps.length - 1) : found;
    // If the author renames this step's heading, a reload still finds it by its number.
    history.replaceState({ step: current }, "");
    for (const [index, step] of steps.entries()) step.classList.toggle("current", index === current);
    showPlace(current);
    if (counter) counter.textContent = `${current + 1}/${steps.length}`;
    back?.setAttribute("href", hash(current - 1) ?? before);
    next?.setAttribute("href", hash(current + 1) ?? after);
    next?.classList.toggle("within", current + 1 < steps.length);
    const step = steps[current] as HTMLElement;
    // Prose that fits the window stays in sight while the code beside it scrolls.
    const prose = find(".prose", step);
    prose.classList.toggle("fits", prose.offsetHeight < innerHeight - 100);
    onShow(step);
    return target;
  };

  nameStep(steps);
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
    const onward = document.dir === "rtl" ? -1 : 1;
    const to = hash(current + ({ ArrowLeft: -onward, ArrowRight: onward }[event.key] ?? Number.NaN));
    if (to) location.hash = to;
  });
}

/** On one page, a step is seen once it is in the window, and the current one is the first that is well inside it. */
export function followScroll(steps: HTMLElement[], onSee: (step: HTMLElement) => void): void {
  nameStep(steps)?.scrollIntoView();
  const seen = new IntersectionObserver((changes) => {
    for (const { isIntersecting, target } of changes) if (isIntersecting) onSee(target as HTMLElement);
  });
  const follow = () =>
    showPlace(steps.findIndex((step) => step.getBoundingClientRect().bottom > innerHeight / 4));
  for (const step of steps) seen.observe(step);
  addEventListener("scroll", follow, { passive: true });
  follow();
}

/** Marks the current step in the lists of steps, and has the switches of language and view keep it. */
function showPlace(current: number): void {
  for (const list of all(".track, .outline"))
    for (const [index, link] of all("a", list).entries())
      link.ariaCurrent = index === current ? "step" : null;
  for (const link of all<HTMLAnchorElement>(".languages a, a[data-view]")) link.hash = `step.${current + 1}`;
}

/** Anchors differ between languages, so a switch names a step by its number. This puts its anchor in the URL. */
function nameStep(steps: HTMLElement[]): Element | null | undefined {
  const number = Number(/^#step\.(\d+)$/.exec(location.hash)?.[1]);
  const heading = steps[number - 1]?.querySelector(".prose > h2");
  if (number)
    history.replaceState(null, "", heading ? `#${encodeURIComponent(heading.id)}` : location.pathname);
  return number > 1 ? heading : undefined;
}
