// Plays a `Game` on a canvas, at its own tick rate whatever the screen's.

import type { Game } from "../../runtime/game.ts";
import { button, make, remark, say } from "../dom.ts";
import { Controls } from "./controls.ts";
import { Speaker } from "./speaker.ts";

import "./screen.css";
import "./player.css";

/** After a longer stall than this, in milliseconds, the game slows down instead of leaping ahead. */
const MAX_CATCH_UP = 250;
/** The most of the window's height that the canvas takes. */
const MAX_HEIGHT = 0.6;

export { importArtifact } from "./import.ts";
export { Controls };

/** Shows a game in `element`, paused at its first frame. */
export class Player {
  state: unknown;
  readonly #canvas: HTMLCanvasElement;
  readonly #screen: HTMLElement;
  readonly #root: HTMLElement;
  readonly #controls: Controls;
  readonly #speaker: Speaker;
  readonly #toggle = button(say("play"), () => (this.#frame ? this.pause() : this.resume()), "primary");
  readonly #veil = make("span", { className: "veil" }, make("span", {}, say("press_play")));
  readonly #problem = make("div", { role: "alert" });
  #isMuted = false;
  #frame = 0;
  /** When the next tick is due. */
  #due = 0;

  constructor(
    element: HTMLElement,
    readonly game: Game,
  ) {
    const { width, height, rate = 1, players = 1 } = game;
    this.#canvas = make("canvas", {
      width,
      height,
      className: "game",
      role: "img",
      ariaLabel: say(game.update ? "game" : "picture"),
    });
    this.#screen = make("div", { className: "screen" }, this.#canvas);
    this.#root = make("div", { className: "player" }, this.#screen, this.#problem);
    this.#controls = new Controls(players);
    this.#speaker = new Speaker(1 / rate);
    element.append(this.#root);
    if (game.update) this.#addControls();
    this.#fit();
    new ResizeObserver(() => requestAnimationFrame(() => this.#fit())).observe(this.#screen);
    // The first game has the checker's seed, so a still is the same for everyone.
    this.restart(1);
  }

  /** Starts over, by default with a new seed. */
  restart(seed = Math.floor(Math.random() * 2 ** 32)): void {
    this.#problem.replaceChildren();
    this.#controls.release();
    this.#guard(() => {
      this.state = this.game.create?.(seed);
      this.#draw();
    });
  }

  resume(): void {
    this.#screen.focus({ preventScroll: true });
    if (this.#frame) return;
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
    this.#controls.release();
    this.#speaker.close();
    this.#toggle.textContent = say("play");
    this.#veil.replaceChildren(make("span", {}, say("paused")));
    this.#veil.hidden = false;
  }

  #addControls(): void {
    const [root, screen] = [this.#root, this.#screen];
    Object.assign(screen, {
      tabIndex: 0,
      role: "application",
      ariaLabel: say("game"),
      onclick: () => this.resume(),
    });
    screen.append(this.#veil);
    screen.onkeydown = (event) => this.#key(event);
    screen.onkeyup = (event) => void this.#controls.key(event);
    const restart = () => {
      this.restart();
      this.resume();
    };
    const bar = make("div", { className: "row" }, this.#toggle, button(say("restart"), restart));
    if (this.game.sound) bar.append(this.#soundSwitch());
    bar.append(this.#controls.legend());
    if (document.fullscreenEnabled) {
      const enlarge = () =>
        document.fullscreenElement ? document.exitFullscreen() : root.requestFullscreen();
      bar.append(button(say("full_screen"), () => enlarge().then(() => screen.focus()), "quiet tools"));
    }
    // The buttons leave the focus with the game, so that Pause does not find it paused already.
    bar.onmousedown = (event) => event.preventDefault();
    root.append(
      this.#controls.pads(() => this.resume()),
      bar,
    );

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
    if (event.code === "Escape") this.pause();
    else if (event.code === "KeyP") event.repeat || this.#toggle.click();
    else if (this.#controls.key(event)) event.repeat || this.resume();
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
        const masks = this.#controls.read();
        game.update?.(this.state, game.input?.(this.state, masks) ?? masks);
        this.#speaker.tick(game.sound?.(this.state));
      }
      this.#draw();
    });
  }

  #draw(): void {
    const context = this.#canvas.getContext("2d") as CanvasRenderingContext2D;
    context.imageSmoothingEnabled = false;
    this.game.draw(this.state, context);
  }

  #guard(action: () => void): void {
    try {
      action();
    } catch (error) {
      this.pause();
      this.#problem.replaceChildren(remark("bad", `${error}`));
    }
  }

  /** Scales the canvas by a whole number of the screen's own pixels, so that each of its pixels is a sharp square. */
  #fit(): void {
    const { width, height } = this.game;
    const isFull = document.fullscreenElement === this.#root;
    const room = Math.min(
      this.#screen.clientWidth / width,
      (isFull ? this.#screen.clientHeight : innerHeight * MAX_HEIGHT) / height,
    );
    const whole = Math.floor(room * devicePixelRatio) / devicePixelRatio;
    // On a dense screen uneven pixels do not show, and a game that is much smaller than it could be does.
    const isWhole = whole > (devicePixelRatio < 2 ? 0 : room * 0.85);
    this.#canvas.style.width = `${width * (isWhole ? whole : room)}px`;
    this.#canvas.style.imageRendering = room * devicePixelRatio < 1 ? "auto" : "pixelated";
  }
}
