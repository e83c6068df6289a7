import type { BlockData } from "../../generated.ts";
import { all } from "../dom.ts";
import type { Adapter } from "../program/adapter.ts";
import { Program } from "../program/program.ts";
import type { Place } from "./place.ts";

/** Gives a card its editor and its buttons, and wires the "Try it" buttons that belong to it. */
export function mountEditable(
  data: BlockData,
  { card, step, page, drafts, progress, sourceAt }: Place,
  adapter: Adapter,
) {
  if (!drafts) return;
  const program = new Program(card, page, data, drafts, progress.task(card), adapter, sourceAt);
  for (const edit of all(`[data-edit="${card.dataset.program ?? card.dataset.play}"]`, step))
    edit.onclick = () => program.tryEdit(Number(edit.dataset.version));
  return program;
}
