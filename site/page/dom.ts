/** Makes an element. Strings among its children stay text. */
export function make<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<Omit<HTMLElementTagNameMap[Tag], "style"> & { style: string }> = {},
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

export function button(label: string, onclick: () => void, className = ""): HTMLButtonElement {
  return make("button", { onclick, className }, label);
}

/** The first match. A theme may have left it out, and then it is a stand-in that is in no page. */
export function find<Found extends HTMLElement = HTMLElement>(
  selector: string,
  within: ParentNode = document,
): Found {
  return within.querySelector<Found>(selector) ?? (make("div") as HTMLElement as Found);
}

export function all<Found extends HTMLElement = HTMLElement>(
  selector: string,
  within: ParentNode = document,
): Found[] {
  return [...within.querySelectorAll<Found>(selector)];
}

/** The JSON that the build put in the page under this name. */
export function embedded<Value>(name: string): Value {
  return JSON.parse(document.getElementById(`page.${name}`)?.textContent ?? "{}");
}

let phrases: Record<string, string> | undefined;

/** A phrase of the interface, with its `{names}` filled in. */
export function say(key: string, values: Record<string, string | number> = {}): string {
  phrases ??= embedded<Record<string, string>>("text");
  return (phrases[key] ?? key).replace(/{(\w+)}/g, (whole, name) => `${values[name] ?? whole}`);
}

/** A sentence that says how something went. */
export function remark(tone: "good" | "bad" | "plain", text: string): HTMLElement {
  return make("span", { className: `remark ${tone}` }, text);
}

/** Hands the learner a file. */
export function save(name: string, content: BlobPart[]): void {
  make("a", {
    download: name,
    href: URL.createObjectURL(new Blob(content, { type: "application/octet-stream" })),
  }).click();
}
