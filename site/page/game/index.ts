// The part of the page's script that brings a `play` block to life.
//
// `live` joins the card to a `session`, which records inputs and has `workers` play them. `view` and `timeline` show it.

import type { BlockData } from "../../generated.ts";
import type { Place } from "../blocks/place.ts";
import type { shared } from "../blocks/play.ts";
import { filesOf } from "../data.ts";
import { all, find } from "../dom.ts";
import { download } from "./download.ts";
import { LiveGame } from "./live.ts";

import "./game.css";

export async function mountGame(
  data: BlockData,
  place: Place,
  { load, loadUnits, mountEditable, Code }: typeof shared,
) {
  const [{ card, page, sourceAt }, [version]] = [place, data.versions];
  const [{ Cabinet }, units, answers] = await Promise.all([
    load("player"),
    loadUnits(page, [version]),
    page.answerables && load("answers"),
  ]);
  const adapter = {
    // Nothing waits for a runner, since the game runs itself.
    runner: () => new Promise<never>(() => {}),
    run: () => game.run(),
    async download() {
      const build = await game.build();
      if (build && program) download(find(".name", card).textContent, build, answers?.lentTo(program));
    },
  };
  // A theme's template may have no editor.
  const program = card.querySelector(".pane") ? mountEditable(data, place, adapter) : undefined;
  if (program) answers?.lend(program, () => game.changed());
  const code = () => program?.code ?? new Code(page, { version, files: filesOf(page, version) }, sourceAt);
  const [id, panes] = [`${page.key} ${card.dataset.play}`, program?.panes ?? new Map()];
  const game = new LiveGame({ card, id, version, code, panes, load, loadUnits }, Cabinet, units);
  const opening = game.open();
  if (!program) return opening;

  addEventListener("program-changed", () => game.changed());
  find("[data-do=run]", card).onclick = () => game.run(true);
  find("[data-do=stop]", card).onclick = () => game.cancel();
  wireCode(card, () => {
    game.warm();
    load("compiler").catch(() => {});
  });
  return opening;
}

/** Makes the fold of the code and its button in the bar go together. */
function wireCode(card: HTMLElement, onOpen: () => void): void {
  const [fold, opener] = [find<HTMLDetailsElement>(".source", card), find("[data-do=edit]", card)];
  const summary = find("summary", fold);
  // An error or a try-it edit may open a file inside it.
  for (const file of all<HTMLDetailsElement>(".fold", fold))
    file.ontoggle = () => {
      fold.open ||= file.open;
    };
  const follow = () => {
    opener.ariaExpanded = `${fold.open}`;
    if (fold.open) onOpen();
  };
  fold.ontoggle = follow;
  follow();
  opener.onclick = () => {
    summary.click();
    if (fold.open) summary.focus({ preventScroll: true });
  };
  // Opening the code gives the card the whole width, which moves it.
  summary.onclick = () => requestAnimationFrame(() => card.scrollIntoView());
}
