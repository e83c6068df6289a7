// Holds the claims in a program's comments against what its statements did: see `src/verify/claims/mod.rs`.

import type { Failure, Note, Sighting, Trace } from "../../../generated.ts";
import { holds, type Shown } from "./matching.ts";
import type { Claim } from "./subjects.ts";

/** Some prints, each at its index. */
type Prints = (Shown | undefined)[];

export function judge(
  claims: Claim[],
  trace: Trace | null | undefined,
  failure: Failure | undefined,
): Note[] {
  const written = ({ text, isValue, isString }: Shown) => (isValue && isString ? JSON.stringify(text) : text);
  return claims.map((claim) => {
    const all = (trace ? readings(claim, trace, failure) : [])
      .map((prints) => prints.filter((shown) => !!shown))
      .filter(({ length }) => length > 0);
    if (all.some((shown) => holds(claim.lines, shown)))
      return { line: claim.line, kind: "claimed", text: "" };
    const meant = (claim.lines.length > 1 && all[1]) || all[0] || [];
    return { line: claim.line, kind: "broken", text: meant.map(written).join("\n") };
  });
}

/** What a claim may speak of: the first run of its statement, then all its runs, and perhaps more. */
function readings(
  { site = Number.NaN, isMarked, awaits, lines }: Claim,
  trace: Trace,
  failure: Failure | undefined,
): Prints[] {
  const [runs = [], inner = []] = [site, site + 1].map((site) => trace.runs.filter((run) => run[0] === site));
  const printsOf = (runs: Sighting[], knows: boolean) => {
    const prints: Prints = [];
    for (const [, from, to, isString, label] of runs)
      for (let index = from; index < to; index++)
        prints[index] ??= {
          text: trace.prints[index]?.replace(/\n$/, "") ?? "",
          ...(knows && { isString, label }),
        };
    return prints;
  };
  const direct = printsOf(inner, true);
  if (!isMarked) return [[direct.find(Boolean)], direct];

  const unfinished = trace.unfinished.find(([other]) => other === site);
  if (unfinished && failure?.kind === "uncaught")
    return [
      [
        ...printsOf([[site, unfinished[1], trace.prints.length, null, null]], false),
        { text: failure.text, uncaught: failure },
      ],
    ];
  if (!runs[0]) return [];
  const [, , , isString, value] = runs[0];
  // While a statement waits, other code may print. That counts only if the statement has nothing else to show.
  const hasValue = value !== null && (isString || value !== "undefined");
  const all = Object.assign(awaits && hasValue ? [] : printsOf(runs, false), direct);
  if (all.length === 0) return value === null ? [] : [[{ text: value, isString, isValue: true }]];
  const [first, second] = runs.filter(([, from, to]) => from < to);
  // Some books print in several statements, and state all of that below the last.
  const start = all.length - lines.length;
  const speaksOfMore = start >= 0 && lines.length > all.filter(Boolean).length;
  const withAbove = speaksOfMore
    ? Object.assign(printsOf([[site, start, all.length, null, null]], false), all)
    : [];
  return [first && second ? all.slice(first[1], first[2]) : all, all, direct, withAbove];
}
