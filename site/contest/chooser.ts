// Picks one player's bot from a list, or from a file that is read here and sent nowhere.

import { make, say } from "../page/dom.ts";
import { filePicker, labelled } from "./inputs.ts";
import type { Player } from "./record.ts";

/** The code of the bots in `bots/` by name, which `bundle.mjs` puts here. */
declare const BOTS: Record<string, string>;

export const EXAMPLES = Object.keys(BOTS);

const MAX_BYTES = 100_000;
/** The examples that the two players start with. */
const DEFAULTS = ["fencer", "wanderer"];

/** A bot on offer. */
export interface Contender {
  name: string;
  /** Its code, or how to get it. */
  code: string | (() => Promise<string>);
}

export class Chooser {
  readonly element: HTMLElement;
  readonly #list = make("select", { className: "text-field" });
  readonly #offered: Contender[] = [];

  /** `wanted` may name any bot. Without it the choice is an example, even if one of `bots` has that name too. */
  constructor(player: Player, bots: Contender[], wanted: string | undefined, changed: () => void) {
    const examples = Object.entries(BOTS).map(([name, code]) => ({ name, code }));
    this.#offer(say("arena_contestants"), bots);
    this.#offer(say("arena_examples"), examples);
    const named = this.#offered.findIndex(({ name }) => name === wanted);
    const fallback = this.#offered.findLastIndex(({ name }) => name === DEFAULTS[player]);
    this.#list.selectedIndex = named < 0 ? fallback : named;
    this.#list.onchange = changed;
    const local = this.#offer(say("arena_local"), []);
    const picker = filePicker(say("arena_local"), ".js", (file) => {
      this.#offered[bots.length + examples.length] = { name: file.name, code: () => read(file) };
      local.replaceChildren(new Option(file.name, "", false, true));
      local.hidden = false;
      changed();
    });
    const label = labelled(say(player ? "arena_orange" : "arena_blue"), this.#list);
    this.element = make("div", { className: `chooser player-${player}` }, label, picker);
  }

  get name(): string {
    return this.#chosen.name;
  }

  async code(): Promise<string> {
    const { code } = this.#chosen;
    return typeof code === "string" ? code : code();
  }

  get #chosen(): Contender {
    return this.#offered[this.#list.selectedIndex] as Contender;
  }

  #offer(label: string, bots: Contender[]): HTMLElement {
    this.#offered.push(...bots);
    const options = bots.map(({ name }) => new Option(name));
    return this.#list.appendChild(make("optgroup", { label, hidden: bots.length === 0 }, ...options));
  }
}

/** A file is read anew for each start. If it has been saved since, some browsers give its new text and others refuse. */
async function read(file: File): Promise<string> {
  const { name } = file;
  if (file.size > MAX_BYTES) throw new Error(say("arena_too_large", { name }));
  return file.text().catch(() => Promise.reject(new Error(say("arena_changed", { name }))));
}
