// Puts the parts of a recording into words.

import { inOwnWords } from "../../runtime/ledger.ts";
import { say } from "../dom.ts";
import {
  type Call,
  MAX_DEPTH,
  MAX_STEPS,
  type Microtask,
  type Routine,
  type Site,
  type Step,
  type WaitingTimer,
} from "./recording.ts";
import type { Session } from "./session.ts";

export class Words {
  readonly #lines = new Map<string, string[]>();

  constructor(readonly session: Session) {
    for (const [path, { text }] of session.files) this.#lines.set(path, text.split("\n"));
  }

  /** The uncaught error that ended the run, if one did. */
  get error(): string {
    return this.session.ending.failure?.text ?? "";
  }

  /** Why the steps end before the run did, if they do. */
  get limit(): string | undefined {
    const { cut, ending } = this.session;
    const count = (cut === "depth" ? MAX_DEPTH : MAX_STEPS).toLocaleString(say("arena_locale"));
    return cut ? say(`step_cut_${cut}`, { count }) : ending.halt && say(ending.halt);
  }

  fileName(site: number): string {
    const { file } = this.#site(site);
    return this.session.files.get(file)?.name ?? file;
  }

  /** A call's name, and where it is. */
  call({ routine, site }: Call): [string, string] {
    const { kind, name, site: start } = this.#routine(routine);
    const title = { program: say("step_program"), function: name || "function" }[kind as string];
    return [title ?? this.fileName(start), site === undefined ? "" : this.#place(site)];
  }

  /** What happens at a step. */
  step({ kind, site, cause, calls, test }: Step): string {
    if (test)
      return say(test[1] === undefined ? "step_passed" : "step_failed", {
        name: test[0],
        message: inOwnWords(test[1] ?? ""),
      });
    if (kind === "end" && this.error) return `${say("error")} ${this.error}`;
    const innermost = calls.at(-1);
    const routine = innermost && this.#routine(innermost.routine);
    const values = {
      name: routine ? routine.name || say("step_anonymous", { place: this.#place(routine.site) }) : "",
      line: site === undefined ? "" : this.#site(site).line,
    };
    const sentence = say(
      kind === "print" && site === undefined ? "step_at_console" : `step_at_${kind}`,
      values,
    );
    return cause ? `${say(`step_by_${cause}`)} ${sentence}` : sentence;
  }

  /** What a microtask is, and its line of code. */
  microtask({ name, site, isResumed }: Microtask): [string, string] {
    if (site === undefined) return [name, ""];
    const what = isResumed
      ? say("step_rest", { name: name || say("step_code") })
      : name || say("step_callback");
    return [`${what}, ${this.#place(site)}`, this.#code(site)];
  }

  /** When a timer fires, and the line of code that set it. */
  timer({ site, remaining, delay, repeats }: WaitingTimer): [string, string] {
    const when = say(delay === 0 ? "step_immediate" : repeats ? "step_interval" : "step_timeout", {
      remaining,
      delay,
    });
    return site === undefined ? [when, ""] : [`${when}, ${this.#place(site)}`, this.#code(site)];
  }

  #routine(index: number): Routine {
    return this.session.routines[index] as Routine;
  }

  #site(index: number): Site {
    return this.session.sites[index] as Site;
  }

  #place(site: number): string {
    const { file, line } = this.#site(site);
    return say(file === "main" ? "step_line" : "step_line_of", { line, file: this.fileName(site) });
  }

  #code(site: number): string {
    const { file, line } = this.#site(site);
    return this.#lines.get(file)?.[line - 1]?.trim() ?? "";
  }
}
