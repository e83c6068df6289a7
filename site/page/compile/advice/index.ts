// Puts a mistake into words: where it is, and what to do about it.

import type { Artifact, Failure, Frame, TestResult } from "../../../generated.ts";
import { type Source, sourceOf } from "../../data.ts";
import { say } from "../../dom.ts";
import { adviseOn, adviseOnTest, lineOf, moduleAt } from "./runtime.ts";
import type { Advice } from "./words.ts";

/** Why code could not be compiled. */
export type Refusal = Failure & { advice?: Advice | undefined };

function sentenceOf({ phrase, values, meant }: Advice): string {
  return say(phrase, values) + (meant ? ` ${say("meant", { name: meant })}` : "");
}

type Thrown = Pick<Refusal, "detail" | "frames" | "advice"> & Partial<TestResult>;

/** The innermost frame that is in the program's own files. */
function ownFrame({ frames }: Thrown, artifact: Artifact): Frame | undefined {
  return frames.find((frame) => frame.path === "main" || moduleAt(frame, artifact));
}

/** Corrects the line that the engine gave for an error, in place. */
export function correctLine(error: Thrown, artifact: Artifact): void {
  const frame = ownFrame(error, artifact);
  if (frame) frame.line = lineOf(error.detail, frame, artifact);
}

/** The advice on an error of compiling, or of running `artifact`, if it is a common one. */
export function advise(error: Thrown, artifact?: Artifact): string | undefined {
  const frame = artifact && ownFrame(error, artifact);
  const found = error.advice ?? (frame && adviseOn(error.detail.replace(/^Uncaught /, ""), frame, artifact));
  const lead = artifact && error.status && !frame ? adviseOnTest(error.detail, error.call, artifact) : found;
  return lead && sentenceOf(lead);
}

/** Says where an error arose. `nameOf` gives what the page calls one of the last program's files. */
export function placeOf({ frames }: Failure, sources: Source[], nameOf: (path: string) => string): string {
  const files = sources.at(-1)?.files ?? {};
  const own = frames.flatMap((frame) => sourceOf(frame, files) ?? []);
  const [first, caller] = [own[0], own.find(({ path }) => path === "main")];
  if (first) {
    const place = { line: first.line, file: nameOf(first.path) };
    return caller && caller !== first
      ? say("error_called", { ...place, caller: caller.line, main: nameOf("main") })
      : say("error_at", place);
  }
  const earlier = frames.find(({ path }) => /^main\.\d+$/.test(path));
  const depth = Number(earlier?.path.slice("main.".length));
  const place = earlier && sourceOf({ ...earlier, path: "main" }, sources[depth]?.files ?? {});
  return place ? say("error_earlier", { line: place.line, part: depth + 1 }) : say("error");
}
