// How the console prints what only a page has. Browsers draw these as trees, so the text is our own.

import { inspect } from "../../runtime/console/inspect.ts";
import { hasOwn } from "../../runtime/console/kind.ts";
import type { View } from "../../runtime/console/view.ts";
import type { Global } from "../../runtime/host.ts";

/** An element that is longer than this is printed without its content. */
const MAX_LENGTH = 80;
const LISTS = ["NodeList", "HTMLCollection", "DOMTokenList", "FileList"];
const RECORDS = ["DOMStringMap", "Storage"];

/** Undefined for any other value. */
export function printDom(page: Global, value: object, { host, options }: View): string | undefined {
  if (hasOwn(value, "constructor")) return undefined;
  const print = (inner: unknown) => inspect(inner, host, options);
  const name = Object.prototype.toString.call(value).slice("[object ".length, -1);
  if (value === page) return "[Window]";
  if (value instanceof page.Element) return printElement(value);
  if (value instanceof page.CharacterData) return `${value.nodeName} ${print(value.data)}`;
  if (value instanceof page.Node) return value.nodeName;
  if (value instanceof page.DOMException) return `${value.name}: ${value.message}`;
  if (value instanceof page.Event) {
    const { type, target, key } = value as KeyboardEvent;
    return `${name} ${print({ type, ...(key && { key }), target })}`;
  }
  if (value instanceof page.DOMRectReadOnly) {
    const { x, y, width, height } = value;
    return `${name} ${print({ x, y, width, height })}`;
  }
  if (value instanceof page.FormData) return `${name} ${print([...value])}`;
  if (RECORDS.includes(name)) return `${name} ${print({ ...value })}`;
  const items = LISTS.some((list) => value instanceof Reflect.get(page, list)) && [...(value as NodeList)];
  return items ? `${name}(${items.length}) ${print(items)}` : undefined;
}

function printElement({ outerHTML, localName }: Element): string {
  const html = outerHTML.replace(/\s*\n\s*/g, " ");
  const [start] = /^<(?:"[^"]*"|[^>])*>/.exec(html) ?? [""];
  const isShort = html.length <= MAX_LENGTH || html === start || html === `${start}</${localName}>`;
  return isShort ? html : `${start}…</${localName}>`;
}
