// The file that takes a learner's work to another browser.

import { identity, join } from "./merge.ts";
import { type Kind, newId, type Store, VERSION } from "./store.ts";

export function exportWork(store: Store): string {
  const records = (kind: Kind) => Object.fromEntries(store.list(kind));
  const file = {
    format: "tickbook",
    version: VERSION,
    progress: records("progress"),
    drafts: records("draft"),
    answers: records("answer"),
  };
  return JSON.stringify(file, null, 2);
}

/** Adds an exported file to what is here, replacing nothing. It gives how much came, or the phrase for what went wrong. */
export function importWork(store: Store, json: string): { lessons: number; drafts: number } | string {
  const file = read(json);
  if (file?.format !== "tickbook") return "import_foreign";
  if (file.version !== VERSION) return "import_version";
  const records = <K extends Kind>(kind: K, found: unknown) =>
    Object.entries(found ?? {}).map(([id, value]) => [id, store.parse(kind, JSON.stringify(value))] as const);
  const [progress, drafts] = [records("progress", file.progress), records("draft", file.drafts)];
  const answers = records("answer", file.answers);
  if ([...progress, ...drafts, ...answers].some(([, record]) => !record)) return "import_foreign";

  const kept = progress.map(
    ([key, theirs]) =>
      theirs && store.set("progress", key, join(store.get("progress", key) ?? theirs, theirs)),
  );
  const known = new Set(store.list("draft").map(([, draft]) => identity(draft)));
  const fresh = drafts.flatMap(([, draft]) => (draft && !known.has(identity(draft)) ? [draft] : []));
  kept.push(...fresh.map((draft) => store.set("draft", newId(), draft)));
  for (const [path, answer] of answers)
    if (answer && store.get("answer", path)?.text === undefined) kept.push(store.set("answer", path, answer));
  return kept.includes(false) ? "not_saved" : { lessons: progress.length, drafts: fresh.length };
}

function read(json: string): Record<string, unknown> | undefined {
  try {
    return JSON.parse(json);
  } catch {
    return undefined;
  }
}
