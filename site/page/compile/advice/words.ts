/** A sentence about a mistake: its phrase, what fills that in, and the name that was probably meant. */
export interface Advice {
  phrase: string;
  values?: Record<string, string>;
  meant?: string | undefined;
}

/** The one of `known` that `name` is most likely a slip for, if any is close. Letter case is no distance. */
export function nearest(name: string, known: Iterable<string>): string | undefined {
  // Any two short names are close.
  let least = name.length < 3 ? 1 : name.length < 7 ? 2 : 3;
  let best: string | undefined;
  for (const other of known) {
    if (other === name || Math.abs(other.length - name.length) >= least) continue;
    const slips = distance(name.toLowerCase(), other.toLowerCase());
    if (slips < least) [best, least] = [other, slips];
  }
  return best;
}

/** How many letters must be added, dropped, changed or swapped with the next. */
function distance(a: string, b: string): number {
  const rows: number[][] = [];
  const at = (i: number, j: number) => rows[i]?.[j] ?? Number.POSITIVE_INFINITY;
  for (let i = 0; i <= a.length; i++) {
    const row = [i];
    rows.push(row);
    for (let j = 1; j <= b.length; j++) {
      const change = at(i - 1, j - 1) + (a[i - 1] === b[j - 1] ? 0 : 1);
      const swap = a[i - 1] === b[j - 2] && a[i - 2] === b[j - 1] ? at(i - 2, j - 2) + 1 : change;
      row.push(Math.min(at(i - 1, j) + 1, at(i, j - 1) + 1, change, swap));
    }
  }
  return at(a.length, b.length);
}
