// `predict`, `blanks` and `order`: what stands in a program's place until the learner has worked it out.

import type { Blanks, BlockData } from "../../generated.ts";
import { tidy } from "../../runtime/tidy.ts";
import { all, button, find, make, say } from "../dom.ts";
import type { Task } from "../progress.ts";

import "./puzzles.css";

/** What a puzzle makes of a run. */
interface Verdict {
  isOver: boolean;
  phrase: string;
  /** For a wrong answer: the text that the output is not, and the phrase that names it. */
  missed?: [text: string, name: string];
}

export interface Puzzle {
  /** The program as the learner has it so far. */
  code(): string;
  /** What they must still do before it can run. */
  missing(): string | undefined;
  judge(printed: string): Verdict;
  reset(): void;
  remove(): void;
}

/** One kind of puzzle: what it shows for the code, and under it. */
interface Board extends Pick<Puzzle, "code" | "missing"> {
  view: HTMLElement;
  tray: (Node | string)[];
  judge?: Puzzle["judge"];
}

export function pose(
  kind: string,
  card: HTMLElement,
  code: string,
  data: BlockData,
  task: Task,
  giveUp: () => void,
): Puzzle {
  const pane = find("[data-file=main]", card);
  const [element, skip] = [
    make("div", { className: "puzzle live" }),
    button(say("give_up"), giveUp, "quiet tools give-up"),
  ];
  const expected = data.versions[0].output?.text ?? "";
  const goal = expected
    ? [make("p", {}, say("goal")), make("pre", { className: "code", tabIndex: 0 }, expected)]
    : [];
  let board: Board;
  const reset = () => {
    const listing = find("pre", pane).cloneNode(true) as HTMLElement;
    // It is kept for print only, if an editor has stood in its place.
    listing.classList.remove("paper");
    board =
      kind === "predict"
        ? predict(listing, code, task)
        : data.kind === "run" && data.blanks
          ? blanks(listing, code, data.blanks, task)
          : order(listing, code, task);
    element.replaceChildren(
      board.view,
      make("div", { className: "tray" }, ...board.tray, ...(board.judge ? [] : goal)),
    );
  };
  reset();

  pane.after(element);
  find(".actions", card).append(skip);
  // Any answer that prints the output is right, and so is the author's own when the output varies.
  const byOutput = (printed: string): Verdict =>
    printed === expected || board.code() === code
      ? { isOver: true, phrase: "right" }
      : { isOver: false, phrase: "wrong", missed: [expected, "diff_wanted"] };
  const remove = () => {
    element.remove();
    skip.remove();
  };
  return {
    code: () => board.code(),
    missing: () => board.missing(),
    judge: (printed) => (board.judge ?? byOutput)(printed),
    reset() {
      task.keep("");
      reset();
    },
    remove,
  };
}

function predict(view: HTMLElement, code: string, task: Task): Board {
  const guess = make("textarea", {
    className: "text-field",
    rows: 2,
    spellcheck: false,
    autocapitalize: "off",
    value: task.answer,
  });
  guess.oninput = () => task.keep(guess.value);
  // Nobody should have to guess the console's spacing or its choice of quotes.
  const loosely = (text: string) =>
    text
      .replaceAll('"', "'")
      .replace(/\s*([[\]{},:])\s*/g, "$1")
      .replace(/\s+/g, " ")
      .trim();
  return {
    view,
    tray: [make("label", {}, say("predict"), guess)],
    code: () => code,
    missing() {
      if (guess.value.trim()) return undefined;
      guess.focus();
      return say("predict_first");
    },
    judge: (printed) =>
      loosely(guess.value) === loosely(printed)
        ? { isOver: true, phrase: "predict_right" }
        : { isOver: true, phrase: "predict_wrong", missed: [tidy(guess.value), "diff_guess"] },
  };
}

function blanks(view: HTMLElement, code: string, { gaps, decoys }: Blanks, task: Task): Board {
  const words = [...new Set([...gaps.map((gap) => code.slice(...gap)), ...decoys])].sort();
  // The author may have changed the words since.
  const kept = task.answer.split("\n").map((word) => (words.includes(word) ? word : ""));
  const filled = gaps.map((_, index) => kept[index] ?? "");
  let chosen = Math.max(0, filled.indexOf(""));
  const draw = () => {
    for (const [index, hole] of holes.entries()) {
      hole.textContent = filled[index] ?? "";
      hole.ariaLabel = say("gap", { number: index + 1, word: filled[index] || say("gap_empty") });
      hole.ariaPressed = `${index === chosen}`;
    }
  };
  const changed = () => {
    task.keep(filled.join("\n"));
    draw();
  };
  const choose = (index: number) => {
    [chosen, filled[index]] = [index, ""];
    changed();
  };
  const fill = (word: string) => {
    filled[chosen] = word;
    if (filled.includes("")) chosen = filled.indexOf("");
    changed();
  };
  const holes = gaps.map((_, index) => button("", () => choose(index), "gap"));
  for (const [index, gap] of [...gaps.entries()].reverse())
    replaceText(view, gap, holes[index] as HTMLElement);
  view.removeAttribute("tabindex");
  view.style.setProperty("--gap", `${Math.max(...words.map((word) => word.length))}ch`);
  draw();
  const bank = make(
    "div",
    { className: "row", role: "group", ariaLabel: say("bank") },
    ...words.map((word) => button(word, () => fill(word), "word")),
  );
  return {
    view,
    tray: [make("p", {}, say("blanks")), bank],
    code: () =>
      gaps.reduceRight(
        (text, [start, end], index) => text.slice(0, start) + filled[index] + text.slice(end),
        code,
      ),
    missing: () => (filled.includes("") ? say("blanks_first") : undefined),
  };
}

