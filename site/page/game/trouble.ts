// Puts into words what went wrong in a game, and marks its line.

import type { Failure } from "../../generated.ts";
import type { Refusal } from "../compile/index.ts";
import { type Source, sourceOf } from "../data.ts";
import { remark, say } from "../dom.ts";
import type { Pane } from "../program/pane.ts";
import type { Build } from "./session.ts";

type Compiler = typeof import("../compile/index.ts");
type Thrown = Pick<Failure, "detail" | "frames">;

/** Marks the line of an error in the learner's files, and gives what a phrase needs to name it. */
function locate({ frames }: Thrown, { files }: Source, panes: Map<string, Pane>) {
  const [frame] = frames.flatMap((frame) => sourceOf(frame, files) ?? []);
  const pane = frame && panes.get(frame.path);
  return frame && { pane, line: frame.line, file: pane?.element.dataset.name ?? frame.path };
}

/** An error at tick 0 arose while the game was starting. */
export function explainError(
  error: Thrown,
  tick: number,
  { source, artifact }: Build,
  panes: Map<string, Pane>,
  compiler: Compiler | undefined,
): Node[] {
  compiler?.correctLine(error, artifact);
  const { pane, ...place } = locate(error, source, panes) ?? { line: undefined };
  pane?.markError(place.line);
  const phrase = (tick > 0 ? "game_error" : "game_no_start") + (place.line ? "_at" : "");
  const advice = compiler?.advise(error, artifact);
  return [
    remark("bad", say(phrase, { tick, ...(place.line ? place : {}) })),
    ...[error.detail, ...(advice ? [advice] : [])].map((text) => remark("plain", text)),
  ];
}

/** The editor notes the error on its line by itself. */
export function explainRefusal(
  refusal: Refusal,
  source: Source,
  panes: Map<string, Pane>,
  compiler: Compiler,
) {
  const { line = 1, file = "" } = locate(refusal, source, panes) ?? {};
  return [
    remark("bad", say("game_no_start_at", { line, file })),
    remark("plain", compiler.advise(refusal) ?? refusal.detail),
  ];
}
