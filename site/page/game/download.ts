// Makes one `index.html` of a game, with a small game loop of its own.

import { save } from "../dom.ts";
import { carry, escaped } from "../portable/modules.ts";
import type { Build } from "./session.ts";

/** The text of `standalone.html`, which `bundle.mjs` puts here. */
declare const PAGE: string;

/** `yours` has the paths of the files that are the learner's answers. */
export function download(title: string, { artifact, units }: Build, yours: string[] = []): void {
  const files = carry([artifact.entry, ...artifact.modules.toReversed()], [], units, yours);
  const values: Record<string, string> = { title: escaped(title), files };
  save("index.html", [PAGE.replace(/{{(title|files)}}/g, (_, name) => values[name] ?? "")]);
}
