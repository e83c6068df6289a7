import { all, find, remark, say } from "./dom.ts";
import type { Task } from "./progress.ts";

/** Grades a multiple-choice question. The explanation opens once it is right, or when the learner asks. */
export function wireQuiz(quiz: HTMLElement, task: Task): void {
  const choices = all(".choice", quiz);
  const status = find(":scope > .row [role=status]", quiz);
  const box = (choice: HTMLElement) => find<HTMLInputElement>("input", choice);
  const isChosen = (choice: HTMLElement) => box(choice).checked;
  for (const [index, choice] of choices.entries()) box(choice).checked = task.answer[index] === "1";
  const check = () => {
    if (!choices.some(isChosen)) return status.replaceChildren(remark("plain", say("choose")));
    const isRight = choices.every((choice) => isChosen(choice) === "right" in choice.dataset);
    status.replaceChildren(isRight ? remark("good", say("right")) : remark("bad", say("wrong")));
    if (!isRight) return;
    find<HTMLDetailsElement>(".answer", quiz).open = true;
    task.solve();
  };
  find("[data-do=check]", quiz).onclick = check;
  const group = find(".choices", quiz);
  group.onchange = () => {
    status.replaceChildren();
    task.keep(choices.map((choice) => Number(isChosen(choice))).join(""));
  };
  group.onkeydown = (event) =>
    void (event.key === "Enter" && event.target instanceof HTMLInputElement && check());
}
