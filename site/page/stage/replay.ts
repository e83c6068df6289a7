// Steps through a reference's frames.

import { button, make, say } from "../dom.ts";
import { type Frame, painterFor } from "./painters.ts";
import { steppersFor } from "./steppers.ts";

import "./screen.css";

/** Playing takes about this many seconds, within the rates below. */
const SECONDS = 12;
const [MIN_RATE, MAX_RATE] = [2.5, 60];

export function replay(element: HTMLElement, given: unknown[]): void {
  const frames = given.map(
    (frame) => (typeof frame === "string" ? { board: frame } : Object(frame)) as Frame,
  );
  const last = frames.length - 1;
  const painter = painterFor(frames);
  const slider = make("input", { type: "range", max: `${last}`, value: "0", ariaLabel: say("tick") });
  const facts = make("p", { className: "facts" });
  let timer = 0;

  const show = (index: number) => {
    slider.valueAsNumber = index;
    const frame = frames[slider.valueAsNumber] ?? {};
    const tick = `${say("tick")} ${frame.tick ?? slider.value}`;
    slider.ariaValueText = tick;
    facts.replaceChildren(make("strong", {}, tick), ...factsOf(frame));
    painter?.paint(slider.valueAsNumber);
  };
  const pause = () => {
    clearInterval(timer);
    timer = 0;
    toggle.textContent = say("play");
  };
  const seek = (index: number) => {
    pause();
    show(index);
  };
  const play = () => {
    if (slider.valueAsNumber === last) show(0);
    const rate = Math.min(Math.max(last / SECONDS, MIN_RATE), MAX_RATE);
    toggle.textContent = say("pause");
    timer = window.setInterval(() => {
      show(slider.valueAsNumber + 1);
      if (slider.valueAsNumber === last || !slider.offsetParent) pause();
    }, 1000 / rate);
  };
  const toggle = button(say("play"), () => (timer ? pause() : play()), "toggle");

  const bar = make("div", { className: "row" }, toggle, ...steppersFor(slider, seek), slider);
  element.append(make("div", { className: "player" }, ...(painter?.elements ?? []), bar, facts));
  show(0);
}

/** A frame's plain values and lists of them. */
function factsOf(frame: Frame): HTMLElement[] {
  const isPlain = (value: unknown) => value !== null && typeof value !== "object";
  const isShown = ([name, value]: [string, unknown]) =>
    !["tick", "board", "hash", "rng"].includes(name) &&
    (Array.isArray(value) ? value.length && value.length < 9 && value.every(isPlain) : isPlain(value));
  return Object.entries(frame)
    .filter(isShown)
    .map(([name, value]) => make("span", {}, `${name}: ${Array.isArray(value) ? value.join(" | ") : value}`));
}
