// The course's contents: a sidebar where the styles find room for one, and otherwise a drawer.

import type { ContentsRow, PageData } from "../generated.ts";
import { all, make } from "./dom.ts";
import { loadScript, root } from "./lazy.ts";
import { isDone, tick } from "./progress.ts";
import type { Store } from "./storage/store.ts";

export function startContents(page: PageData, store: Store): void {
  const side = document.querySelector<HTMLElement>(".side");
  const drawer = document.querySelector<HTMLDialogElement>(".drawer");
  const opener = document.querySelector<HTMLElement>("[data-contents]");
  const address = page.contents;
  // A theme may leave any of them out.
  const holder = side?.querySelector(".rows");
  if (!side || !holder || !address) return;

  let isFilled = false;
  const refresh = async () => {
    const isShown = side.offsetWidth > 0;
    if (opener) opener.ariaExpanded = `${isShown}`;
    if (!isShown) return;
    const rows = await loadScript<ContentsRow[]>("contents", address).catch(() => undefined);
    if (rows && !isFilled) fill(holder, rows, page.key, store);
    isFilled ||= rows !== undefined;
    const current = holder.querySelector<HTMLElement>("[aria-current=page]");
    if (current) holder.scrollTop += current.getBoundingClientRect().top - innerHeight / 2;
    if (drawer?.open) current?.focus({ preventScroll: true });
  };
  new ResizeObserver(refresh).observe(side);
  side.onkeydown = (event) => {
    const links = all("a", side);
    const next =
      links[
        links.indexOf(event.target as HTMLElement) + ({ ArrowDown: 1, ArrowUp: -1 }[event.key] ?? Number.NaN)
      ];
    if (next) event.preventDefault();
    next?.focus();
  };
  if (!opener || !drawer) return;

  opener.ariaExpanded = "false";
  opener.onclick = () => {
    if (getComputedStyle(document.body).getPropertyValue("--side-display")) {
      const isClosed = document.documentElement.classList.toggle("no-side");
      return void store.set("choice", "contents", isClosed ? "closed" : "open");
    }
    drawer.append(side);
    drawer.showModal();
  };
  drawer.onclose = () => drawer.before(side);
  drawer.onclick = ({ target }) =>
    void ((target === drawer || (target as Element).closest("a")) && drawer.close());
}

/** Lists the rows, with the steps of this page under its own. */
function fill(holder: Element, rows: ContentsRow[], own: string, store: Store): void {
  const steps = holder.querySelector(".outline");
  const records = new Map(store.list("progress"));
  const lists = [make("ol")];
  for (const { depth, title, url, key = url, unit } of rows) {
    for (let list = lists.at(-1); list && lists.length <= depth; lists.push(list))
      list = (list.lastElementChild ?? list.appendChild(make("li"))).appendChild(make("ol"));
    lists.length = depth + 1;
    const label = url ? make("a", { href: root + url }, title) : make(unit ? "strong" : "span", {}, title);
    const item = make("li", {}, label);
    lists[depth]?.append(item);
    if (key && records.has(key)) tick(label, isDone(records.get(key)));
    if (key !== own) continue;
    label.ariaCurrent = "page";
    item.append(steps ?? "");
  }
  holder.append(lists[0] ?? "");
}
