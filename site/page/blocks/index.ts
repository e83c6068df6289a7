// Each kind of block has a file here that brings its card to life.

import type { BlockData, PageData } from "../../generated.ts";
import type { SourceAt } from "../program/code.ts";
import type { Tracker } from "../progress.ts";
import type { Drafts } from "../storage/drafts.ts";
import { mountBot } from "./bot.ts";
import { mountExercise } from "./exercise.ts";
import { mountPlay } from "./play.ts";
import { mountRun } from "./run.ts";
import { mountWidget } from "./widget.ts";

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

const KINDS: { [Kind in BlockData["kind"]]: Mount<Kind> } = {
  run: mountRun,
  exercise: mountExercise,
  bot: mountBot,
  still() {},
  play: mountPlay,
  widget: mountWidget,
};

export function mountBlock(data: BlockData, place: Place): void {
  (KINDS[data.kind] as Mount<BlockData["kind"]>)(data, place);
}
