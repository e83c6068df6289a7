// Shows drafts that are not in the editor. None is dropped unless the learner says so, and that can be undone.

import { button, make, say } from "../dom.ts";
import type { Drafts, Kept } from "./drafts.ts";
import { newId, type Store } from "./store.ts";

/** The shelf of a program. */
export function showShelf(drafts: Drafts, restore: (kept: Kept) => void): HTMLElement[] {
  return drafts.shelf.map((kept) => {
    const why = kept[1].lesson === drafts.page.lesson ? "attempt_stale" : "attempt_translated";
    return showAttempt(kept, say(drafts.fits(kept[1]) ? "attempt" : why), drafts.store, restore);
  });
}

/** A draft away from any program. */
export function showStray(kept: Kept, title: string, store: Store): HTMLElement {
  const element = showAttempt(kept, title, store);
  element.classList.add("card");
  return element;
}

/** A draft, folded, under a title that says why it is here, and its time. */
function showAttempt([id, draft]: Kept, title: string, store: Store, restore?: (kept: Kept) => void) {
  const files = Object.entries(draft.files).flatMap(([name, { text }]) => [
    name === "main" ? "" : make("small", { style: "padding: 0 1rem" }, name),
    make("pre", { className: "code plain", tabIndex: 0 }, text),
  ]);
  const others = Object.keys(draft.files).filter((name) => name !== "main");
  const summary = make("summary", {}, [title, timeOf(draft.at), ...others].join(" · "));
  const discard = () => {
    // Another tab may have gone on with it, and Undo must bring back what was really removed.
    draft = store.get("draft", id) ?? draft;
    store.remove("draft", id);
    const undoer = button(say("undo"), undo, "quiet");
    element.replaceChildren(make("small", { style: "flex: 1; margin: auto 1rem" }, say("discarded")), undoer);
    undoer.focus();
  };
  const undo = () => {
    id = newId();
    store.set("draft", id, draft);
    element.replaceChildren(...parts);
    summary.focus();
  };
  const parts = [
    make("details", {}, summary, ...files, button(say("discard"), discard, "quiet danger")),
    restore ? button(say("restore"), () => restore([id, draft]), "quiet") : "",
  ];
  const element = make("div", { className: "attempt live" }, ...parts);
  return element;
}

function timeOf(at: number): string {
  const style = { dateStyle: "medium", timeStyle: "short" } as const;
  try {
    return new Date(at).toLocaleString(document.documentElement.lang, style);
  } catch {
    // The course's language may be no tag that the browser takes.
    return new Date(at).toLocaleString(undefined, style);
  }
}
