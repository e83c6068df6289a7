import type { Ending, Runner } from "../sandbox/protocol.ts";
import type { Request } from "../stepper/session.ts";
import type { Code } from "./code.ts";

/** What a kind of block brings to its card. */
export interface Adapter {
  /** Loads what runs it. */
  runner(): Promise<Runner>;
  /** What it has to say of a run, after the usual report. */
  comment?(ending: Ending, code: Code): Node[];
  /** What a recording needs of its tests: of all of them, or of the one in this row of their list. */
  tests?(row: number | undefined): Pick<Request, "tests" | "test">;
  /** Whether a download must be the code alone, with nothing that pins its chance. */
  isPlainFile?: boolean;
  /** These take the place of the card's own, for a block that has other ways. */
  run?(): void;
  download?(): Promise<void>;
}
