// A game's display with its buttons, its speaker and a clock that keeps its tick rate whatever the screen's.
// It does not know where the game runs.

import type { Input, Traits } from "../../runtime/game.ts";
import { button, make, say } from "../dom.ts";
import { Display } from "./display.ts";
import { PointerReader } from "./pointer.ts";
import { Speaker } from "./speaker.ts";

/** After a longer stall than this, in milliseconds, the game slows down instead of leaping ahead. */
const MAX_CATCH_UP = 250;
/** The most ticks in one frame, since a learner may type any rate. */
const MAX_TICKS = 1000;

/** What plays the game. */
export interface Machine {
  /** Plays a tick for each input, and draws. */
  advance(inputs: Input[]): void;
  /** Starts over with a new seed. */
  restart(): void;
  /** How many ticks it has been given and has not played yet. */
  backlog?(): number;
  onResume?(): void;
}

export class Cabinet {
  readonly display: Display;
  readonly speaker: Speaker;
  readonly #pointer: PointerReader | undefined;
  readonly #toggle = button(say("play"), () => (this.#frame ? this.pause() : this.resume()), "primary");
  readonly #veil = make("span", { className: "veil" }, make("span", {}, say("press_play")));
  /** Milliseconds from one tick to the next. */
  readonly #period: number;
  #isMuted = false;
  /** Whether the learner has asked for the arrow keys back. */
  #isDismissed = false;
  #pads: number | undefined;
  #frame = 0;
  /** When the next tick is due. */
  #due = 0;

  constructor(
    readonly traits: Traits,
    readonly machine: Machine,
  ) {
    this.display = new Display(traits);
    this.#period = 1000 / traits.rate;
    this.speaker = new Speaker(this.#period / 1000);
    if (traits.pointer) this.#pointer = new PointerReader(this.display.canvas);
    if (traits.moves) this.#addControls();
  }

  resume(): void {
    const { display } = this;
    if (display.device.isTouch && !this.#frame) requestAnimationFrame(() => display.focus());
    display.screen.focus({ preventScroll: true });
    if (this.#frame) return;
    this.#isDismissed = false;
    if (this.traits.sounds && !this.#isMuted) this.speaker.open();
    this.#due = performance.now() + this.#period;
    this.#frame = requestAnimationFrame((now) => this.#advance(now));
    this.#toggle.textContent = say("pause");
    this.#veil.hidden = true;
    this.machine.onResume?.();
  }

  pause(): void {
    if (!this.#frame) return;
    cancelAnimationFrame(this.#frame);
    this.#frame = 0;
    this.release();
    this.speaker.close();
    this.#toggle.textContent = say("play");
    this.#veil.replaceChildren(make("span", {}, say("paused")));
    this.#veil.hidden = false;
  }

  /** Forgets all that is held or was pressed. */
  release(): void {
    this.display.controls.release();
    this.#pointer?.release();
  }

  showPads(count: number | undefined): void {
    if (count === undefined || count === this.#pads) return;
    this.#pads = count;
    this.display.controls.showPads(count);
    if (this.#frame && this.display.device.isTouch) this.display.focus();
  }

  #addControls(): void {
    const { screen, bar, controls } = this.display;
    screen.onclick = () => this.resume();
    screen.onkeydown = (event) => this.#key(event);
    screen.append(this.#veil);
    const restart = () => {
      this.release();
      this.machine.restart();
      this.resume();
    };
    bar.append(this.#toggle, button(say("restart"), restart));
    if (this.traits.sounds) bar.append(this.#soundSwitch());
    bar.append(controls.legend());
    this.display.addControls({
      onPress: () => this.resume(),
      wantsKeys: () => !!this.traits.takesArrows && !this.#isDismissed,
    });

    screen.onblur = () => this.pause();
    document.addEventListener("visibilitychange", () => this.pause());
    new IntersectionObserver((entries) => entries.at(-1)?.isIntersecting || this.pause()).observe(screen);
  }

  #soundSwitch(): HTMLElement {
    const toggle = button(say("sound"), () => {
      this.#isMuted = !this.#isMuted;
      toggle.ariaPressed = `${!this.#isMuted}`;
      if (this.#isMuted) this.speaker.close();
      else if (this.#frame) this.speaker.open();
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
    this.#frame = requestAnimationFrame((now) => this.#advance(now));
    const room = Math.min(1 + MAX_CATCH_UP / this.#period, MAX_TICKS) - (this.machine.backlog?.() ?? 0);
    const inputs: Input[] = [];
    for (this.#due = Math.max(this.#due, now - MAX_CATCH_UP); this.#due <= now; this.#due += this.#period) {
      if (inputs.length < room)
        inputs.push({ masks: this.display.controls.read(), pointer: this.#pointer?.read() });
      else this.#due = now + 1;
    }
    if (inputs.length > 0) this.machine.advance(inputs);
  }
}
