// Records how far the learner is in a lesson.

import type { PageData } from "../generated.ts";
import { all, say } from "./dom.ts";
import { root } from "./lazy.ts";
import type { Progress, Store } from "./storage/store.ts";

/** Something in a step that can be got right. */
export interface Task {
  solved: boolean;
  solve(): void;
  /** The guess, the choices or the state of a puzzle that the learner last gave, as text. */
  answer: string;
  keep(answer: string): void;
}

/** A step is done once it has been seen and its tasks are solved. */
export class Tracker {
  #current: HTMLElement | undefined;

  constructor(
    readonly page: PageData,
    readonly steps: HTMLElement[],
    readonly store: Store,
    readonly isLesson: boolean,
  ) {}

  visit(step: HTMLElement): void {
    this.#current = step;
    this.#reach([step.dataset.step ?? ""]);
  }

  task(element: HTMLElement): Task {
    const step = element.closest(".step") as HTMLElement;
    const name = marksOf(step)[all("[data-task]", step).indexOf(element) + 1] ?? "";
    const solved = !!this.#stored()?.reached.includes(name);
    // Only a block that is a task has a chip.
    const chip = element.querySelector(".solved");
    chip?.toggleAttribute("hidden", !solved);
    const task: Task = {
      solved,
      answer: this.#stored()?.answers?.[name] ?? "",
      solve: () => {
        task.solved = true;
        chip?.removeAttribute("hidden");
        this.#reach([name], {}, true);
      },
      keep: (answer) => {
        task.answer = answer;
        this.#reach([], { [name]: answer });
      },
    };
    return task;
  }

  /** Read afresh each time, since another tab may have added to it. */
  #stored(): Progress | undefined {
    return this.store.get("progress", this.page.key);
  }

  #reach(marks: string[], answers: Record<string, string> = {}, isWork = false): void {
    if (!this.isLesson) return;
    const [stored, needs] = [this.#stored(), this.steps.map(marksOf)];
    const reached = new Set([...(stored?.reached ?? []), ...marks]);
    const done = needs.map((marks) => marks.every((mark) => reached.has(mark)));
    for (const list of all(".track, .outline"))
      for (const [index, link] of all("a", list).entries()) tick(link, done[index] ?? false);
    for (const link of all(".side li > [aria-current=page]")) tick(link, !done.includes(false));
    const anchor = this.#current?.querySelector(".prose > h2")?.id ?? "";
    const progress = {
      reached: [...reached],
      needs,
      answers: { ...stored?.answers, ...answers },
      done: done.filter(Boolean).length,
      steps: done.length,
      title: document.querySelector("main h1")?.textContent ?? document.title,
      url: location.href.slice(root.href.length).replace(/[?#].*|$/, `#${anchor}`),
      next: this.page.next,
      at: Date.now(),
    };
    this.store.set("progress", this.page.key, progress, isWork);
  }
}

export function isDone(progress?: Progress): boolean {
  return progress !== undefined && progress.done >= progress.steps;
}

/** Shows on a link whether its step or lesson is done. */
export function tick(link: HTMLElement, isTicked: boolean): void {
  link.classList.toggle("done", isTicked);
  link.ariaDescription = isTicked ? say("done") : null;
}

/** What a step asks for: its own key for being seen, then a name for each task. */
function marksOf(step: HTMLElement): string[] {
  const key = step.dataset.step ?? "";
  return [key, ...all("[data-task]", step).map((_, index) => `${key}/${index}`)];
}
