// The script of a contest's own pages: Game, Upload and Top 30.

import { all } from "../../page/dom.ts";
import { startArena } from "./game.ts";
import { keepFresh, keepUnfolded } from "./top.ts";
import { wireUpload } from "./upload.ts";

addEventListener("DOMContentLoaded", () => {
  for (const element of all("[data-arena]")) startArena(element);
  for (const form of all<HTMLFormElement>("form.upload")) wireUpload(form);
  for (const element of all(".standings")) keepUnfolded(element);
  for (const element of all("[data-refresh]")) keepFresh(element);
});
