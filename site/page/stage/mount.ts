// `replay`, `play` and `widget` blocks. The last two are the author's own code, and run in the page.

import type { Options } from "../../contest/arena.ts";
import type { Game } from "../../runtime/game.ts";
import { filesOf, type PageData } from "../data.ts";
import { button, find, remark, say } from "../dom.ts";
import { load } from "../lazy.ts";

/** The second argument of a widget's `mount`. */
const tools = {
  /** Puts a game in an element, as a `play` block does. */
  play: async (element: HTMLElement, game: Game) => new (await load("player")).Player(element, game),
  /** The player's keys and touch pads, for a game that keeps its own clock. */
  controls: async (players: number) => new (await load("player")).Controls(players),
  /** Puts a player of frames in an element, as a `replay` block does. */
  replay: async (element: HTMLElement, frames: unknown[]) => (await load("replay")).replay(element, frames),
  /** Puts the Game page of the Web Worker Contest in an element. */
  arena: async (element: HTMLElement, options?: Options) =>
    new (await load("contest")).Arena(element, options),
};

/** Beside a puzzle or an exercise it waits to be asked for, since it may give the answer away. */
export function mountReplay(card: HTMLElement): void {
  mount(card, async (stage) => {
    const waits = card.closest(".step")?.querySelector(".program[data-task]");
    if (waits) await new Promise<void>((asked) => stage.append(button(say("show_replay"), asked)));
    stage.replaceChildren();
    await tools.replay(stage, JSON.parse(find("script", card).textContent));
    if (waits) find("button", stage).focus();
  });
}

export function mountPlay(card: HTMLElement, page: PageData): void {
  mount(card, async (stage) => tools.play(stage, (await importProgram(page, card.dataset.play)).default));
}

export function mountWidget(card: HTMLElement, page: PageData): void {
  mount(card, async (stage) => (await importProgram(page, card.dataset.widget)).mount(stage, tools));
}

function mount(card: HTMLElement, start: (stage: HTMLElement) => Promise<unknown>): void {
  const stage = find(".stage", card);
  start(stage).catch((error) => stage.append(remark("bad", `${error}`)));
}

async function importProgram(page: PageData, index?: string) {
  const version = page.programs[Number(index)]?.versions[0];
  return version && (await load("player")).importModule(filesOf(page, version), version.path);
}
