// The Top 30 page.

import morphdom from "morphdom";
import { all, find } from "../../page/dom.ts";

const REFRESH_MS = 1000;

/** Going back from a replay finds the same bots unfolded, and the page where it was. */
export function keepUnfolded(element: HTMLElement): void {
  for (const id of history.state?.unfolded ?? []) document.getElementById(id)?.setAttribute("open", "");
  const note = () =>
    history.replaceState({ unfolded: all("details[open]", element).map(({ id }) => id) }, "");
  element.addEventListener("toggle", note, { capture: true });
}

/** Asks for this page again and again, and shows the standings whenever they have changed. */
export async function keepFresh(element: HTMLElement): Promise<void> {
  for (let tag = ""; ; ) {
    await new Promise((resolve) => setTimeout(resolve, REFRESH_MS));
    if (document.hidden) continue;
    let isOnline = false;
    try {
      const response = await fetch(location.pathname, { headers: { "If-None-Match": tag } });
      if (response.ok) patch(element, await response.text());
      tag = response.headers.get("ETag") ?? tag;
      isOnline = response.ok || response.status === 304;
    } catch {
      // The notice says so, and the next round tries again.
    }
    find(".offline").hidden = isOnline;
  }
}

/** Changes only what differs, so that what was unfolded, focused or selected stays so. */
function patch(element: HTMLElement, html: string): void {
  const fresh = new DOMParser().parseFromString(html, "text/html");
  for (const { id } of all("details[open]", element)) fresh.getElementById(id)?.setAttribute("open", "");
  const focused = document.activeElement as HTMLElement | null;
  morphdom(element, find("[data-refresh]", fresh));
  // A row that changes its place loses the focus on the way.
  if (focused !== document.activeElement) focused?.focus({ preventScroll: true });
}
