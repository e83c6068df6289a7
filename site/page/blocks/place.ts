// What the file of each kind of block is given.

import type { BlockData, PageData } from "../../generated.ts";
import type { SourceAt } from "../program/code.ts";
import type { Tracker } from "../progress.ts";
import type { Drafts } from "../storage/drafts.ts";

/** Where a block stands. */
export interface Place {
  card: HTMLElement;
  step: HTMLElement;
  page: PageData;
  /** Only a card that can be edited has them. */
  drafts: Drafts | undefined;
  progress: Tracker;
  sourceAt: SourceAt;
}

export type Mount<Kind> = (data: BlockData & { kind: Kind }, place: Place) => void;
