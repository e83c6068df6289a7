// `becomes=`: keeps the learner's passing answers, and lends them to the cards that import the files they become.

import type { Answerable, PageData } from "../../generated.ts";
import { filesOf } from "../data.ts";
import { all, button, make, remark, say } from "../dom.ts";
import type { load } from "../lazy.ts";
import type { Ending } from "../sandbox/protocol.ts";
import { store } from "../stage/device.ts";
import type { Answer } from "../storage/store.ts";
import type { Code } from "./code.ts";
import type { Program } from "./program.ts";

/** Tells this page's cards of a change. Other tabs hear of it through `storage`. */
const CHANGED = "answers-changed";

/** So many answers are listed without a fold. */
const UNFOLDED = 3;

function onChange(listener: () => void): void {
  // A page that Back brings out of the browser's cache has missed what happened meanwhile.
  for (const type of [CHANGED, "storage", "pageshow"]) addEventListener(type, listener);
}

function update(file: string, change: Partial<Answer>): void {
  store.set("answer", file, { ...store.get("answer", file), ...change }, "text" in change);
  dispatchEvent(new Event(CHANGED));
}

/** The learner's answer, if it was written for the file as it now is. */
function answerTo({ file, version }: Answerable): Answer | undefined {
  const answer = store.get("answer", file);
  return answer?.version === version ? answer : undefined;
}

/** Opens each folded file once its exercise is passed, or its solution has been shown. */
export function reveal({ answerables = {} }: PageData): void {
  const show = () => {
    for (const pane of all(".secret > .pane")) {
      const file = answerables[pane.dataset.file ?? ""]?.file;
      if (file && store.get("answer", file)) pane.parentElement?.classList.remove("secret");
    }
  };
  for (const solution of all<HTMLDetailsElement>("[data-becomes] .solution")) {
    const file = solution.closest<HTMLElement>("[data-becomes]")?.dataset.becomes ?? "";
    solution.addEventListener("toggle", () => solution.open && update(file, {}));
  }
  onChange(show);
  show();
}

/** Keeps an answer that has passed its tests, if a game could run it, and says which it is. */
export async function adopt(
  file: string,
  code: Code,
  { tests }: Ending,
  said: HTMLElement,
  loadPart: typeof load,
) {
  const part = code.page.answerables?.[file];
  if (!part || !tests?.every(({ status }) => status === "passed")) return;
  const { missingFrom } = await loadPart("compiler");
  const { version, exports } = part;
  const { main: text = "", ...others } = code.own.files;
  const [written, compiled] = [filesOf(code.page, code.own.version), await code.compile()];
  const name = missingFrom("artifact" in compiled ? compiled.artifact.entry.code : "", exports);
  const isHelped = Object.keys(others).some((path) => path !== "input" && others[path] !== written[path]);
  update(file, name || isHelped ? {} : { version, text, isOff: false });
  if (name) said.append(remark("plain", say("answer_lacks", { name })));
  else said.append(isHelped ? remark("plain", say("answer_helped")) : remark("good", say("answer_adopted")));
}

/** The paths of a card's files that are the learner's answers now. */
export function lentTo({ panes }: Program): string[] {
  return [...panes].flatMap(([path, pane]) => (pane.isLent ? [path] : []));
}

/**
 * Has a card run and download the learner's answers in the place of the lesson's files, and say so under its bar, with
 * a switch for each. `changed` is called whenever that gives the card other code.
 */
export function lend(program: Program, changed: () => void): void {
  const { card, page, panes } = program;
  const [summary, list] = [
    make("summary", { className: "count" }),
    make("ul", { ariaLabel: say("answers_yours") }),
  ];
  const fold = make("details", { className: "yours live" }, summary, list);
  const parts = [...panes].flatMap(([path, pane]) => {
    const part = page.answerables?.[path];
    if (!part) return [];
    const [words, flip] = [make("a", { href: part.url }), () => !answerTo(part)?.isOff];
    const toggle = button("", () => update(part.file, { isOff: flip() }), "quiet");
    const row = list.appendChild(make("li", {}, words, toggle));
    return [{ pane, part, row, words, toggle }];
  });
  const show = () => {
    const before = parts.map(({ pane }) => pane.shown);
    for (const { pane, part, row, words, toggle } of parts) {
      const answer = answerTo(part);
      pane.lend(answer?.isOff ? undefined : answer?.text);
      // A file that was edited in this card is neither the answer nor the lesson's.
      row.hidden = !answer || pane.text !== pane.original;
      row.classList.toggle("on", pane.isLent);
      words.textContent = say(pane.isLent ? "answer_runs" : "answer_rests", {
        file: pane.element.dataset.name ?? "",
      });
      toggle.textContent = say(pane.isLent ? "answer_off" : "answer_on");
    }
    const count = parts.filter(({ row }) => !row.hidden).length;
    const lent = parts.filter(({ pane }) => pane.isLent).length;
    summary.textContent = say("answers_count", { count: lent });
    fold.hidden = count === 0;
    // A long list would push the game out of sight.
    if (summary.hidden !== count <= UNFOLDED) fold.open = summary.hidden = count <= UNFOLDED;
    return parts.some(({ pane }, index) => pane.shown !== before[index]);
  };
  card.querySelector(".bar")?.after(fold);
  onChange(() => show() && changed());
  addEventListener("program-changed", show);
  show();
}
