import { all } from "../dom.ts";

/** Shows one part of a web program at a time. */
export function wireTabs(card: HTMLElement): void {
  const [tabs, panels] = [all("[role=tab]", card), all(".part", card)];
  const choose = (chosen: number) => {
    for (const [index, tab] of tabs.entries()) {
      Object.assign(tab, { ariaSelected: `${index === chosen}`, tabIndex: index === chosen ? 0 : -1 });
      panels[index]?.classList.toggle("chosen", index === chosen);
    }
  };
  for (const [index, tab] of tabs.entries()) {
    tab.onclick = () => choose(index);
    tab.onkeydown = (event) => {
      const wanted = { ArrowLeft: index - 1, ArrowRight: (index + 1) % tabs.length, Home: 0, End: -1 }[
        event.key
      ];
      const next = wanted === undefined ? undefined : tabs.at(wanted);
      if (!next) return;
      // The lesson would take an arrow for a change of step.
      event.preventDefault();
      event.stopPropagation();
      next.click();
      next.focus();
    };
    panels[index]?.addEventListener("reveal", () => choose(index));
  }
}
