// `alert` prints, and `prompt` and `confirm` take the next line of the program's `input` block.

import type { Global } from "./host.ts";
import { defineHidden } from "./patch.ts";

// The program may replace this.
const toText = String;

/** `alert`, given a way to print a line. */
export function createAlert(print: (line: string) => void) {
  return function alert(...args: unknown[]): void {
    print(args.length > 0 ? toText(args[0]) : "");
  };
}

/** `refuse` ends the run. Gives a way to set the answers. */
export function installDialogs(
  global: Global,
  print: (line: string) => void,
  refuse: (problem: string) => never,
) {
  let [answers, taken] = [[] as string[], 0];
  const next = (name: string) => answers[taken++] ?? refuse(`this \`${name}\` has no answer left`);
  function prompt(): string {
    return next("prompt");
  }
  function confirm(): boolean {
    const answer = next("confirm");
    if (!/^\s*(yes|no)\s*$/i.test(answer))
      refuse(`\`confirm\` takes \`yes\` or \`no\`, and the next answer is \`${answer}\``);
    return /yes/i.test(answer);
  }
  for (const [name, dialog] of Object.entries({ alert: createAlert(print), prompt, confirm }))
    defineHidden(global, name, dialog);
  return (input: string | null) => {
    [answers, taken] = [input ? input.replace(/\n$/, "").split("\n") : [], 0];
  };
}
