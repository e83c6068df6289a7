// Carries a learner's work over from the old addresses of lessons. `src/render/moves.rs` adds the call, with the
// site's aliases, and every page runs it before it reads any progress or draft.

import type { Move } from "../../generated.ts";
import { root } from "../lazy.ts";
import { identity, join } from "./merge.ts";
import { Store } from "./store.ts";

type Moves = Map<string, Move>;

export function carryOver(byOldAddress: Record<string, Move>): void {
  const [store, moves] = [new Store(root.pathname, () => {}), new Map(Object.entries(byOldAddress))];
  moveProgress(store, moves);
  moveDrafts(store, moves);
}

function moveProgress(store: Store, moves: Moves): void {
  const moveAt = (url: string) => moves.get(addressOf(url));
  // A lesson that has stayed may still lead on to one that has moved.
  for (const [key, progress] of store.list("progress")) {
    const { next } = progress;
    const move = next && moveAt(next[0]);
    if (move) store.set("progress", key, { ...progress, next: [move.url, next[1]] });
  }
  for (const [key, progress] of store.list("progress")) {
    const move = moves.get(key);
    if (!move) continue;
    const moved = { ...progress, url: progress.url.replace(/^[^#]*/, (moveAt(progress.url) ?? move).url) };
    const own = store.get("progress", move.key);
    if (store.set("progress", move.key, own ? join(own, moved) : moved)) store.remove("progress", key);
  }
}

function moveDrafts(store: Store, moves: Moves): void {
  const drafts = store.list("draft");
  const known = new Set(drafts.map(([, draft]) => identity(draft)));
  for (const [id, draft] of drafts) {
    // Its translation may have been dropped in the move.
    const move = moves.get(draft.lesson) ?? moves.get(draft.key ?? "");
    if (!move) continue;
    const moved = { ...draft, lesson: move.lesson, key: move.key };
    // An export from before the move brings drafts that are here already.
    if (known.has(identity(moved))) store.remove("draft", id);
    else store.set("draft", id, moved, false);
  }
}

function addressOf(url: string): string {
  try {
    return decodeURIComponent(url.replace(/#.*/, ""));
  } catch {
    // An imported record may have any text here.
    return "";
  }
}
