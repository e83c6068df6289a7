// Shows a game on the field while it is played or afterwards, at the viewer's own speed.

import { button, make, say } from "../page/dom.ts";
import { both, type Pair, PLAYERS, type Player } from "./record.ts";
import { Game, MOVES, SIZE } from "./referee.ts";
import { type Match, number, verdict } from "./words.ts";

/** Blue and orange stay apart for colour-blind eyes. `contest.css` has the same two. */
const COLOURS: Pair<Uint8Array> = [Uint8Array.of(61, 139, 242, 255), Uint8Array.of(245, 154, 49, 255)];
const EMPTY = Uint8Array.of(44, 52, 66, 255);
const HEAD = Uint8Array.of(255, 255, 255, 255);
/** Moves a second. */
const SPEEDS = { slow: 100, normal: 1500, fast: 6000 };

export class Field {
  readonly element: HTMLElement;
  readonly #canvas = make("canvas", {
    width: SIZE,
    height: SIZE,
    role: "img",
    ariaLabel: say("arena_field"),
  });
  readonly #image = new ImageData(SIZE, SIZE);
  readonly #names = both(() => make("span"));
  readonly #counts = both(() => make("strong", {}, "0"));
  readonly #clock = make("small");
  readonly #verdict = make("p", { className: "verdict", role: "status" });
  readonly #toggle = button(say("play"), () => (this.#frame ? this.#pause() : this.#play()));
  readonly #slider = make("input", {
    type: "range",
    max: `${MOVES}`,
    value: "0",
    ariaLabel: say("arena_move"),
  });
  readonly #speed = make("select", { className: "text-field", ariaLabel: say("arena_speed") });
  readonly #controls = make("fieldset", { className: "row", disabled: true });
  #match: Match | undefined;
  #game: Game | undefined;
  #frame = 0;

  constructor() {
    const speeds = Object.entries(SPEEDS).map(
      ([name, rate]) => new Option(say(`arena_${name}`), `${rate}`, false, name === "normal"),
    );
    this.#speed.append(...speeds);
    const jump = (tick: number) => {
      this.#pause();
      this.#seek(tick);
    };
    this.#slider.oninput = () => jump(this.#slider.valueAsNumber);
    const step = button(say("arena_step"), () => jump((this.#game?.tick ?? 0) + 1));
    const replay = button(say("arena_replay"), () => this.#replay());
    this.#controls.append(this.#toggle, step, replay, this.#speed, this.#slider);
    const [first, second] = both((player) =>
      make("div", { className: `score player-${player}` }, this.#names[player], this.#counts[player]),
    );
    const scores = make("div", { className: "scores" }, first, this.#clock, second);
    this.element = make("div", { className: "field" }, scores, this.#canvas, this.#controls, this.#verdict);
    this.#draw();
  }

  /** Plays a game from its start. It may still be growing. */
  show(match: Match): void {
    this.#match = match;
    for (const player of PLAYERS) this.#names[player].textContent = match.names[player];
    this.#controls.disabled = false;
    this.#game = undefined;
    this.#replay();
  }

  /** Stops at the last move that was made. */
  skip(): void {
    this.#pause();
    this.#seek(MOVES);
  }

  #replay(): void {
    this.#seek(0);
    this.#play();
  }

  #play(): void {
    this.#pause();
    if (this.#isAtEnd()) this.#seek(0);
    let [last, due] = [performance.now(), 0];
    const advance = () => {
      due += ((performance.now() - last) / 1000) * Number(this.#speed.value);
      last = performance.now();
      this.#seek((this.#game?.tick ?? 0) + Math.floor(due));
      due %= 1;
      if (this.#isAtEnd()) this.#pause();
      else this.#frame = requestAnimationFrame(advance);
    };
    this.#frame = requestAnimationFrame(advance);
    this.#toggle.textContent = say("pause");
  }

  #pause(): void {
    cancelAnimationFrame(this.#frame);
    this.#frame = 0;
    this.#toggle.textContent = say("play");
  }

  #isAtEnd(): boolean {
    const tick = this.#game?.tick;
    const recording = this.#match?.recording;
    return tick === MOVES || (!!recording?.fault && tick === recording.moves.length);
  }

  #seek(tick: number): void {
    if (!this.#match) return;
    const { starts, moves } = this.#match.recording;
    if (!this.#game || this.#game.tick > tick) this.#game = new Game(starts);
    for (const digit of moves.slice(this.#game.tick, tick)) {
      this.#game.move((Number(digit) >> 2) as Player, Number(digit) % 4);
    }
    for (const player of PLAYERS) this.#counts[player].textContent = number(this.#game.fields[player]);
    this.#clock.textContent = say("arena_clock", { number: number(this.#game.tick) });
    this.#slider.valueAsNumber = this.#game.tick;
    const said = this.#isAtEnd() ? verdict(this.#match) : "";
    if (this.#verdict.textContent !== said) this.#verdict.textContent = said;
    this.#draw();
  }

  /** One pixel for each cell, which the style sheet enlarges. */
  #draw(): void {
    const { owned, cells = [] } = this.#game ?? {};
    const { data } = this.#image;
    const paint = (cell: number, colour: Uint8Array) => data.set(colour, cell * 4);
    for (let cell = 0; cell < SIZE * SIZE; cell++)
      paint(cell, owned?.[0][cell] ? COLOURS[0] : owned?.[1][cell] ? COLOURS[1] : EMPTY);
    for (const cell of cells) paint(cell, HEAD);
    this.#canvas.getContext("2d")?.putImageData(this.#image, 0, 0);
  }
}
