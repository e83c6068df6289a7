// A game's canvas with its keys, pads and buttons, sized so that they fit the window together. It has no clock.

import type { Device, Game } from "../../runtime/game.ts";
import { button, make, say } from "../dom.ts";
import { Controls, type Handlers } from "./controls.ts";
import { deviceOf } from "./device.ts";

import "./screen.css";
import "./player.css";

/** The most of a tall window's height that the canvas takes, unless a style sets its `--share`. */
const MAX_HEIGHT = 0.6;
/** Where the game takes the whole height, with its pads beside it. `player.css` has the same. */
const LOW_WINDOW = "(orientation: landscape) and (height <= 32rem)";
/** Pixels that stay free above and below. */
const MARGIN = 8;

export type Shape = Pick<Game, "width" | "height" | "players" | "diagonals">;

export class Display {
  readonly element: HTMLElement;
  /** Holds the canvas, and has the focus in play. */
  readonly screen: HTMLElement;
  readonly canvas: HTMLCanvasElement;
  /** The row of buttons under the game. */
  readonly bar = make("div", { className: "row" });
  readonly controls: Controls;
  readonly device: Device;
  /** The screen, and its pads if it has any. */
  #deck: HTMLElement;

  constructor({ width, height, players = 1, diagonals }: Shape) {
    this.canvas = make("canvas", {
      width,
      height,
      className: "game",
      role: "img",
      ariaLabel: say("picture"),
    });
    this.screen = this.#deck = make("div", { className: "screen" }, this.canvas);
    this.element = make("div", { className: "player" }, this.screen);
    this.controls = new Controls(players, { diagonals });
    this.device = deviceOf(this.canvas);
    const refit = () => requestAnimationFrame(() => this.fit());
    new ResizeObserver(refit).observe(this.screen);
    addEventListener("resize", refit);
    // A phone that is turned in play would leave part of the game below its edge.
    matchMedia("(orientation: portrait)").addEventListener("change", () => {
      if (document.activeElement === this.screen) requestAnimationFrame(() => this.focus());
    });
  }

  /** Makes a game of the picture. */
  addControls(handlers: Handlers): void {
    const { element, screen, bar } = this;
    this.canvas.ariaLabel = screen.ariaLabel = say("game");
    this.#deck = this.controls.deck(screen, handlers);
    if (document.fullscreenEnabled) {
      const enlarge = () =>
        document.fullscreenElement ? document.exitFullscreen() : element.requestFullscreen();
      bar.append(button(say("full_screen"), () => enlarge().then(() => screen.focus()), "quiet tools"));
    }
    // The buttons leave the focus with the game, so that Pause does not find it paused already.
    bar.onmousedown = (event) => event.preventDefault();
    element.prepend(this.#deck, bar);
  }

  /** Gives the game the keys, and brings it and its pads into view. */
  focus(): void {
    this.screen.focus({ preventScroll: true });
    this.fit();
    const { top, bottom } = this.#deck.getBoundingClientRect();
    if (top < 0 || bottom > innerHeight)
      scrollBy({ top: (top + bottom - innerHeight) / 2, behavior: "instant" });
  }

  /** Scales the canvas, if it can by a whole number of the screen's own pixels, so that each of its pixels is sharp. */
  fit(): void {
    const { canvas, screen } = this;
    const isFull = document.fullscreenElement === this.element;
    // A hidden game on the full screen would leave a page that takes no taps.
    if (isFull && !this.element.checkVisibility()) document.exitFullscreen().catch(() => {});
    const isLow = matchMedia(LOW_WINDOW).matches;
    const style = getComputedStyle(screen);
    const padding = Number.parseFloat(style.paddingTop) + Number.parseFloat(style.paddingBottom);
    const share = Number(style.getPropertyValue("--share")) || MAX_HEIGHT;
    const free = innerHeight - (this.#deck.offsetHeight - screen.offsetHeight) - padding - MARGIN;
    const height = isFull ? screen.clientHeight : Math.min(free, innerHeight * (isLow ? 1 : share));
    const room = Math.min(screen.clientWidth / canvas.width, height / canvas.height);
    if (!(room > 0)) return;
    const whole = Math.floor(room * devicePixelRatio) / devicePixelRatio;
    // On a dense screen uneven pixels do not show, and a game that is much smaller than it could be does.
    const isCramped = isLow || share < MAX_HEIGHT;
    const isWhole = !isFull && whole > (devicePixelRatio < 2 && !isCramped ? 0 : room * 0.9);
    canvas.style.width = `${canvas.width * (isWhole ? whole : room)}px`;
    canvas.style.imageRendering = room * devicePixelRatio < 1 ? "auto" : "pixelated";
  }
}
