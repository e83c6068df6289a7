// Listings as tabs. Choosing one chooses it wherever it is offered, here and on every other page.

import { all, make } from "../dom.ts";
import type { Store } from "../storage/store.ts";
import { wireArrows } from "../tablist.ts";

export function wireTabs(store: Store): void {
  /** The names that the reader has chosen, the latest first. */
  let chosen = store.get("choice", "tabs")?.split("\n") ?? [];
  const groups = all(".tabbed").map((card) => {
    const panels = all("[data-tab]", card);
    const names = panels.map((panel) => panel.dataset.tab ?? "");
    const tabs = names.map((name) => make("button", { role: "tab", onclick: () => choose(name) }, name));
    const choose = (name: string) => {
      chosen = [name, ...chosen.filter((other) => other !== name)];
      store.set("choice", "tabs", chosen.join("\n"));
      // Tabs further up change their height, and these must stay under the reader's hand.
      const top = card.getBoundingClientRect().top;
      for (const show of groups) show();
      scrollBy(0, card.getBoundingClientRect().top - top);
    };
    wireArrows(tabs);
    card.prepend(make("div", { role: "tablist", className: "live" }, ...tabs));
    return () => {
      const current = chosen.find((name) => names.includes(name)) ?? names[0];
      for (const [index, name] of names.entries()) {
        Object.assign(tabs[index] ?? {}, {
          ariaSelected: `${name === current}`,
          tabIndex: name === current ? 0 : -1,
        });
        Object.assign(panels[index] ?? {}, {
          role: "tabpanel",
          ariaLabel: name,
          className: name === current ? "" : "paper",
        });
      }
    };
  });
  for (const show of groups) show();
}
