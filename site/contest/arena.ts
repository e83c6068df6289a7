// The Game page: choose two bots, watch them play, keep the tally.

import { button, make, remark } from "../page/dom.ts";
import { Duel } from "./duel.ts";
import { Field, number, verdict } from "./field.ts";
import {
  average,
  both,
  type Pace,
  type Pair,
  PLAYERS,
  type Recording,
  readRecordings,
  winner,
} from "./record.ts";

/** The code of the bots in `bots/` by name, which `bundle.mjs` puts here. */
declare const BOTS: Record<string, string>;

const MAX_BYTES = 100_000;

/** A bot on offer. */
export interface Contender {
  name: string;
  /** Its code, or how to get it. */
  code: string | (() => Promise<string>);
}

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
  readonly #pace = select({ race: "Race", alternate: "Take turns" });
  readonly #count = select({ 1: "1", 5: "5", 20: "20" });
  readonly #seed = make("input", { type: "number", min: "0", max: `${2 ** 32 - 1}`, placeholder: "random" });
  readonly #problem = make("div", { role: "alert" });
  readonly #tally = make("div", { className: "tally" });
  readonly #stop = button("Stop", () => this.#running?.abort());
  /** The finished games of the bots that are chosen, each with the names of its players. */
  #games: { recording: Recording; names: Pair<string>; isSwapped: boolean }[] = [];
  #running: AbortController | undefined;

  constructor(element: HTMLElement, { bots = [], players = [], pace = "race" }: Options = {}) {
    const [first = "fencer", second = "wanderer"] = players;
    this.#choosers = both(
      (player) => new Chooser(player, bots, player ? second : first, () => this.#clear(), this.#fail),
    );
    this.#pace.value = pace;
    this.#pace.onchange = () => this.#clear();
    this.#stop.disabled = true;
    this.#stop.type = "button";
    const settings = [
      labelled("Pace", this.#pace),
      labelled("Games", this.#count),
      labelled("Seed", this.#seed),
    ];
    const start = make("button", { className: "primary" }, "Start");
    const open = filePicker("Open a recording", ".json", (file) =>
      this.replay(file.text(), ["First", "Second"]),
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

  /** Lists recorded games and shows the first. With `swapsSeats`, the bots change seats from game to game. */
  async replay(text: Promise<string>, names: Pair<string>, swapsSeats = false): Promise<void> {
    this.#clear();
    try {
      this.#games = readRecordings(await text).map((recording, index) => {
        const isSwapped = swapsSeats && index % 2 === 1;
        return { recording, isSwapped, names: isSwapped ? [names[1], names[0]] : names };
      });
      const [first] = this.#games;
      if (first) this.#field.show(first.recording, first.names);
      this.#showTally(names);
    } catch {
      this.#fail("That is not a recording from tickbook.");
    }
    this.#games = [];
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
      if (!running.signal.aborted) this.#fail(`${error}`);
    }
    if (this.#running !== running) return;
    this.#stop.disabled = true;
    if (running.signal.aborted) this.#field.skip();
  }

  async #play(signal: AbortSignal): Promise<void> {
    const chosen = both((player) => this.#choosers[player].chosen);
    const names = both((player) => chosen[player].name);
    const bots = await Promise.all(both((player) => codeOf(chosen[player])));
    const firstSeed = this.#seed.value ? this.#seed.valueAsNumber : Math.floor(Math.random() * 1e6);
    const [count, pace] = [Number(this.#count.value), this.#pace.value as Pace];
    for (let game = 0; game < count; game++) {
      const { recording, finished } = new Duel(bots, (firstSeed + game) >>> 0, pace, signal);
      this.#field.show(recording, names);
      this.#games.push({ recording: await finished, names, isSwapped: false });
      this.#showTally(names);
    }
  }

  #showTally(names: Pair<string>): void {
    const wins = both(
      (bot) =>
        this.#games.filter(({ recording, isSwapped }) => winner(recording) === (bot ^ +isSwapped)).length,
    );
    const fields = average(
      this.#games.map(({ recording, isSwapped }) => ({
        fields: both((bot) => recording.fields[bot ^ +isSwapped] ?? 0),
      })),
    );
    const row = (tag: "th" | "td", ...cells: string[]) =>
      make("tr", {}, ...cells.map((cell) => make(tag, {}, cell)));
    const rows = PLAYERS.map((bot) => row("td", names[bot], `${wins[bot]}`, number(fields[bot])));
    const games = this.#games.map(({ recording, names }) => {
      const watch = button(`Seed ${recording.seed}`, () => this.#field.show(recording, names), "link");
      return make("li", {}, watch, ` ${verdict(recording, names)}`);
    });
    this.#tally.replaceChildren(
      make("table", {}, row("th", "Tally", "Wins", "Average fields"), ...rows),
      make("ol", { reversed: true }, ...games.reverse()),
    );
  }

  #clear(): void {
    this.#running?.abort();
    this.#games = [];
    this.#tally.replaceChildren();
    this.#problem.replaceChildren();
  }

  readonly #fail = (problem: string) => this.#problem.replaceChildren(remark("bad", problem));
}

/** Picks one player's bot from a list, or from a file that is read here and sent nowhere. */
class Chooser {
  readonly element: HTMLElement;
  readonly #list = make("select");
  readonly #offered: Contender[] = [];

  constructor(
    player: number,
    bots: Contender[],
    name: string,
    changed: () => void,
    fail: (problem: string) => void,
  ) {
    this.#offer("Contestants", bots);
    this.#offer(
      "Examples",
      Object.entries(BOTS).map(([name, code]) => ({ name, code })),
    );
    this.#list.selectedIndex = Math.max(
      0,
      this.#offered.findIndex((bot) => bot.name === name),
    );
    this.#list.onchange = changed;
    const local = this.#offer("Local file", []);
    const picker = filePicker("Local file", ".js", async (file) => {
      if (file.size > MAX_BYTES) return fail(`${file.name} is over the limit of 100,000 bytes.`);
      const at = this.#offered.length - local.children.length;
      this.#offered[at] = { name: file.name, code: await file.text() };
      local.replaceChildren(new Option(file.name, "", false, true));
      local.hidden = false;
      changed();
    });
    const label = labelled(player ? "Orange" : "Blue", this.#list);
    this.element = make("div", { className: `chooser player-${player}` }, label, picker);
  }

  get chosen(): Contender {
    return this.#offered[this.#list.selectedIndex] as Contender;
  }

  #offer(label: string, bots: Contender[]): HTMLElement {
    this.#offered.push(...bots);
    const options = bots.map(({ name }) => new Option(name));
    return this.#list.appendChild(make("optgroup", { label, hidden: bots.length === 0 }, ...options));
  }
}

async function codeOf({ code }: Contender): Promise<string> {
  return typeof code === "string" ? code : code();
}

function select(options: Record<string, string>): HTMLSelectElement {
  return make("select", {}, ...Object.entries(options).map(([value, text]) => new Option(text, value)));
}

function labelled(text: string, control: HTMLElement): HTMLElement {
  return make("label", {}, make("small", {}, text), control);
}

function filePicker(text: string, accept: string, picked: (file: File) => void): HTMLElement {
  const input = make("input", { type: "file", accept, className: "unseen" });
  input.onchange = () => {
    const [file] = input.files ?? [];
    if (file) picked(file);
    // So that the same file counts as a change once it has been edited.
    input.value = "";
  };
  return make("label", { className: "button" }, text, input);
}
