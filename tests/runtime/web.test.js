import assert from "node:assert/strict";
import { test } from "node:test";
import { newBrowser, printedByNode } from "./support/runtime.js";
import { isExplained, sameText } from "./support/versions.js";

const browser = await newBrowser();
// An event knows when it was made, so both consoles must see the same ones.
browser.global.events = [new Event("tick", { cancelable: true }), new CustomEvent("score", { detail: 1 })];

function assertAsNode(source) {
  const program = browser.run(`(console) => { ${source} }`);
  const [ours, nodes] = [browser.printed(program), printedByNode(program)];
  assert.ok(sameText(ours, nodes) || isExplained(source), `${source}\nprints\n${ours}but in Node\n${nodes}`);
}

const VALUES = `new URL("https://ada:secret@example.com:8080/a/b?x=1&y=it's#top")
  new (class Link extends URL {})("http://a/")
  new URLSearchParams()
  new URLSearchParams("a=1&b=it's&a=3")
  new URLSearchParams().keys()
  new URLSearchParams("a=1&b=2").values()
  new URLSearchParams("a=1&b=2").entries()
  new URLSearchParams("a&b&c&d&e&f&g&h").keys()
  new Headers()
  new Headers({ "X-Token": "1", "Content-Type": "text/plain" })
  new AbortController()
  AbortSignal.abort()
  new TextEncoder()
  new TextDecoder("utf-8", { fatal: true })
  events[0]
  events[1]
  new EventTarget()
  new (class Bus extends EventTarget { size = 1 })()
  new Blob(["abc"], { type: "text/plain" })
  new File(["abc"], "a.txt", { lastModified: 1 })
  new DOMException("too slow", "TimeoutError")
  new Intl.NumberFormat()
  new Intl.Locale("en")`.split(/\n */);

for (const value of VALUES) {
  test(`${value} prints as in Node at every depth`, () => {
    for (const place of ["%", "{ value: % }", "[[%]]", "[[[%]]]"])
      assertAsNode(`console.log(${place.replace("%", value)})`);
  });
}

test("long parameters are broken into lines where Node breaks them", () => {
  for (let length = 50; length < 90; length++) {
    const params = `new URLSearchParams({ a: "x".repeat(${length}), b: "c" })`;
    assertAsNode(
      `const params = ${params}; console.log(params, { params }, params.values(), params.entries())`,
    );
  }
});

test("printing an iterator of parameters does not use it up", () => {
  assertAsNode(`const keys = new URLSearchParams("a&b&c").keys();
    for (const key of keys) console.log(key, keys, keys);
    console.log(keys.next().done);`);
});

test("headers keep the program's spelling and order", () => {
  assertAsNode(`const headers = new Headers([["X-B", "1"], ["x-b", "2"], ["X-A", "3"]]); console.log(headers);
    headers.set("X-b", "4"); headers.append("x-a", "5"); console.log(headers);
    headers.delete("x-b"); headers.append("x-B", "6"); console.log(headers, new Headers(headers));`);
});

test("a URL prints as in Node in a format, in a table and under console.dir", () => {
  assertAsNode(
    `const url = new URL("http://a/?b=1"); console.log("%s %s", url, url.searchParams); console.table([{ url }])`,
  );
  assertAsNode(`console.dir([new URL("http://a/"), [[new URL("http://b/")]]])`);
});

test("a subclass's own inspect method decides, and its prototype can be printed", () => {
  assertAsNode(`class Link extends URL { [Symbol.for("nodejs.util.inspect.custom")]() { return "link"; } }
    console.log(new Link("http://a/"), (class Bus extends EventTarget {}).prototype)`);
});
