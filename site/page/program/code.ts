// The code that a card runs: its own files after those of the programs that it goes on from, with the learner's edits.

import type { Note, PageData, Stage, Version } from "../../generated.ts";
import type { Compiled, Options, Refusal } from "../compile/index.ts";
import { artifactOf, earlierOf, filesOf, type Source, sameFiles } from "../data.ts";
import { make } from "../dom.ts";
import { load, loadUnits } from "../lazy.ts";
import type { Order } from "../sandbox/protocol.ts";

/** The block at an index of the page, as the learner has left it. */
export type SourceAt = (index: number) => Source;

export class Code {
  /** The earlier programs, and then the card's own. */
  readonly sources: Source[];
  /** Whether the learner has changed an earlier one. */
  readonly hasEditedEarlier: boolean;

  constructor(
    readonly page: PageData,
    readonly own: Source,
    sourceAt: SourceAt,
  ) {
    const files = { ...own.files };
    const original = filesOf(page, own.version);
    let hasEdits = false;
    const earlier = earlierOf(page, own.version).map((index) => {
      const [source, written] = [sourceAt(index), filesOf(page, page.blocks[index]?.versions[0] as Version)];
      hasEdits ||= !sameFiles(source.files, written);
      // An import that was edited up there is the same file here, unless it has been edited here too.
      for (const [path, text] of Object.entries(source.files))
        if (path.includes(".") && text !== written[path] && own.files[path] === original[path])
          files[path] = text;
      return source;
    });
    this.sources = [...earlier, { ...own, files }];
    this.hasEditedEarlier = hasEdits;
  }

  /** The author's code has its artifact already. Only the learner's needs the compiler. */
  async compile(options: Partial<Options> = {}): Promise<Compiled | Refusal> {
    const { page, own } = this;
    const notes = (): Note[] => own.version.notes ?? [];
    if (!options.afresh && !this.hasEditedEarlier && sameFiles(own.files, filesOf(page, own.version)))
      return { artifact: artifactOf(page, own.version), judge: notes };
    const typescript = async () => (await load("typescript")).strip;
    return (await load("compiler")).compile(page, this.sources, { typescript, ...options });
  }

  /** Loads the packages that the programs import. */
  units(): Promise<Record<string, string>> {
    const versions = this.sources.map(({ version }) => version);
    return loadUnits(this.page, versions);
  }

  /** All that a runner needs besides the artifact. */
  async order(): Promise<Omit<Order, "artifact">> {
    const stage = ({ files, version: { seed, throws } }: Source): Stage => ({
      probes: [],
      chance: seed ?? "free",
      throws,
      varies: true,
      input: files.input ?? null,
    });
    const { page, own, sources } = this;
    const earlier = sources.slice(0, -1).map(stage);
    return {
      version: own.version,
      input: own.files.input ?? null,
      earlier,
      units: await this.units(),
      maxOutput: page.maxOutput,
    };
  }

  /** The earlier programs, to be read. */
  showEarlier(): HTMLElement[] {
    const show = ({ files: { setup = "", main } }: Source) =>
      make("pre", { className: "code plain", tabIndex: 0 }, make("code", {}, setup + main));
    return this.sources.slice(0, -1).map(show);
  }
}
