// Attempts that are not in the editor. None is dropped unless the learner says so.

import { button, make, say } from "../dom.ts";
import type { Kept } from "../storage/drafts.ts";
import type { Store } from "../storage/store.ts";

/** An attempt, folded, under the phrase that says why it is here. */
export function showAttempt(
  [, draft]: Kept,
  reason: string,
  discard: () => void,
  restore?: () => void,
): HTMLElement {
  const files = Object.values(draft.files).map(({ text }) =>
    make("pre", { className: "code plain", tabIndex: 0 }, text),
  );
  const details = make(
    "details",
    {},
    make("summary", {}, say(reason)),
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

/** An attempt whose program is no longer in the lesson. */
export function showStray(kept: Kept, store: Store): HTMLElement {
  const element = showAttempt(kept, "attempt_stray", () => {
    store.remove("draft", kept[0]);
    element.remove();
  });
  element.classList.add("card");
  return element;
}
