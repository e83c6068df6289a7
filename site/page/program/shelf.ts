// Attempts that are not in the editor. None is dropped unless the learner says so.

import { button, make, say } from "../dom.ts";
import type { Kept } from "../storage/drafts.ts";
import type { Store } from "../storage/store.ts";

/** An attempt, folded, under a title that says why it is here. */
export function showAttempt(
  [, draft]: Kept,
  title: string,
  discard: () => void,
  restore?: () => void,
): HTMLElement {
  const files = Object.values(draft.files).map(({ text }) =>
    make("pre", { className: "code plain", tabIndex: 0 }, text),
  );
  const details = make(
    "details",
    {},
    make("summary", {}, title),
    ...files,
    button(say("discard"), discard, "quiet danger"),
  );
  return make(
    "div",
    { className: "attempt live" },
    details,
    restore ? button(say("restore"), restore, "quiet") : "",
  );
}

/** An attempt away from any program. */
export function showStray(kept: Kept, title: string, store: Store): HTMLElement {
  const element = showAttempt(kept, title, () => {
    store.remove("draft", kept[0]);
    element.remove();
  });
  element.classList.add("card");
  return element;
}
