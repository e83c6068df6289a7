// The controls of the arena's form.

import { make } from "../page/dom.ts";

export function select(options: Record<string, string>): HTMLSelectElement {
  return make(
    "select",
    { className: "text-field" },
    ...Object.entries(options).map(([value, text]) => new Option(text, value)),
  );
}

export function labelled(text: string, control: HTMLElement): HTMLElement {
  return make("label", {}, make("small", {}, text), control);
}

export function filePicker(text: string, accept: string, picked: (file: File) => void): HTMLElement {
  const input = make("input", { type: "file", accept, className: "unseen" });
  input.onchange = () => {
    const [file] = input.files ?? [];
    if (file) picked(file);
    // So that the same file counts as a change once it has been edited.
    input.value = "";
  };
  return make("label", { className: "button" }, text, input);
}
