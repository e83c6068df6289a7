import type { Global } from "../runtime/host.ts";
import { intercept } from "../runtime/patch.ts";
import type { Uses } from "../runtime/uses.ts";

/** The functions whose last bits the standard leaves to the engine. */
const APPROXIMATE =
  `acos acosh asin asinh atan atan2 atanh cbrt cos cosh exp expm1 hypot log log10 log1p log2 pow
  sin sinh tan tanh`.split(/\s+/);

/**
 * Moves every approximate result a little in `direction`, and calls `noticed`. An output that survives both
 * directions does not rest on the last bits. Gives the replacement for the `**` operator.
 */
export function bendMath(global: Global, uses: Uses, direction: number, noticed: () => void) {
  const bend = (name: string, args: unknown[], result: number) => {
    if (typeof result !== "number" || !Number.isFinite(result) || isExact(name, args, result)) return result;
    noticed();
    // The size varies with the value, or the bends would cancel in a ratio.
    const steps = 2 + (Math.floor(Math.abs(Math.sin(result)) * 1e9) % 61);
    return result + result * direction * steps * Number.EPSILON;
  };
  for (const name of uses("Math") ? APPROXIMATE : []) {
    if (!uses(name)) continue;
    intercept(global.Math, name, (native, self, args) =>
      bend(name, args, native.apply(self, args) as number),
    );
  }
  return (base: number, exponent: number) => bend("pow", [base, exponent], base ** exponent);
}

/** Whether every engine gives this very result. */
function isExact(name: string, args: unknown[], result: number): boolean {
  const [a, b] = args as [number, number];
  if (name === "pow") {
    if (b === 1 || b === 2 || b === -1 || b === 0.5) return true;
    const fits =
      a === 2 || Math.fround(result) === result || (Number.isInteger(a) && Number.isSafeInteger(result));
    return Number.isInteger(b) && fits;
  }
  const whole = Number.isInteger(result) && Math.abs(result) < 2 ** 26;
  if (name !== "hypot" || result === 0) return whole;
  // V8 scales by the longer side first, which misses some whole answers.
  const side = Math.max(Math.abs(a), Math.abs(b));
  return (
    whole &&
    args.length === 2 &&
    Math.sqrt((a / side) * (a / side) + (b / side) * (b / side)) * side === result
  );
}
