// Each kind of block has a file here that brings its card to life.

import type { BlockData } from "../../generated.ts";
import { mountBot } from "./bot.ts";
import { mountExercise } from "./exercise.ts";
import type { Mount, Place } from "./place.ts";
import { mountPlay } from "./play.ts";
import { mountRun } from "./run.ts";
import { mountWidget } from "./widget.ts";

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
