/** What a program finds beyond the language: the page's dialogs, the course's files and the names of Node's own. */

import type { Failure, Job, Module } from "../generated.ts";
import { installDialogs } from "./dialogs.ts";
import { createFetch } from "./fetch.ts";
import { type Global, type Host, shielded } from "./host.ts";
import { type Ledger, withoutReports } from "./ledger.ts";
import { installNodeOnly } from "./node-only.ts";
import { defineHidden, intercept } from "./patch.ts";
import { type Uses, usesOf } from "./uses.ts";

/** What is needed of a `Run`. */
interface Surrounded {
  global: Global;
  host: Host;
  job: Job;
  modules: Module[];
  uses: Uses;
  ledger: Ledger | undefined;
  isLoadingPackage: boolean;
  unsteady(what: string): void;
}

interface Outlets {
  print(line: string): void;
  /** Ends the run. */
  forbid(kind: Failure["kind"], what: string): never;
}

// The program may replace this.
const { apply } = Reflect;

/** Gives the function that sets the answers to dialogs, if the program has any dialogs. */
export function installSurroundings(
  run: Surrounded,
  { print, forbid }: Outlets,
): ((input: string | null) => void) | undefined {
  const { global, job } = run;
  const { artifact } = job;
  const uses = artifact.packages.length > 0 ? usesOf(run.modules) : run.uses;
  const hasDialogs = uses("alert") || uses("prompt") || uses("confirm");
  const setAnswers = hasDialogs
    ? installDialogs(global, print, (problem) => forbid("input", problem))
    : undefined;
  if (run.uses("fetch")) {
    const refuse = (problem: string) => forbid("unavailable", problem);
    const printed = () => run.unsteady("the fields of a response");
    defineHidden(global, "fetch", createFetch(global, artifact.data, { refuse, printed }));
  }
  // A package may look for Node as it loads, and then does without.
  installNodeOnly(global, uses, (artifact.earlier[0] ?? artifact.entry).is_module, (name) =>
    run.isLoadingPackage
      ? undefined
      : forbid("unavailable", `\`${name}\` belongs to Node, and a lesson's program cannot use it`),
  );
  if (run.ledger)
    intercept(global.Function.prototype, "toString", (native, self) =>
      shielded(run.host, () => withoutReports(apply(native, self, []) as string)),
    );
  return setAnswers;
}
