/**
 * An output without what is not compared: the kind of its line endings, the last one, and spaces before them.
 * `tidy` in `src/verify/text.rs` is the same rule. Apply it once only, since each call drops a line ending.
 */
export function tidy(text: string): string {
  // Markdown can hold neither a NUL nor half of a surrogate pair.
  const lines = text
    .toWellFormed()
    .replaceAll("\0", "\ufffd")
    .split(/\r\n?|\n/);
  if (lines.at(-1) === "") lines.pop();
  // The lookbehind keeps this linear on a line with long runs of spaces.
  return lines.map((line) => line.replace(/(?<![ \t])[ \t]+$/, "")).join("\n");
}
