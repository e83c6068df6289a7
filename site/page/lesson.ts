// Brings a lesson's blocks to life, each step's when it is first shown.

import type { PageData } from "../generated.ts";
import { mountBlock } from "./blocks/index.ts";
import { mountReplay } from "./blocks/replay.ts";
import { filesOf, type Source, sameFiles } from "./data.ts";
import { all, find, isolate, say } from "./dom.ts";
import { load } from "./lazy.ts";
import { Tracker } from "./progress.ts";
import { wireQuiz } from "./quiz.ts";
import { followScroll, startSteps } from "./steps.ts";
import { sortDrafts } from "./storage/drafts.ts";
import type { Store } from "./storage/store.ts";

/** An index is no lesson: it shows all its steps, and keeps no progress. */
export function startLesson(page: PageData, store: Store, isLesson: boolean): void {
  hideHeadingsFromScripts();
  const steps = all(".step");
  const progress = new Tracker(page, steps, store, isLesson);
  const blocks = steps.flatMap((step) =>
    // Games come last, so that each program keeps the place that its drafts are stored under.
    [...all("[data-program]", step), ...all("[data-play]", step)].flatMap((element, index) => {
      const data = page.blocks[Number(element.dataset.program ?? element.dataset.play)];
      if (!data) return [];
      return {
        element,
        data,
        place: `${step.dataset.step}/${index}`,
        original: filesOf(page, data.versions[0]),
      };
    }),
  );
  const { programs, strays } = sortDrafts(store, page, blocks);
  for (const stray of strays)
    load("transfer").then(({ showStray }) =>
      find(".steps").before(showStray(stray, say("attempt_stray"), store)),
    );

  if (page.answerables) load("answers").then(({ reveal }) => reveal(page));

  const sourceAt = (index: number): Source => {
    const { data, drafts } = programs.find(({ data }) => data === page.blocks[index]) as (typeof programs)[0];
    const version = data.versions[drafts.active?.edit ?? 0] ?? data.versions[0];
    const files = { ...filesOf(page, version), ...drafts.files(drafts.active) };
    // A try-it edit is for its own step. It may break the program on purpose, which must not break the steps after it.
    return sameFiles(files, filesOf(page, version))
      ? { version: data.versions[0], files: drafts.original }
      : { version, files };
  };
  const mounted = new Set<HTMLElement>();
  const mount = (step: HTMLElement) => {
    if (mounted.has(step)) return;
    mounted.add(step);
    const each = (selector: string, start: (card: HTMLElement) => void) => {
      for (const card of all(selector, step)) isolate(card, start);
    };
    each("[data-program], [data-play], [data-widget]", (card) => {
      const data = page.blocks[Number(card.dataset.program ?? card.dataset.play ?? card.dataset.widget)];
      const drafts = programs.find(({ element }) => element === card)?.drafts;
      if (data) mountBlock(data, { card, step, page, drafts, progress, sourceAt });
    });
    each(".quiz", (card) => wireQuiz(card, progress.task(card)));
    each("[data-replay]", mountReplay);
  };
  const visit = (step: HTMLElement) => {
    mount(step);
    progress.visit(step);
  };
  const isPaged = document.documentElement.classList.contains("is-steps");
  if (isPaged) startSteps(steps, visit);
  else steps.forEach(mount);
  if (isLesson && !isPaged) followScroll(steps, (step) => progress.visit(step));
  addEventListener("keydown", runOnShortcut);
}

/** Browsers make a global of every id, so a library would take the heading of `## p5` or `## Exports` for code. */
function hideHeadingsFromScripts(): void {
  for (const heading of all("main :is(h1, h2, h3, h4, h5, h6)[id]")) {
    if (Reflect.get(window, heading.id) !== heading) continue;
    Object.defineProperty(window, heading.id, { value: undefined, writable: true, configurable: true });
  }
}

/** Ctrl+Enter runs the program that has the focus, or else the first one that is not scrolled away. */
function runOnShortcut(event: KeyboardEvent): void {
  const target = event.target as HTMLElement;
  if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey) || target.closest("dialog, .stage")) return;
  const card =
    target.closest(".program, .play") ??
    all(".program").find((card) => card.getBoundingClientRect().bottom > 0);
  if (!card) return;
  event.preventDefault();
  find("[data-do=run]", card).click();
}
