import { type Files, textAt } from "../data.ts";
import { remark, say } from "../dom.ts";

/** Copies the file that the card shows, and gives a remark on how that went. */
export async function copy(card: HTMLElement, files: Files): Promise<HTMLElement> {
  const part = card.querySelector<HTMLElement>(".chosen .pane")?.dataset.file ?? "main";
  try {
    await navigator.clipboard.writeText(textAt(part, files) ?? "");
    return remark("good", say("copied"));
  } catch {
    return remark("bad", say("not_copied"));
  }
}
