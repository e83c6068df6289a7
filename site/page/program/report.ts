// What a card says of one run: where it failed, what to do about that, and whether it printed what the lesson says.

import type { Artifact, Note } from "../../generated.ts";
import { sourceOf } from "../data.ts";
import { remark, say } from "../dom.ts";
import { load } from "../lazy.ts";
import type { Ending } from "../sandbox/protocol.ts";
import type { Code } from "./code.ts";
import { nameIn, type Pane } from "./pane.ts";
import { compare } from "./result.ts";

/** How many claims that no longer hold are named below the output. The editor marks them all. */
const NAMED_CLAIMS = 3;

export class Report {
  #place: string | undefined;
  #advice: string | undefined;

  constructor(
    readonly ending: Ending,
    readonly code: Code,
    /** Whether the code is one of the author's versions. */
    readonly isAuthors: boolean,
    readonly panes: Map<string, Pane>,
  ) {}

  /** Finds where an error that was not meant arose, and what to do about it. It may also be one that failed a test. */
  async explain(artifact: Artifact | undefined): Promise<void> {
    const { failure, tests } = this.ending;
    const failed = this.isAuthors ? undefined : tests?.find(({ frames }) => frames);
    const error = failure ?? (failed && { frames: [], ...failed, detail: failed.message ?? "" });
    if (!error || (this.code.own.version.throws && this.isAuthors)) return;
    const { advise, correctLine, placeOf } = await load("compiler");
    if (artifact) correctLine(error, artifact);
    const nameOf = (path: string) => nameIn(this.panes, path);
    this.#place = failure && placeOf(failure, this.code.sources, nameOf);
    this.#advice = advise(error, artifact);
  }

  /** Marks the line that threw, and the line of the program that led there. */
  markError(): void {
    const { failure, tests } = this.ending;
    const frames = failure?.frames ?? this.ending.frames ?? tests?.flatMap((test) => test.frames ?? []) ?? [];
    const own = frames.flatMap((frame) => sourceOf(frame, this.code.own.files) ?? []);
    for (const frame of [own.find(({ path }) => path === "main"), own[0]])
      if (frame) this.panes.get(frame.path)?.markError(frame.line);
  }

  /** `printed` is tidy. */
  verdict(printed: string): Node[] {
    const { output, throws, page } = this.code.own.version;
    if (this.ending.failure && !throws) return [remark("bad", this.#place ?? say("error"))];
    if (this.ending.isPartial) return [];
    if (page && output?.standing === "engine-defined") return [remark("plain", say("web_device"))];
    // A page need not print anything.
    if (page && !printed && !output?.text) return [];
    return output ? compare(printed, output, this.code.hasEditedEarlier || !this.isAuthors) : [];
  }

  /** The advice, and the claims that no longer hold. */
  help(notes: Note[]): Node[] {
    const broken = notes.filter(({ kind }) => kind === "broken").slice(0, NAMED_CLAIMS);
    const texts = [this.#advice ?? [], broken.map(({ line }) => say("claim_broken", { line }))];
    return texts.flat().map((text) => remark("plain", text));
  }

  /** The browser's own message, where the output has other words. */
  browserWords(): Node[] {
    const { failure } = this.ending;
    if (!failure || failure.detail === failure.text) return [];
    return [remark("plain", say("browser_words", { error: failure.detail }))];
  }
}
