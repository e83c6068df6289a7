import { make, say } from "../dom.ts";

/** Has a slider call `seek`, and gives the buttons that go one place back and one on. */
export function steppersFor(slider: HTMLInputElement, seek: (place: number) => void): HTMLButtonElement[] {
  const stepper = (sign: string, key: string, by: number) =>
    make(
      "button",
      { ariaLabel: say(key), title: say(key), onclick: () => seek(slider.valueAsNumber + by) },
      sign,
    );
  slider.oninput = () => seek(slider.valueAsNumber);
  return [stepper("‹", "step_back", -1), stepper("›", "step_on", 1)];
}
