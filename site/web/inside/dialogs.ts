// A page's `alert`, `prompt` and `confirm`, which print and never block.

import { installDialogs } from "../../runtime/dialogs.ts";
import type { Global } from "../../runtime/host.ts";
import type { Notice } from "../protocol.ts";

interface Needs {
  print(line: string): void;
  /** A question has no answer left. */
  runOut(problem: string): void;
  notify(notice: Notice): void;
}

/** When the answers have run out it takes them from the start, since a learner may click often. */
export function createDialogs(input: string | null, { print, runOut, notify }: Needs) {
  const strict = {} as Global;
  const setAnswers = installDialogs(strict, print, (problem) => {
    runOut(problem);
    throw new Error(problem);
  });
  setAnswers(input);
  const next = (ask: () => unknown) => {
    try {
      return ask();
    } catch {
      setAnswers(input);
      return undefined;
    }
  };
  const lenient =
    (name: "prompt" | "confirm") =>
    (question = "", suggested = "") => {
      const answer = next(strict[name]) ?? next(strict[name]) ?? (name === "confirm" || `${suggested}`);
      notify(["web_answered", { question: `${question}`, answer: JSON.stringify(answer) }]);
      return answer;
    };
  return { alert: strict.alert, prompt: lenient("prompt"), confirm: lenient("confirm") };
}
