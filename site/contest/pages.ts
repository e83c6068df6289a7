// The script of a contest's own pages: Game, Upload and Top 30.

import { all, find, remark } from "../page/dom.ts";
import { load, loadScript } from "../page/lazy.ts";
import type { Pace } from "./record.ts";

const REFRESH_MS = 1000;

addEventListener("DOMContentLoaded", () => {
  for (const element of all("[data-arena]")) startArena(element);
  for (const form of all<HTMLFormElement>("form.upload")) wireUpload(form);
  for (const element of all("[data-refresh]")) keepFresh(element);
});

/** `?bot=A&bot=B` chooses the bots, and `&games=` replays the games that they played in the ranking. */
async function startArena(element: HTMLElement): Promise<void> {
  const query = new URLSearchParams(location.search);
  const players = query.getAll("bot");
  const bots = all("data", element).map((entry) => {
    const address = entry.getAttribute("value") ?? "";
    return { name: entry.textContent, code: () => loadScript<string>(address, address) };
  });
  element.replaceChildren();
  const arena = new (await load("contest")).Arena(element, {
    bots,
    players,
    pace: element.dataset.arena as Pace,
  });
  const games = query.get("games") ?? "";
  if (!/^games\/[\w-]+\/[\w-]+\.json\.gz$/.test(games)) return;
  const unpack = ({ body }: Response) =>
    new Response(body?.pipeThrough(new DecompressionStream("gzip"))).text();
  arena.replay(fetch(games).then(unpack), [players[0] ?? "", players[1] ?? ""], true);
}

function wireUpload(form: HTMLFormElement): void {
  const field = (name: string) => find<HTMLInputElement>(`[name=${name}]`, form);
  const [answer, send] = [find("[role=status]", form), find<HTMLButtonElement>("button", form)];
  let suggested = "";
  field("file").onchange = () => {
    const isUntouched = field("name").value === suggested;
    suggested = (field("file").files?.[0]?.name ?? "")
      .replace(/\.\w+$/, "")
      .replace(/[^\w-]+/g, "-")
      .slice(0, 25);
    if (isUntouched) field("name").value = suggested;
  };
  form.onsubmit = async (event) => {
    event.preventDefault();
    const labels = new URLSearchParams({ name: field("name").value, author: field("author").value });
    // One byte past the limit is enough for the server to say so.
    const body = field("file").files?.[0]?.slice(0, 100_001);
    send.disabled = true;
    try {
      const response = await fetch(`upload?${labels}`, { method: "POST", body });
      const text = (await response.text()).trim();
      answer.replaceChildren(
        response.ok ? remark("good", `${text}.`) : remark("bad", `Not uploaded: ${text}.`),
      );
      find(".follow", form).hidden = !response.ok;
    } catch {
      answer.replaceChildren(
        remark("bad", "Not uploaded: the server did not answer, or the file has changed since you chose it."),
      );
    }
    send.disabled = false;
  };
}

/** Asks for this page again and again, and shows the standings whenever they have changed. */
async function keepFresh(element: HTMLElement): Promise<void> {
  for (let tag = ""; ; ) {
    await new Promise((resolve) => setTimeout(resolve, REFRESH_MS));
    if (document.hidden) continue;
    let isOnline = false;
    try {
      const response = await fetch(location.pathname, { headers: { "If-None-Match": tag } });
      if (response.ok) swap(element, await response.text());
      tag = response.headers.get("ETag") ?? tag;
      isOnline = response.ok || response.status === 304;
    } catch {
      // The notice says so, and the next round tries again.
    }
    find(".offline").hidden = isOnline;
  }
}

/** What was unfolded or focused stays so. */
function swap(element: HTMLElement, html: string): void {
  const open = all("details[open]", element).map(({ id }) => id);
  const focused = document.activeElement?.closest("details")?.id ?? "";
  element.replaceChildren(
    ...find("[data-refresh]", new DOMParser().parseFromString(html, "text/html")).childNodes,
  );
  for (const id of open) document.getElementById(id)?.setAttribute("open", "");
  document.getElementById(focused)?.querySelector("summary")?.focus({ preventScroll: true });
}
