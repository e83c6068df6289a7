// Puts a mistake into words: where it is, and what to do about it.

import type { Artifact, Failure, Frame } from "../../../generated.ts";
import { type Source, sourceOf } from "../../data.ts";
import { say } from "../../dom.ts";
import { adviseOn } from "./runtime.ts";
import type { Advice } from "./words.ts";

/** Why code could not be compiled. */
export type Refusal = Failure & { advice?: Advice | undefined };

function sentenceOf({ phrase, values, meant }: Advice): string {
  return say(phrase, values) + (meant ? ` ${say("meant", { name: meant })}` : "");
}

/** The advice on an error of compiling, or of running `artifact`, if it is a common one. */
export function advise(
  { detail, frames, advice }: Pick<Refusal, "detail" | "frames" | "advice">,
  artifact: Artifact | undefined,
): string | undefined {
  const isOwn = ({ path }: Frame) =>
    path === "main" || artifact?.modules.some((module) => module.path === path);
  const frame = frames.find(isOwn);
  const found = advice ?? (artifact && frame && adviseOn(detail.replace(/^Uncaught /, ""), frame, artifact));
  return found && sentenceOf(found);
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
