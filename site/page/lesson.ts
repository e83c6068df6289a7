// Brings a lesson's blocks to life, each step's when it is first shown, and records how far the learner is.

import { filesOf, type PageData } from "./data.ts";
import { all, find, say } from "./dom.ts";
import { root } from "./lazy.ts";
import { Program } from "./program/program.ts";
import { showStray } from "./program/shelf.ts";
import { wireQuiz } from "./quiz.ts";
import { mountPlay, mountReplay, mountWidget } from "./stage/mount.ts";
import { startSteps } from "./steps.ts";
import { sortDrafts } from "./storage/drafts.ts";
import type { Store } from "./storage/store.ts";

/** `paged` shows one step at a time. An index shows them all. */
export function startLesson(page: PageData, store: Store, paged: boolean): void {
  const steps = all(".step");
  const progress = new Progress(page.key, steps, store, paged);
  const blocks = steps.flatMap((step) =>
    all("[data-program]", step).flatMap((element, index) => {
      const data = page.programs[Number(element.dataset.program)];
      return data
        ? [
            {
              element,
              data,
              place: `${step.dataset.step}/${index}`,
              original: filesOf(page, data.versions[0]),
            },
          ]
        : [];
    }),
  );
  const { programs, strays } = sortDrafts(store, page.lesson, blocks);
  find(".steps").before(...strays.map((stray) => showStray(stray, say("attempt_stray"), store)));

  const mounted = new Set<HTMLElement>();
  const mount = (step: HTMLElement) => {
    if (mounted.has(step)) return;
    mounted.add(step);
    for (const block of programs) {
      if (!step.contains(block.element)) continue;
      const program = new Program(
        block.element,
        page,
        block.data,
        block.drafts,
        progress.task(block.element),
      );
      for (const edit of all(`[data-edit="${block.element.dataset.program}"]`, step)) {
        edit.onclick = () => program.tryEdit(Number(edit.dataset.version));
      }
    }
    for (const quiz of all(".quiz", step)) wireQuiz(quiz, progress.task(quiz));
    for (const element of all("[data-replay]", step)) mountReplay(element);
    for (const element of all("[data-play]", step)) mountPlay(element, page);
    for (const element of all("[data-widget]", step)) mountWidget(element, page);
  };
  const visit = (step: HTMLElement) => {
    mount(step);
    progress.visit(step);
  };
  if (paged) startSteps(steps, visit);
  else steps.forEach(mount);
  addEventListener("keydown", runOnShortcut);
}

/** Ctrl+Enter runs the program that has the focus, or else the first one that is not scrolled away. */
function runOnShortcut(event: KeyboardEvent): void {
  const target = event.target as HTMLElement;
  if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey) || target.closest("dialog, .stage")) return;
  const card =
    target.closest(".program") ?? all(".program").find((card) => card.getBoundingClientRect().bottom > 0);
  if (!card) return;
  event.preventDefault();
  find("[data-do=run]", card).click();
}

/** Something in a step that can be got right. */
export interface Task {
  solved: boolean;
  solve(): void;
}

/** A step is done once it has been seen and its tasks are solved. */
class Progress {
  #current: HTMLElement | undefined;

  constructor(
    readonly key: string,
    readonly steps: HTMLElement[],
    readonly store: Store,
    readonly isLesson: boolean,
  ) {}

  visit(step: HTMLElement): void {
    this.#current = step;
    this.#reach(step.dataset.step ?? "");
  }

  task(element: HTMLElement): Task {
    const step = element.closest(".step") as HTMLElement;
    const name = marksOf(step)[all("[data-task]", step).indexOf(element) + 1] ?? "";
    const solved = this.#reached().includes(name);
    const chip = find(".solved", element);
    chip.hidden = !solved;
    const solve = () => {
      chip.hidden = false;
      this.#reach(name);
    };
    return { solved, solve };
  }

  /** Read afresh each time, since another tab may have added to it. */
  #reached(): string[] {
    return this.store.get("progress", this.key)?.reached ?? [];
  }

  #reach(mark: string): void {
    if (!this.isLesson) return;
    const reached = new Set([...this.#reached(), mark]);
    const done = this.steps.map((step) => marksOf(step).every((needed) => reached.has(needed)));
    for (const [index, link] of all(".track a").entries()) link.classList.toggle("done", done[index]);
    this.store.set("progress", this.key, {
      reached: [...reached],
      done: done.filter(Boolean).length,
      steps: done.length,
      title: find("h1").textContent,
      url: location.href
        .slice(root.href.length)
        .replace(/[?#].*|$/, `#${find(".prose > h2", this.#current).id}`),
      at: Date.now(),
    });
  }
}

/** What a step asks for: its own key for being seen, then a name for each task. */
function marksOf(step: HTMLElement): string[] {
  const key = step.dataset.step ?? "";
  return [key, ...all("[data-task]", step).map((_, index) => `${key}/${index}`)];
}
