import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";
import { bundle, load, newRealm } from "./support/runtime.js";

const EXPRESSIONS = `new Intl.DateTimeFormat("en").format(new Date(2024, 0, 15))
  Intl.DateTimeFormat().resolvedOptions()
  new Intl.DateTimeFormat("fr", { timeStyle: "long", timeZone: undefined }).format(0)
  new Intl.DateTimeFormat([], Object.create({ timeZone: "Asia/Tokyo", hour: "numeric" })).formatToParts(0)
  new Intl.DateTimeFormat().formatRange(0, 864e5)
  [0, 864e5].map(new Intl.DateTimeFormat().format)
  new (class Clock extends Intl.DateTimeFormat { zone = this.resolvedOptions().timeZone })().zone
  new Intl.NumberFormat() instanceof Intl.NumberFormat
  new Intl.NumberFormat().constructor === Intl.NumberFormat
  new Intl.NumberFormat(["xx", "de-u-nu-arab"]).format(1234.5)
  ["Collator", "ListFormat", "NumberFormat", "RelativeTimeFormat", "Segmenter"].map((name) => new Intl[name]().resolvedOptions())
  new Intl.DisplayNames(undefined, { type: "region" }).of("DE")
  new Date(2024, 0, 15).toLocaleString()
  new Date(2024, 0, 15).toLocaleDateString("default", { month: "long", day: "numeric" })
  new Date(2024, 0, 15).toLocaleTimeString("de")
  new Date(NaN).toLocaleString()
  (1234.5).toLocaleString()
  (1234.5).toLocaleString(new Intl.Locale("de"), { style: "currency", currency: "EUR" })
  12345n.toLocaleString()
  [1234.5, new Date(0), Float64Array.of(0.5)].toLocaleString()
  ["ç".localeCompare("cz"), "ä".localeCompare("z", "sv"), "a10".localeCompare("a9", undefined, { numeric: true })]
  ["i".toLocaleUpperCase(), "I".toLocaleLowerCase(), "i".toLocaleUpperCase("tr")]
  (1).toLocaleString("not a locale")
  new Intl.DateTimeFormat("en", null)
  new Intl.NumberFormat(null)
  new Intl.PluralRules(undefined, { type: "ordinal" }).select(2)
  Intl.PluralRules()`.split(/\n */);

/** What each expression gives or throws in a Node with these settings, once `setup` has run. */
function results(env, setup = "") {
  const input = `${setup}
    console.log(JSON.stringify(${JSON.stringify(EXPRESSIONS)}.map((source) => {
      try { return [source, eval(source)]; } catch (error) { return [source, error.name]; }
    })))`;
  return JSON.parse(execFileSync(process.execPath, ["--input-type=module"], { input, env }));
}

test("a Turkish machine in Los Angeles gives what an American one in UTC does", () => {
  const abroad = { TZ: "America/Los_Angeles", LC_ALL: "tr_TR.UTF-8" };
  const setup = `import { installDate } from "${bundle("date.ts")}";
    import { installIntl } from "${bundle("intl.ts")}";
    installDate(globalThis, { doubt() {} }, () => 0);
    installIntl(globalThis);`;
  const expected = results({ TZ: "UTC", LC_ALL: "en_US.UTF-8" });
  assert.notDeepEqual(results(abroad), expected);
  assert.deepEqual(results(abroad, setup), expected);
});

test("with no date, a format reads the program's clock", async () => {
  const { global, run } = newRealm();
  (await load("intl.ts")).installIntl(global);
  global.Date.now = () => Date.UTC(2001, 1, 3);
  assert.equal(run("new Intl.DateTimeFormat().format()"), "2/3/2001");
  assert.equal(run("new Intl.DateTimeFormat().formatToParts().at(-1).value"), "2001");
});
