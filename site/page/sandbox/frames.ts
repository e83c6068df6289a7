import type { Frame } from "../../generated.ts";

/** The frames of a stack, each with a URL in the place of its path. */
export function framesOf(thrown: unknown): Frame[] {
  const stack = thrown instanceof Error ? String(thrown.stack) : "";
  return [...stack.matchAll(/([^\s(@]+):(\d+):\d+\)?$/gm)].map(([, path = "", line]) => ({
    path,
    line: Number(line),
  }));
}
