// The dialog that exports, imports and erases a learner's work.

import { button, find, remark, save, say } from "../dom.ts";
import { showStray } from "../program/shelf.ts";
import { type Kind, newId, type Store, VERSION } from "./store.ts";

/** No browser keeps more than this for one site. */
const MAX_BYTES = 20e6;

export function wire(dialog: HTMLDialogElement, store: Store): void {
  const status = find("[role=status]", dialog);
  const picker = find<HTMLInputElement>("[type=file]", dialog);
  const on = (name: string, action: () => void) =>
    find(`[data-do=${name}]`, dialog).addEventListener("click", action);
  status.replaceChildren();
  // Here a draft can be read even if its lesson has left the site.
  const drafts = store.list("draft").sort(([, a], [, b]) => b.at - a.at);
  find(".drafts", dialog).replaceChildren(
    ...drafts.map((kept) =>
      showStray(kept, `${kept[1].lesson} · ${kept[1].place.replace(/\/\d+$/, "")}`, store),
    ),
  );
  if (picker.onchange) return;

  on("export", () => {
    const records = (kind: Kind) => Object.fromEntries(store.list(kind));
    const file = {
      format: "tickbook",
      version: VERSION,
      progress: records("progress"),
      drafts: records("draft"),
    };
    save("tickbook-progress.json", [JSON.stringify(file, null, 2)]);
  });
  on("import", () => picker.click());
  picker.onchange = async () => {
    const file = picker.files?.[0];
    const problem = merge(store, file && file.size < MAX_BYTES ? await file.text() : "");
    picker.value = "";
    if (problem) status.replaceChildren(remark("bad", say(problem)));
    else location.reload();
  };
  on("erase", () => {
    const confirm = () => {
      store.erase();
      location.reload();
    };
    status.replaceChildren(remark("plain", say("erase_sure")), button(say("erase_yes"), confirm, "danger"));
  });
}

/** Adds an exported file to what is here, replacing nothing. It gives the phrase for what went wrong, if anything. */
function merge(store: Store, json: string): string | undefined {
  const file = read(json);
  if (file?.format !== "tickbook") return "import_foreign";
  if (file.version !== VERSION) return "import_version";
  const records = <K extends Kind>(kind: K, found: unknown) =>
    Object.entries(found ?? {}).map(([id, value]) => [id, store.parse(kind, JSON.stringify(value))] as const);
  const [progress, drafts] = [records("progress", file.progress), records("draft", file.drafts)];
  if ([...progress, ...drafts].some(([, record]) => !record)) return "import_foreign";

  const kept: boolean[] = [];
  for (const [key, theirs] of progress) {
    const ours = store.get("progress", key) ?? theirs;
    if (!ours || !theirs) continue;
    const reached = [...new Set([...ours.reached, ...theirs.reached])];
    const latest = ours.at > theirs.at ? ours : theirs;
    kept.push(store.set("progress", key, { ...latest, reached, done: Math.max(ours.done, theirs.done) }));
  }
  const known = new Set(store.list("draft").map(([, draft]) => JSON.stringify(draft)));
  for (const [, draft] of drafts) {
    if (draft && !known.has(JSON.stringify(draft))) kept.push(store.set("draft", newId(), draft));
  }
  return kept.includes(false) ? "not_saved" : undefined;
}

function read(json: string): Record<string, unknown> | undefined {
  try {
    return JSON.parse(json);
  } catch {
    return undefined;
  }
}
