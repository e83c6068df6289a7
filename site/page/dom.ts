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

/** The first match, which must be there. Use `querySelector` for a part that a page may lack. */
export function find<Found extends HTMLElement = HTMLElement>(
  selector: string,
  within: ParentNode = document,
): Found {
  const found = within.querySelector<Found>(selector);
  if (!found) throw new Error(`The page has no \`${selector}\`. A theme's templates must keep it.`);
  return found;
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

/** Starts a block. If that fails, the block shows why and the rest of the page goes on. */
export function isolate(block: HTMLElement, start: (block: HTMLElement) => void): void {
  try {
    start(block);
  } catch (error) {
    block.append(remark("bad", `${error}`));
  }
}

/** Hands the learner a file. */
export function save(name: string, content: BlobPart[]): void {
  make("a", {
    download: name,
    href: URL.createObjectURL(new Blob(content, { type: "application/octet-stream" })),
  }).click();
}

/** The element that the address names after its `#`. */
export function addressed(): HTMLElement | null {
  const id = location.hash.slice(1);
  try {
    return document.getElementById(decodeURIComponent(id));
  } catch {
    // It has a `%` that starts no escape.
    return document.getElementById(id);
  }
}
