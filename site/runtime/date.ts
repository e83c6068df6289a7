import { type Global, type Host, shielded } from "./host.ts";
import { replaceConstructor } from "./patch.ts";

const FIELDS = ["FullYear", "Month", "Date", "Hours", "Minutes", "Seconds", "Milliseconds"];
const ISO = /^(\d{4})(?:-(\d\d)(?:-(\d\d))?)?(T\d\d:\d\d(?::\d\d(?:\.\d{3})?)?(Z|[+-]\d\d:\d\d)?)?$/;
const NAMES_A_ZONE = /(?:\d\s*Z|\b(?:UTC?|GMT|[ECMP][SD]T))\b|:\d\d(?:\.\d+)?\s*[+-]\d/i;

// The patches run in the midst of the program, which may have replaced these.
const { apply, construct } = Reflect;

/** Gives `Date` the program's clock and puts it in UTC, whatever the learner's time zone. */
export function installDate(global: Global, host: Host, now: () => number): void {
  const { parse: nativeParse, UTC, prototype } = global.Date;
  const nativeOffset = prototype.getTimezoneOffset;

  const read = (value: unknown): number => {
    const text = String(value);
    const iso = ISO.exec(text);
    const time = nativeParse(iso?.[4] && !iso[5] ? `${text}Z` : text);
    if (iso && dayExists(iso)) return time;
    if (/\d/.test(text)) host.doubt("a date that is not in ISO form");
    return iso || NAMES_A_ZONE.test(text) ? time : time - nativeOffset.call(new Date(time)) * 60000;
  };
  const parse = (value: unknown) => shielded(host, () => read(value));
  const time = (args: unknown[]): unknown => {
    if (args.length === 0) return now();
    if (args.length > 1) return apply(UTC, undefined, args);
    return typeof args[0] === "string" ? parse(args[0]) : args[0];
  };
  replaceConstructor(global, "Date", {
    construct: (target, args, newTarget) => construct(target, [time(args)], newTarget),
    apply: () => new global.Date().toString(),
  });
  Object.assign(global.Date, { now: () => now(), parse });

  const methods = prototype as unknown as Record<string, unknown>;
  for (const field of FIELDS) {
    methods[`get${field}`] = methods[`getUTC${field}`];
    methods[`set${field}`] = methods[`setUTC${field}`];
  }
  const worded = (format: (day: string, clock: string) => string) =>
    function (this: Date) {
      return shielded(host, () => {
        const [weekday, day, month, year, clock] = this.toUTCString().replace(",", "").split(" ");
        if (!clock) return "Invalid Date";
        return format(`${weekday} ${month} ${day} ${year}`, `${clock} GMT+0000 (Coordinated Universal Time)`);
      });
    };
  Object.assign(prototype, {
    getDay: prototype.getUTCDay,
    getTimezoneOffset(this: Date) {
      return Number.isNaN(+this) ? NaN : 0;
    },
    toString: worded((day, clock) => `${day} ${clock}`),
    toDateString: worded((day) => day),
    toTimeString: worded((_, clock) => clock),
  });
}

/** Engines disagree about 30 February. */
function dayExists([, year, month = "1", day = "1"]: RegExpExecArray): boolean {
  return new Date(Date.UTC(Number(year), Number(month) - 1, Number(day))).getUTCDate() === Number(day);
}
