/** The steps of a job, in the order in which they run, and where their lines come from. */

import type { Artifact, Frame, Job, Module, Probe, Stage } from "../generated.ts";
import { countBreaks } from "./link.ts";

/** A program of the chain, or a probe after one. */
export interface Step {
  module: Module;
  stage: Stage;
  /** How many programs come before its own. */
  depth: number;
  probe?: Probe;
}

export function stepsOf(job: Job): Step[] {
  const { artifact } = job;
  const steps: Step[] = [];
  for (const [depth, stage] of [...job.earlier, job].entries()) {
    steps.push({ module: artifact.earlier[depth] ?? artifact.entry, stage, depth });
    for (const probe of stage.probes) steps.push({ module: probe.module, stage, depth, probe });
  }
  return steps;
}

/** The place in the source of a line that the engine ran. The entry's text is that of every step, one after another. */
export function inSource(
  { path, line }: Frame,
  { entry, modules }: Artifact,
  steps: Step[],
  textOf: (module: Module) => string,
): Frame {
  const lineIn = (module: Module | undefined) => module?.lines[line - 1] ?? line;
  if (path !== entry.path) return { path, line: lineIn(modules.find((module) => module.path === path)) };
  for (const { module, depth, probe } of steps) {
    const length = countBreaks(textOf(module));
    if (line <= length)
      return { path: probe || module === entry ? module.path : `${path}.${depth}`, line: lineIn(module) };
    line -= length;
  }
  return { path: "", line };
}
