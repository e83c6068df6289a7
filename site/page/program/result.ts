// Says how a run went: against the verified output, or test by test.

import type { Shown, TestResult } from "../../generated.ts";
import { tidy } from "../../runtime/tidy.ts";
import { make, remark, say } from "../dom.ts";
import { load } from "../lazy.ts";
import type { Task } from "../progress.ts";

/** `printed` is tidy. `isEdited` says that the code is the learner's, and so may well print something else. */
export function compare(printed: string, { text, standing }: Shown, isEdited: boolean): Node[] {
  if (standing === "sample") return [remark("plain", say("varies"))];
  // A checked output is tidy already. An unchecked one is as the author typed it, without blank lines at its end.
  const isSame = standing === "unchecked" ? printed.trimEnd() === tidy(text) : printed === text;
  if (standing === "unchecked" && (isSame || !text)) return [remark("plain", say("unchecked"))];
  if (isSame) return [remark("good", say(isEdited ? "same_edited" : "same"))];
  const reason = isEdited
    ? "differs_edited"
    : { verified: "differs", unchecked: "differs_unchecked", "engine-defined": "differs_engine" }[standing];
  return [
    remark(reason === "differs" ? "bad" : "plain", say(reason)),
    difference(printed, text, standing === "unchecked" ? "diff_lesson" : "diff_verified"),
  ];
}

/** The lines that differ, which are drawn once their part has loaded. The phrase `name` says what was expected. */
export function difference(printed: string, expected: string, name: string): HTMLElement {
  const element = make("div", { className: "difference", ariaLive: "off", ariaBusy: "true" });
  const legend = make("small", {}, `- ${say(name)}   + ${say("diff_here")}`);
  load("difference")
    .then(
      ({ drawDifference }) => element.append(legend, drawDifference(expected, printed)),
      () => element.append(remark("plain", say("diff_not_loaded"))),
    )
    .finally(() => element.removeAttribute("aria-busy"));
  return element;
}

/** Shows each test in `list`, and says how many passed. */
export function grade(tests: TestResult[], list: HTMLElement, task: Task): Node {
  const canStep = !!list.closest(".card")?.querySelector(".actions [data-do=step]");
  list.replaceChildren(...tests.map((test, index) => testRow(test, index, canStep)));
  const count = (wanted: string) => tests.filter(({ status }) => status === wanted).length;
  const passed = count("passed");
  if (passed === tests.length) task.solve();
  const tone = passed === tests.length ? "good" : count("failed") ? "bad" : "plain";
  return remark(
    tone,
    say(passed === tests.length ? "tests_all" : "tests_some", { passed, count: tests.length }),
  );
}

function testRow(
  { name, status, message = "", call }: TestResult,
  index: number,
  canStep: boolean,
): HTMLElement {
  const row = make(
    "li",
    { className: status },
    make("span", { className: "unseen" }, `${say(status)}: `),
    name,
  );
  row.dataset.name = name;
  if (status === "unrecorded") row.append(make("p", {}, say("unrecorded_why")));
  if (call) row.append(make("samp", { className: "call" }, call));
  if (message) row.append(make("samp", {}, message.slice(0, 2000).trim()));
  if (status !== "failed" || !canStep) return row;
  const step = make("button", { className: "link" }, say("step_test"));
  Object.assign(step.dataset, { do: "step", row: index });
  row.append(step);
  return row;
}
