// Notes the calls that a test makes into the answer. `src/compile/calls.rs` makes the tests report them.

import { onOneLine } from "./assert.ts";
import { type Global, type Host, shielded } from "./host.ts";

interface Call {
  name: string;
  /** Gives its arguments as text. */
  args: () => string;
  /** Its arguments as the test has them, for a call that fails before they have values. */
  written: string;
  result?: unknown;
}

/** How many calls of a test have their arguments drawn before they can change. Drawing all would slow a long test. */
const KEPT = 100;
const MAX_SHOWN = 3;
const MAX_LENGTH = 200;

export function createCalls(global: Global, host: Host) {
  /** The latest call from each place in the tests' code. */
  const sites: Call[] = [];
  let kept: Call[] = [];
  let last: Call | undefined;
  /** What an assertion has compared since the last call, if that was no call itself. */
  let compared: { text: string; value: unknown } | undefined;
  const show = (value: unknown) =>
    shielded(host, () => {
      const text = onOneLine(value, host);
      return text.length > MAX_LENGTH ? `${text.slice(0, MAX_LENGTH)}…` : text;
    });
  const describe = ({ name, args, written, result }: Call) =>
    `${name}(${args() || written})${result === undefined || result instanceof global.Promise ? "" : ` → ${show(result)}`}`;
  return {
    begin(site: number, name: string, written: string): Call {
      compared = undefined;
      last = sites[site] = { name, written, args: () => "" };
      if (kept.length < KEPT) kept[kept.length] = last;
      return last;
    },
    pass(site: number, mark: string, value: unknown): unknown {
      last = sites[site] as Call;
      const { args } = last;
      const early = kept.length < KEPT && show(value);
      last.args = () => {
        const before = args();
        return `${before && `${before}, `}${mark}${early || show(value)}`;
      };
      return value;
    },
    end(call: Call, result: unknown): unknown {
      last = call;
      call.result = result;
      return result;
    },
    compare(text: string, value: unknown): unknown {
      compared = { text, value };
      return value;
    },
    clear(): void {
      compared = undefined;
      kept = [];
      last = undefined;
    },
    /** The calls whose result a failed assertion got, one on each line, or else the last call and what was compared. */
    blame: (error: unknown) =>
      last &&
      shielded(host, () => {
        const actual = (error as { actual?: unknown } | undefined)?.actual;
        const calls = [...new Set([...kept, last as Call])];
        const suspects = calls.filter(({ result }) => actual !== undefined && Object.is(result, actual));
        const isCompared = Object.hasOwn(Object(error), "actual") && Object.is(compared?.value, actual);
        // A variable may hold a call's result, but a property that equals one does so by chance.
        if (compared && isCompared && !(suspects.length > 0 && /^[\w$]+$/.test(compared.text)))
          return { call: `${describe(last as Call)}\n${compared.text} → ${show(actual)}` };
        const shown = suspects.length > 0 ? suspects.slice(-MAX_SHOWN) : [last as Call];
        return { call: shown.map(describe).join("\n") };
      }),
  };
}
