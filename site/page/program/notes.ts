// What the checks found on a program's lines. `src/render/notes.rs` writes the same into the built page.

import type { Note } from "../../generated.ts";
import { say } from "../dom.ts";

/** The class of a line that has notes, and the text under it. */
export interface LineNote {
  line: number;
  className: string;
  text: string;
}

const MAX_LENGTH = 500;

export function byLine(notes: Note[]): LineNote[] {
  const words = ({ kind, text }: Note) =>
    kind !== "broken"
      ? text
      : text
        ? say("claim_now", { text: text.slice(0, MAX_LENGTH) })
        : say("claim_silent");
  return [...new Set(notes.map(({ line }) => line))]
    .sort((a, b) => a - b)
    .map((line) => {
      const here = notes.filter((note) => note.line === line);
      return {
        line,
        className: here.map(({ kind }) => kind).join(" "),
        text: here.map(words).filter(Boolean).join("\n"),
      };
    });
}
