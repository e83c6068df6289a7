// Marks an answer to an exercise beyond its tests: by what it prints, and against the author's known wrong answers.

import type { Mistake, Symptoms } from "../../generated.ts";
import { tidy } from "../../runtime/tidy.ts";
import type { Ending } from "../sandbox/protocol.ts";

export interface Marking {
  /** What the answer printed and what it must print, if they differ. */
  missed: [string, string] | undefined;
  /** The title of the wrong answer that fails in the same way. */
  advice: string | undefined;
}

/** The ending with one more test at its start, which is called `name` and is of the output. */
export function withOutputTest(ending: Ending, output: string | null, name: string): Ending {
  if (output === null || !ending.tests) return ending;
  return {
    ...ending,
    tests: [{ name, status: missed(ending, output) ? "failed" : "passed" }, ...ending.tests],
  };
}

/** `ending` is one that `withOutputTest` gave. */
export function mark(ending: Ending, output: string | null, mistakes: Mistake[]): Marking {
  const own = symptomsOf(ending, output);
  const known = own && mistakes.find(({ symptoms }) => signature(symptoms) === signature(own));
  return { missed: missed(ending, output), advice: known?.title };
}

function missed({ tests, printed = "" }: Ending, output: string | null): Marking["missed"] {
  if (output === null || !tests) return undefined;
  const texts: [string, string] = [tidy(printed), tidy(output)];
  return texts[0] === texts[1] ? undefined : texts;
}

function symptomsOf(ending: Ending, output: string | null): Symptoms | undefined {
  const { halt, failure, tests } = ending;
  if (halt === "too_long" || halt === "too_much" || failure?.kind === "stuck") return { kind: "endless" };
  if (failure) return { kind: "throws", error: failure.detail };
  const messages = tests?.slice(output === null ? 0 : 1).map(({ message }) => message ?? null);
  return messages && { kind: "fails", tests: messages, printed: missed(ending, output)?.[0] ?? null };
}

function signature(symptoms: Symptoms): string {
  if (symptoms.kind === "endless") return "";
  if (symptoms.kind === "throws") return withoutWording(symptoms.error);
  return JSON.stringify([symptoms.printed, ...symptoms.tests.map((text) => text && withoutWording(text))]);
}

/** Each engine words its errors in its own way. All agree on the kind, and on a name that is missing. */
function withoutWording(message: string): string {
  return message
    .replace(/ReferenceError: (?:'?(\S+?)'? is not defined|Can't find variable: (\S+))/, "missing $1$2")
    .replace("InternalError: ", "RangeError: ")
    .replace(/\b((?:Type|Range|Syntax|Reference)Error): .*/s, "$1");
}
