// Plays an author's `Game` in the page itself, as widgets do. A `play` block runs in a sandbox: see `../game/`.

import { type Game, type Input, step, traitsOf } from "../../runtime/game.ts";
import { randomSeed } from "../../runtime/random.ts";
import { make, remark } from "../dom.ts";
import { Cabinet } from "./cabinet.ts";

export { Controls } from "./controls.ts";
export { Display } from "./display.ts";
export { importArtifact } from "./import.ts";
export { Cabinet };

/** Shows a game in `element`, paused at its first frame. */
export class Player {
  state: unknown;
  readonly #cabinet: Cabinet;
  readonly #problem = make("div", { role: "alert" });

  constructor(
    element: HTMLElement,
    readonly game: Game,
  ) {
    this.#cabinet = new Cabinet(traitsOf(game), {
      advance: (inputs) => this.#advance(inputs),
      restart: () => this.restart(),
    });
    const { display } = this.#cabinet;
    display.element.append(this.#problem);
    element.append(display.element);
    display.fit();
    // The first game has the checker's seed, so a still is the same for everyone.
    this.restart(1);
  }

  /** Starts over, by default with a new seed. */
  restart(seed = randomSeed()): void {
    this.#problem.replaceChildren();
    this.#cabinet.release();
    this.#drawAfter(() => {
      this.state = this.game.create?.(seed, this.#cabinet.display.device);
    });
  }

  resume(): void {
    this.#cabinet.resume();
  }

  pause(): void {
    this.#cabinet.pause();
  }

  #advance(inputs: Input[]): void {
    this.#drawAfter(() => {
      for (const input of inputs) {
        step(this.game, this.state, input);
        this.#cabinet.speaker.tick(this.game.sound?.(this.state));
      }
    });
  }

  #drawAfter(action: () => void): void {
    try {
      action();
      const context = this.#cabinet.display.canvas.getContext("2d") as CanvasRenderingContext2D;
      context.imageSmoothingEnabled = false;
      this.game.draw(this.state, context);
      this.#cabinet.showPads(this.game.pads?.(this.state));
    } catch (error) {
      this.pause();
      this.#problem.replaceChildren(remark("bad", `${error}`));
    }
  }
}
