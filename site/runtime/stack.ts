import type { Frame } from "../generated.ts";

/** The frames of an error's stack in a browser, each with a URL in the place of its path. */
export function framesOf(thrown: unknown): Frame[] {
  const stack = String(Object(thrown).stack ?? "");
  return [...stack.matchAll(/([^\s(@]+):(\d+):\d+\)?$/gm)].map(([, path = "", line]) => ({
    path,
    line: Number(line),
  }));
}
