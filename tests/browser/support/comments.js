// A site with each of the labelled comments, so that the page's rule for claims can be held against the checker's.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { block, buildFrom, REPOSITORY } from "./build.js";

const casesIn = (label) =>
  readFileSync(join(REPOSITORY, `tests/fixtures/comments/${label}.txt`), "utf8")
    .trim()
    .split("\n\n");

export const COMMENTS = ["true", "prose", "false"].flatMap(casesIn);

/** Each case is a try-it edit of one program, since only an edit may have a false claim. */
export function buildComments(name) {
  const edit = (code) => block("diff try", `-console.log("the start");\n${code.replace(/^/gm, "+")}`);
  return buildFrom(name, {
    "a.md": block("js run", 'console.log("the start");') + COMMENTS.map(edit).join(""),
  });
}