/** Puts an element in the place of some characters of highlighted code. */
function replaceText(listing: HTMLElement, [start, end]: [number, number], element: HTMLElement): void {
  const range = new Range();
  const walker = document.createTreeWalker(listing, NodeFilter.SHOW_TEXT);
  for (let offset = 0; offset < end && walker.nextNode(); ) {
    const { length } = walker.currentNode as Text;
    if (offset <= start) range.setStart(walker.currentNode, Math.min(start - offset, length));
    range.setEnd(walker.currentNode, Math.min(end - offset, length));
    offset += length;
  }
  range.deleteContents();
  range.insertNode(element);
}

function order(listing: HTMLElement, code: string, task: Task): Board {
  // An empty line can matter only inside a template.
  const lines = all(".l", listing).filter((line) => code.includes("`") || line.textContent.trim());
  const list = make("ol", { className: "lines" });
  const status = make("p", { className: "unseen", role: "status" });
  const text = () => all(".l", list).map((line) => line.textContent);
  const solution = lines.map((line) => line.textContent).join("");
  const rows = lines.map((line) => sortableRow(line, status, () => task.keep(text().join(""))));
  for (let tries = 0; tries < 20 && (!tries || text().join("") === solution); tries++)
    list.append(...shuffled(rows));
  // Each line that the learner has placed goes to the end in its turn. The author may have changed others since.
  const unplaced = new Set(all(".l", list));
  for (const kept of task.answer.split(/(?<=\n)/)) {
    const line = [...unplaced].find(({ textContent }) => textContent === kept);
    if (line && unplaced.delete(line)) list.append(line.closest("li") as HTMLElement);
  }
  return {
    view: list,
    tray: [make("p", {}, say("order")), status],
    code: () => (text().join("") === solution ? code : text().join("")),
    missing: () => undefined,
  };
}

/** A line that moves by its buttons, by the arrow keys on them, or by dragging its grip. */
function sortableRow(line: HTMLElement, status: HTMLElement, onMove: () => void): HTMLElement {
  // The neighbour moves, not the row, so that the row keeps the focus and the pointer.
  const move = (step: number) => {
    const other = step < 0 ? row.previousElementSibling : row.nextElementSibling;
    if (other) row[step < 0 ? "after" : "before"](other);
    const rows = [...(row.parentElement?.children ?? [])];
    status.textContent = say("moved", { number: rows.indexOf(row) + 1, count: rows.length });
    onMove();
  };
  const mover = (step: number, sign: string, key: string) =>
    make(
      "button",
      {
        className: "quiet",
        ariaLabel: say(key, { line: line.textContent.trim() }),
        onclick: () => move(step),
      },
      sign,
    );
  const grip = make("span", { className: "grip" });
  const row = make(
    "li",
    {},
    grip,
    make("code", {}, line),
    mover(-1, "↑", "move_up"),
    mover(1, "↓", "move_down"),
  );
  row.onkeydown = (event) => {
    const step = { ArrowUp: -1, ArrowDown: 1 }[event.key];
    if (!step) return;
    event.preventDefault();
    move(step);
  };
  row.onpointerdown = ({ target, pointerId, pointerType }) => {
    const isGrabbed = pointerType === "mouse" ? !(target instanceof HTMLButtonElement) : target === grip;
    if (isGrabbed) row.setPointerCapture(pointerId);
    row.classList.toggle("held", isGrabbed);
  };
  row.onpointermove = ({ pointerId, clientY }) => {
    if (!row.hasPointerCapture(pointerId)) return;
    const edge = (other: Element | null, side: "top" | "bottom") =>
      other?.getBoundingClientRect()[side] ?? Number.NaN;
    while (clientY < edge(row.previousElementSibling, "top") + row.offsetHeight) move(-1);
    while (clientY > edge(row.nextElementSibling, "bottom") - row.offsetHeight) move(1);
  };
  row.onlostpointercapture = () => row.classList.remove("held");
  line.classList.remove("marked");
  return row;
}

function shuffled<Item>(items: Item[]): Item[] {
  const keyed = items.map((item) => ({ item, key: Math.random() }));
  return keyed.sort((a, b) => a.key - b.key).map(({ item }) => item);
}
