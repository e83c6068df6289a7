// The Game page: choose two bots, watch them play, keep the tally.

import { button, make, remark, say } from "../page/dom.ts";
import { Chooser, type Contender } from "./chooser.ts";
import { Duel } from "./duel.ts";
import { Field } from "./field.ts";
import { filePicker, labelled, select } from "./inputs.ts";
import { both, type Pace, type Pair, readRecordings } from "./record.ts";
import { listOfGames, tableOfWins } from "./tally.ts";
import type { Match } from "./words.ts";

export interface Options {
  /** Bots to offer ahead of the built-in ones. */
  bots?: Contender[];
  /** The names of the two that are chosen at first. */
  players?: string[];
  pace?: Pace;
}

export class Arena {
  readonly #field = new Field();
  readonly #choosers: Pair<Chooser>;
  readonly #pace = select({ race: say("arena_race"), alternate: say("arena_alternate") });
  readonly #count = select({ 1: "1", 5: "5", 20: "20" });
  readonly #seed = make("input", {
    className: "text-field",
    type: "number",
    min: "0",
    max: `${2 ** 32 - 1}`,
    placeholder: say("arena_random"),
  });
  readonly #problem = make("div", { role: "alert" });
  readonly #tally = make("div", { className: "tally" });
  readonly #stop = button(say("arena_stop"), () => this.#running?.abort());
  /** The finished games of the bots that are chosen. */
  #games: Match[] = [];
  #bots: string[] = [];
  #running: AbortController | undefined;

  constructor(element: HTMLElement, { bots = [], players = [], pace = "race" }: Options = {}) {
    this.#choosers = both((player) => new Chooser(player, bots, players[player], () => this.#clear()));
    this.#pace.value = pace;
    this.#pace.onchange = () => this.#clear();
    this.#stop.disabled = true;
    this.#stop.type = "button";
    const settings = [
      labelled(say("arena_pace"), this.#pace),
      labelled(say("arena_games"), this.#count),
      labelled(say("arena_seed"), this.#seed),
    ];
    const start = make("button", { className: "primary" }, say("arena_start"));
    const open = filePicker(say("arena_open"), ".json", (file) =>
      this.replay(file.text(), [say("arena_first"), say("arena_second")]),
    );
    const form = make(
      "form",
      {},
      ...this.#choosers.map((chooser) => chooser.element),
      make("div", { className: "settings" }, ...settings),
      make("div", { className: "row" }, start, this.#stop, open),
    );
    form.onsubmit = (event) => {
      event.preventDefault();
      this.#field.element.scrollIntoView({ block: "nearest" });
      this.#start();
    };
    form.append(this.#problem);
    element.append(
      make("div", { className: "arena" }, make("div", {}, form, this.#field.element, this.#tally)),
    );
  }

  /** Lists recorded games and shows the first. In ranked games the bots change seats, and the first wins a draw. */
  async replay(text: Promise<string>, names: Pair<string>, areRanked = false): Promise<void> {
    this.#clear();
    try {
      this.#games = readRecordings(await text).map((recording, index) => {
        const isSwapped = areRanked && index % 2 === 1;
        const earlier = areRanked ? names[0] : undefined;
        return { recording, isSwapped, earlier, names: isSwapped ? [names[1], names[0]] : names };
      });
      const [first] = this.#games;
      if (first) this.#field.show(first);
      this.#showTally(names);
      this.#field.element.scrollIntoView({ block: "nearest" });
    } catch {
      this.explain(say("arena_not_recording"));
    }
    this.#games = [];
  }

  /** Says why there is no game to watch. */
  explain(problem: string): void {
    this.#problem.replaceChildren(remark("bad", problem));
  }

  async #start(): Promise<void> {
    this.#running?.abort();
    const running = new AbortController();
    this.#running = running;
    this.#stop.disabled = false;
    this.#problem.replaceChildren();
    try {
      await this.#play(running.signal);
    } catch (error) {
      if (!running.signal.aborted) this.explain(error instanceof Error ? error.message : `${error}`);
    }
    if (this.#running !== running) return;
    this.#stop.disabled = true;
    if (running.signal.aborted) this.#field.skip();
  }

  async #play(signal: AbortSignal): Promise<void> {
    const names = both((player) => this.#choosers[player].name);
    const bots = await Promise.all(both((player) => this.#choosers[player].code()));
    // A local file may have been edited, and the tally is of one pair of bots.
    if (bots.some((code, player) => code !== this.#bots[player])) this.#games = [];
    this.#bots = bots;
    const firstSeed = this.#seed.value ? this.#seed.valueAsNumber : Math.floor(Math.random() * 1e6);
    const [count, pace] = [Number(this.#count.value), this.#pace.value as Pace];
    for (let game = 0; game < count; game++) {
      const { recording, finished } = new Duel(bots, (firstSeed + game) >>> 0, pace, signal);
      this.#field.show({ recording, names });
      this.#games.push({ recording: await finished, names });
      this.#showTally(names);
    }
  }

  #showTally(names: Pair<string>): void {
    this.#tally.replaceChildren(tableOfWins(this.#games, names), listOfGames(this.#games, this.#field));
  }

  #clear(): void {
    this.#running?.abort();
    this.#games = [];
    this.#tally.replaceChildren();
    this.#problem.replaceChildren();
  }
}
