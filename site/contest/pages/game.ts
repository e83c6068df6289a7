// The Game page. `?bot=A&bot=B` chooses the bots, and `&games=` replays the games that they played in the ranking.

import { all, say } from "../../page/dom.ts";
import { load, loadScript } from "../../page/lazy.ts";
import type { Arena } from "../arena.ts";
import { type Pace, type Pair, PLAYERS } from "../record.ts";
import { faultInWords } from "../words.ts";

/** What `src/contest/pages.rs` publishes of a pairing. `games` is gzipped JSON in base64, if they were kept. */
interface Replay {
  pairing: {
    bots: Pair<string>;
    wins: Pair<number>;
    disqualified: Pair<number>;
    reasons: Pair<string | null>;
  };
  games: string | null;
}

export async function startArena(element: HTMLElement): Promise<void> {
  const query = new URLSearchParams(location.search);
  const players = query.getAll("bot");
  const bots = all("data", element).map((entry) => {
    const name = entry.textContent;
    return { name, code: () => loadData<string>(entry.getAttribute("value") ?? "", name) };
  });
  const fallen = new Map(
    all("[data-fallen]", element).map((note) => [note.dataset.fallen, note.textContent]),
  );
  element.replaceChildren();
  const { Arena, EXAMPLES } = await load("contest");
  const arena = new Arena(element, { bots, players, pace: element.dataset.arena as Pace });

  const [, games] = /^(games\/[\w-]+\/[\w-]+)\.json\.gz$/.exec(query.get("games") ?? "") ?? [];
  const known = [...bots.map(({ name }) => name), ...(games ? [] : EXAMPLES)];
  const name = players.find((player) => !known.includes(player));
  if (fallen.has(name)) arena.explain(`${say("arena_fallen", { name: name ?? "" })} ${fallen.get(name)}`);
  else if (name) arena.explain(say("arena_removed", { name }));
  else if (games) await replay(arena, `${games}.js`).catch((error) => arena.explain(error.message));
}

async function replay(arena: Arena, address: string): Promise<void> {
  const { pairing, games } = await loadData<Replay>(address, address);
  if (games) return arena.replay(unpack(games), pairing.bots, true);
  const { bots, wins, disqualified, reasons } = pairing;
  const loser = PLAYERS.find((bot) => disqualified[bot] === wins[0] + wins[1]);
  if (loser === undefined) arena.explain(say("arena_not_kept", { wins: wins[0], losses: wins[1] }));
  else
    arena.explain(say("arena_forfeited", { name: bots[loser], reason: faultInWords(reasons[loser] ?? "") }));
}

function loadData<Value>(address: string, name: string): Promise<Value> {
  return loadScript<Value>(address, address).catch(() =>
    Promise.reject(new Error(say("arena_not_loaded", { name }))),
  );
}

async function unpack(base64: string): Promise<string> {
  const bytes = Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));
  return new Response(new Response(bytes).body?.pipeThrough(new DecompressionStream("gzip"))).text();
}
