// Plays a `Game` on a canvas, at its own tick rate whatever the screen's.

import type { Game } from "../../runtime/game.ts";
import { button, make, remark, say } from "../dom.ts";
import { Controls } from "./controls.ts";
import { Display } from "./display.ts";
import { Speaker } from "./speaker.ts";

/** After a longer stall than this, in milliseconds, the game slows down instead of leaping ahead. */
const MAX_CATCH_UP = 250;

export { importArtifact } from "./import.ts";
export { Controls, Display };

/** Shows a game in `element`, paused at its first frame. */
export class Player {
  state: unknown;
  readonly #display: Display;
  readonly #speaker: Speaker;
  readonly #toggle = button(say("play"), () => (this.#frame ? this.pause() : this.resume()), "primary");
  readonly #veil = make("span", { className: "veil" }, make("span", {}, say("press_play")));
  readonly #problem = make("div", { role: "alert" });
  #isMuted = false;
  /** Whether the learner has asked for the arrow keys back. */
  #isDismissed = false;
  #pads: number | undefined;
  #frame = 0;
  /** When the next tick is due. */
  #due = 0;

  constructor(
    element: HTMLElement,
    readonly game: Game,
  ) {
    this.#display = new Display(game);
    this.#speaker = new Speaker(1 / (game.rate ?? 1));
    this.#display.element.append(this.#problem);
    element.append(this.#display.element);
    if (game.update) this.#addControls();
    this.#display.fit();
    // The first game has the checker's seed, so a still is the same for everyone.
    this.restart(1);
  }

  /** Starts over, by default with a new seed. */
  restart(seed = Math.floor(Math.random() * 2 ** 32)): void {
    this.#problem.replaceChildren();
    this.#display.controls.release();
    this.#guard(() => {
      this.state = this.game.create?.(seed, this.#display.device);
      this.#draw();
    });
  }

  resume(): void {
    const display = this.#display;
    if (display.device.isTouch && !this.#frame) display.focus();
    else display.screen.focus({ preventScroll: true });
    if (this.#frame) return;
    this.#isDismissed = false;
    if (this.game.sound && !this.#isMuted) this.#speaker.open();
    this.#due = performance.now() + 1000 / (this.game.rate ?? 1);
    this.#frame = requestAnimationFrame((now) => this.#advance(now));
    this.#toggle.textContent = say("pause");
    this.#veil.hidden = true;
  }

  pause(): void {
    if (!this.#frame) return;
    cancelAnimationFrame(this.#frame);
    this.#frame = 0;
    this.#display.controls.release();
    this.#speaker.close();
    this.#toggle.textContent = say("play");
    this.#veil.replaceChildren(make("span", {}, say("paused")));
    this.#veil.hidden = false;
  }

  #addControls(): void {
    const { screen, bar, controls } = this.#display;
    screen.onclick = () => this.resume();
    screen.onkeydown = (event) => this.#key(event);
    screen.append(this.#veil);
    const restart = () => {
      this.restart();
      this.resume();
    };
    bar.append(this.#toggle, button(say("restart"), restart));
    if (this.game.sound) bar.append(this.#soundSwitch());
    bar.append(controls.legend());
    this.#display.addControls({
      onPress: () => this.resume(),
      wantsKeys: () => !!this.game.takesArrows && !this.#isDismissed,
    });

    screen.onblur = () => this.pause();
    document.addEventListener("visibilitychange", () => this.pause());
    new IntersectionObserver((entries) => entries.at(-1)?.isIntersecting || this.pause()).observe(screen);
  }

  #soundSwitch(): HTMLElement {
    const toggle = button(say("sound"), () => {
      this.#isMuted = !this.#isMuted;
      toggle.ariaPressed = `${!this.#isMuted}`;
      if (this.#isMuted) this.#speaker.close();
      else if (this.#frame) this.#speaker.open();
    });
    toggle.ariaPressed = "true";
    return toggle;
  }

  #key(event: KeyboardEvent): void {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.code === "Escape") {
      this.pause();
      this.#isDismissed = true;
    } else if (event.code === "KeyP") event.repeat || this.#toggle.click();
    else return;
    event.preventDefault();
  }

  #advance(now: number): void {
    const { game } = this;
    this.#frame = requestAnimationFrame((now) => this.#advance(now));
    if (now < this.#due) return;
    this.#guard(() => {
      for (
        this.#due = Math.max(this.#due, now - MAX_CATCH_UP);
        this.#due <= now;
        this.#due += 1000 / (game.rate ?? 1)
      ) {
        const masks = this.#display.controls.read();
        game.update?.(this.state, game.input?.(this.state, masks) ?? masks);
        this.#speaker.tick(game.sound?.(this.state));
      }
      this.#draw();
    });
  }

  #draw(): void {
    const context = this.#display.canvas.getContext("2d") as CanvasRenderingContext2D;
    context.imageSmoothingEnabled = false;
    this.game.draw(this.state, context);
    const pads = this.game.pads?.(this.state);
    if (pads === undefined || pads === this.#pads) return;
    this.#pads = pads;
    this.#display.controls.showPads(pads);
    if (this.#frame && this.#display.device.isTouch) this.#display.focus();
  }

  #guard(action: () => void): void {
    try {
      action();
    } catch (error) {
      this.pause();
      this.#problem.replaceChildren(remark("bad", `${error}`));
    }
  }
}
