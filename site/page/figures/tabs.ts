// Listings as tabs. Choosing one chooses it wherever it is offered, here and on every other page.

import { all, make } from "../dom.ts";
import type { Store } from "../storage/store.ts";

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
    const onkeydown = (event: KeyboardEvent) => {
      const [at, onward] = [tabs.indexOf(event.target as HTMLButtonElement), document.dir === "rtl" ? -1 : 1];
      const to = { ArrowRight: at + onward, ArrowLeft: at - onward, Home: 0, End: -1 }[event.key];
      if (to === undefined) return;
      event.preventDefault();
      const tab = tabs.at(to % tabs.length);
      tab?.click();
      tab?.focus();
    };
    card.prepend(make("div", { role: "tablist", className: "live", onkeydown }, ...tabs));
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
