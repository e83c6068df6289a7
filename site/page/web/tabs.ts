import { all } from "../dom.ts";
import { wireArrows } from "../tablist.ts";

/** Shows one part of a web program at a time. */
export function wireTabs(card: HTMLElement): void {
  const [tabs, panels] = [all("[role=tab]", card), all(".part", card)];
  const choose = (chosen: number) => {
    for (const [index, tab] of tabs.entries()) {
      Object.assign(tab, { ariaSelected: `${index === chosen}`, tabIndex: index === chosen ? 0 : -1 });
      panels[index]?.classList.toggle("chosen", index === chosen);
    }
  };
  wireArrows(tabs);
  for (const [index, tab] of tabs.entries()) {
    tab.onclick = () => choose(index);
    panels[index]?.addEventListener("reveal", () => choose(index));
  }
}
