// What `tickbook serve` adds to a page. It reloads the page when that has changed, and shows errors over it.
// The step is in the URL and drafts are in storage, and the browser keeps the scroll position.

import { make } from "./page/dom.ts";

interface News {
  /** The first few, as the terminal shows them. */
  errors: string[];
  count: number;
}

const STYLE = `
  details { position: fixed; z-index: 2147483647; inset: auto 12px 12px; max-height: 55vh; overflow: auto;
    border-radius: 10px; background: #1c1b22; color: #ecebf0; box-shadow: 0 8px 40px #0008;
    font: 13px/1.45 ui-monospace, SFMono-Regular, Menlo, Consolas, monospace; }
  summary { position: sticky; top: 0; left: 0; padding: 8px 16px; background: #b3261e; color: #fff;
    font: 600 14px/1.5 system-ui, sans-serif; cursor: pointer; }
  pre { margin: 0; padding: 12px 16px; font: inherit; }
  pre + pre { border-top: 1px solid #fff2; }
  .title { font-weight: 700; color: #ffb4ab; white-space: pre-wrap; }
  .old { color: #ff9d94; } .new { color: #8fe0a0; } .help { color: #9ecbff; white-space: pre-wrap; }`;

const LINE_KINDS: [string, RegExp][] = [
  ["title", /^error/],
  ["old", /^ {8,}- /],
  ["new", /^ {8,}\+ /],
  ["help", /^ *= help:/],
];

const version = JSON.stringify(document.currentScript?.dataset.version);
const overlay = make("div", { id: "tickbook-errors" });
const shadow = overlay.attachShadow({ mode: "open" });
let events: EventSource | undefined;
let shown = "";
let failures = 0;

function showErrors(title: string, errors: string[]): void {
  // An overlay that the author has folded stays folded until it has something else to say.
  if (shown === title + errors.join()) return;
  shown = title + errors.join();
  overlay.remove();
  if (!title) return;
  const line = (text: string) =>
    make("span", { className: LINE_KINDS.find(([, kind]) => kind.test(text))?.[0] ?? "" }, `${text}\n`);
  const blocks = errors.map((error) => make("pre", {}, ...error.split("\n").map(line)));
  const details = make("details", { open: true }, make("summary", {}, title), ...blocks);
  shadow.replaceChildren(make("style", {}, STYLE), details);
  document.body.append(overlay);
}

async function hear({ errors, count }: News): Promise<void> {
  const title = count === 0 ? "" : `${count} ${count === 1 ? "error" : "errors"}`;
  showErrors(title, errors);
  const page = await fetch(location.href, { method: "HEAD" }).catch(() => undefined);
  if (!page || page.headers.get("etag") === version) return;
  // It may be back in a moment, as after a checkout, and the author should then be where they were.
  if (page.status === 404) return showErrors(`This page is no longer in the course. ${title}`, errors);
  // The old address of a renamed lesson leads to its new one.
  location.reload();
}

/** Browsers allow a site six connections, so only the tabs in view hold one. */
function listen(): void {
  events?.close();
  if (document.hidden) return;
  events = new EventSource("/.live/events");
  events.onopen = () => {
    failures = 0;
  };
  events.onmessage = (event) => hear(JSON.parse(event.data));
  // The browser's own retries stop for good on some errors.
  events.onerror = () => {
    // One error may be the page leaving, or a restart.
    if (++failures > 3)
      showErrors("`tickbook serve` has stopped, so this page no longer follows your saves.", []);
    events?.close();
    setTimeout(listen, 300);
  };
}

addEventListener("load", () => {
  document.addEventListener("visibilitychange", listen);
  listen();
});
