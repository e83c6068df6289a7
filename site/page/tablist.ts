/** Lets the arrows, Home and End choose among tabs. */
export function wireArrows(tabs: HTMLElement[]): void {
  for (const [index, tab] of tabs.entries())
    tab.onkeydown = (event) => {
      const onward = document.dir === "rtl" ? -1 : 1;
      const to = { ArrowRight: index + onward, ArrowLeft: index - onward, Home: 0, End: -1 }[event.key];
      if (to === undefined) return;
      // The lesson would take an arrow for a change of step.
      event.preventDefault();
      event.stopPropagation();
      const next = tabs.at(to % tabs.length);
      next?.click();
      next?.focus();
    };
}
