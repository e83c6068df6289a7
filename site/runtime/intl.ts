/** Makes en-US the default locale and UTC the default time zone, wherever the program runs. */

import type { Global } from "./host.ts";
import { intercept, type Method, replaceConstructor } from "./patch.ts";

/** A constructor of `Intl` that takes locales. */
interface Service {
  supportedLocalesOf(locales: unknown): string[];
}

const LOCALE = "en-US";

// The program may replace these before the patches run.
const { apply, construct } = Reflect;
const toObject = Object;

/** Patches `Intl` and the locale methods of strings, numbers and dates. Those of arrays call them. */
export function installIntl(global: Global): void {
  const { Collator, DateTimeFormat, NumberFormat } = global.Intl;

  /** Fills in the locales, which are the argument at `index`, and the options that follow them. */
  function withDefaults(service: Service, args: unknown[], index = 0): unknown[] {
    // An unknown locale, such as the popular "default", would fall back on the learner's own.
    args[index] = args[index] === undefined ? LOCALE : (service.supportedLocalesOf(args[index])[0] ?? LOCALE);
    if (service === DateTimeFormat) args[index + 1] = inUtc(args[index + 1]);
    return args;
  }

  for (const name of Object.getOwnPropertyNames(global.Intl)) {
    const service = Reflect.get(global.Intl, name);
    if (!service.supportedLocalesOf) continue;
    replaceConstructor(global.Intl as unknown as Global, name, {
      construct: (native, args, newTarget) => construct(native, withDefaults(service, args), newTarget),
      apply: (native, self, args) => apply(native, self, withDefaults(service, args)),
    });
  }

  const patch = ({ prototype }: { prototype: object }, name: string, service: Service, index?: number) =>
    intercept(prototype, name, (native, self, args) =>
      apply(native, self, withDefaults(service, args, index)),
    );
  patch(global.Number, "toLocaleString", NumberFormat);
  patch(global.BigInt, "toLocaleString", NumberFormat);
  for (const part of ["", "Date", "Time"]) patch(global.Date, `toLocale${part}String`, DateTimeFormat);
  for (const part of ["Lower", "Upper"]) patch(global.String, `toLocale${part}Case`, Collator);
  patch(global.String, "localeCompare", Collator, 1);
  useProgramClock(global, DateTimeFormat.prototype);
}

function inUtc(options: unknown): unknown {
  // Null is an error, which the built-in reports.
  if (options === null || toObject(options).timeZone !== undefined) return options;
  return { __proto__: toObject(options), timeZone: "UTC" };
}

/** Given no date, `format` and `formatToParts` would read the engine's own clock. */
function useProgramClock(global: Global, prototype: Intl.DateTimeFormat): void {
  const orNow = (date: unknown) => (date === undefined ? global.Date.now() : date);
  intercept(prototype, "formatToParts", (native, self, args) => apply(native, self, [orNow(args[0])]));
  const nativeFormat = Object.getOwnPropertyDescriptor(prototype, "format")?.get as () => Method;
  Object.defineProperty(prototype, "format", {
    get() {
      const format = apply(nativeFormat, this, []);
      return (date: unknown) => format(orNow(date));
    },
  });
}
