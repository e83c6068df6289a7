// The dialog that exports, imports and erases a learner's work. Its part also brings the shelves of programs.

import { button, find, remark, save, say } from "../dom.ts";
import { exportWork, importWork } from "./exchange.ts";
import { showStray } from "./shelf.ts";
import type { Store } from "./store.ts";

export { showShelf, showStray } from "./shelf.ts";

/** No browser keeps more than this for one site. */
const MAX_BYTES = 20e6;

export function wire(dialog: HTMLDialogElement, store: Store): void {
  const status = find("[role=status]", dialog);
  const picker = find<HTMLInputElement>("[type=file]", dialog);
  const on = (name: string, action: () => void) =>
    find(`[data-do=${name}]`, dialog).addEventListener("click", action);
  // Here a draft can be read even if its lesson has left the site.
  const showDrafts = () => {
    const drafts = store.list("draft").sort(([, a], [, b]) => b.at - a.at);
    find(".drafts", dialog).replaceChildren(
      ...drafts.map((kept) =>
        showStray(kept, `${kept[1].lesson} · ${kept[1].place.replace(/\/\d+$/, "")}`, store),
      ),
    );
  };
  status.replaceChildren();
  showDrafts();
  if (picker.onchange) return;

  isLasting().then((is) => is || status.before(remark("plain", say("not_lasting"))));
  on("export", () => save("tickbook-progress.json", [exportWork(store)]));
  on("import", () => picker.click());
  picker.onchange = async () => {
    const file = picker.files?.[0];
    const added = importWork(store, file && file.size < MAX_BYTES ? await file.text() : "");
    picker.value = "";
    if (typeof added === "string") return status.replaceChildren(remark("bad", say(added)));
    status.replaceChildren(remark("good", say("imported", added)));
    showDrafts();
    dialog.onclose = () => location.reload();
  };
  on("erase", () => {
    const confirm = () => {
      store.erase();
      location.reload();
    };
    status.replaceChildren(remark("plain", say("erase_sure")), button(say("erase_yes"), confirm, "danger"));
  });
}

/** Whether the browser has promised not to clear this site's storage by itself. */
async function isLasting(): Promise<boolean> {
  return (await navigator.storage?.persisted().catch(() => false)) ?? false;
}
