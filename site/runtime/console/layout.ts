/** Puts printed entries on one line, in columns, or one to a line. */

import type { Bag } from "./kind.ts";
import { widthOf } from "./text.ts";
import type { View } from "./view.ts";

/** Whether entries go on one line, after an opening of this length. */
export function fitsOneLine(view: View, entries: string[], opening: number, level: number): boolean {
  const { compact, breakLength } = view.options;
  if (compact < 1 || view.lastLevel - level >= compact) return false;
  const text = entries.join("  ");
  const reserved = view.indent + opening + (entries.length ? 12 : 10);
  return text.length + reserved <= breakLength && !text.includes("\n");
}

/** Entries between an opening and its closing bracket. */
export function enclose(
  view: View,
  open: string,
  entries: string[],
  close: string,
  oneLine: boolean,
): string {
  if (oneLine) return `${open} ${entries.join(", ")} ${close}`;
  const newline = `\n${" ".repeat(view.indent)}`;
  return `${open}${newline}  ${entries.join(`,${newline}  `)}${newline}${close}`;
}

/** A list's entries as rows of aligned columns, or as they are if they are too long or too uneven. */
export function inColumns(view: View, entries: string[], list: Bag): string[] {
  const { compact, breakLength, maxArrayLength } = view.options;
  // Past the limit, the last entry keeps a row to itself: it usually says how many items were left out.
  const cells = entries.length > maxArrayLength ? entries.slice(0, -1) : entries;
  const widths = cells.map((cell) => widthOf(cell, view.host) + 2);
  const widest = widths.reduce((a, b) => Math.max(a, b), 0);
  const total = widths.reduce((a, b) => a + b, 0);
  const room = breakLength - view.indent;
  if (widest * 3 >= room || (widest > 8 && total <= widest * 5)) return entries;

  // The block should look square, given characters 2.5 times as high as wide.
  const typical = Math.max(widest - 3 - Math.sqrt(widest - total / entries.length), 1);
  const square = Math.round(Math.sqrt(2.5 * typical * cells.length) / typical);
  const count = Math.min(square, Math.floor(room / widest), compact * 4, 15);
  if (count < 2) return entries;

  const columns: number[] = [];
  widths.forEach((width, index) => {
    columns[index % count] = Math.max(columns[index % count] ?? 0, width);
  });
  const numeric = entries.every(
    (_, index) => typeof list[index] === "number" || typeof list[index] === "bigint",
  );
  const rows: string[] = [];
  let row = "";
  cells.forEach((cell, index) => {
    const gap = " ".repeat((columns[index % count] as number) - (widths[index] as number));
    row += numeric ? gap + cell : cell;
    if ((index + 1) % count && index + 1 < cells.length) {
      row += numeric ? ", " : `, ${gap}`;
    } else {
      rows.push(row);
      row = "";
    }
  });
  return rows.concat(entries.slice(cells.length));
}
