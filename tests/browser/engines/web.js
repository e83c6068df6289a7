// What web programs must do in every browser.

import assert from "node:assert/strict";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { block, buildFrom, scratch } from "../support/build.js";
import { script } from "./in-page.js";

const { url } = buildFrom("pages", {
  "empty.md":
    block("html run timeout=2", "<p>Hello</p>") + block("js part", "console.log(1);") + block("output", "1"),
  "whole.md":
    block(
      "html run",
      '<link rel="stylesheet" href="look.css"><img src="dot.svg" alt="">\n<script>var word = "</" + "script>";</script>',
    ) +
    block("css part", "img { width: 7px; }") +
    block(
      "ts part",
      `import { twice } from "./twice.js";
const { picture }: { picture: string } = await (await fetch("data.json")).json();
const image = Object.assign(new Image(), { src: picture });
const shown = document.images[0];
await Promise.all([image.decode(), shown.decode()]);
document.title = [twice(image.naturalWidth), getComputedStyle(shown).width, getComputedStyle(shown).color, word, shown.getAttribute("src")].join(" ");`,
    ),
  "twice.js": "export const twice = (number) => number * 2;",
  "data.json": '{ "picture": "dot.svg" }',
  "look.css": "img { color: rgb(1, 2, 3); }",
  "dot.svg": '<svg xmlns="http://www.w3.org/2000/svg" width="3" height="3"/>',
});

const LOOPS = [
  { main: "while (true) {}" },
  { main: "for (;;) try { while (true); } catch {}" },
  { main: "const again = () => Promise.resolve().then(again);\nagain();" },
  { main: 'setTimeout("do {} while (true)");' },
  {
    main: "",
    html: '<button onclick="for (;;);"></button><script>document.querySelector("button").click()</script>',
  },
];

export function testWebPrograms(browser) {
  const runPages = (pages) => browser().visit(`${url}empty.html`, script("runPages", pages));

  test("a page's endless loop is stopped with a message, and the next run works", async () => {
    const runs = await runPages([...LOOPS, { html: "", main: "console.log(1);" }]);
    assert.equal(runs.pop().printed, "1");
    for (const [index, { said }] of runs.entries())
      assert.match(said, /too long/, JSON.stringify(LOOPS[index]));
  });

  test("a page's errors name their part and their line, and say what to do", async () => {
    const [selector, spelling, syntax, inline] = await runPages([
      { main: 'const text = document.querySelector("#p");\ntext.textContent = "Hi";' },
      { main: '\n\ndocument.querySelektor("p");' },
      { main: "if (true) {\n  console.log(1;\n}" },
      { main: "", html: "<p></p>\n<script>\n  documnet.title;\n</script>" },
    ]);
    assert.match(
      `${selector.said} ${selector.advice}`,
      /line 2 of JavaScript.*“text” is null here.*selector/,
    );
    assert.match(`${spelling.said} ${spelling.advice}`, /line 3 of JavaScript.*querySelector/);
    assert.match(syntax.said, /line 2 of JavaScript/);
    assert.match(`${inline.said} ${inline.advice}`, /line 3 of HTML.*“document”/);
    assert.deepEqual(inline.marked, ["documnet.title;"]);
  });

  test("a page reaches neither the lesson, nor its storage, nor the network", async (t) => {
    const asked = [];
    const server = createServer((request, response) => response.end(`${asked.push(request.url)}`));
    await once(server.listen(0, "127.0.0.1"), "listening");
    t.after(() => server.close());
    const at = `http://127.0.0.1:${server.address().port}`;
    const main = `const tries = {
  page: () => top.document.title,
  storage: () => top.localStorage.length,
  database: () => indexedDB.open("a"),
  fetch: () => fetch("${at}/fetch", { mode: "no-cors" }),
  module: () => (0, eval)('import("${at}/module")'),
  image: () => Object.assign(new Image(), { onerror() {}, src: "${at}/image" }).decode(),
};
console.log(localStorage.length, JSON.stringify(document.cookie));
for (const [name, attempt] of Object.entries(tries))
  try { await attempt(); console.log("reached", name); } catch {}
try { navigator.sendBeacon("${at}/beacon"); } catch {}
try { top.location = "${at}/top"; } catch {}
console.log("done");`;
    const [tried] = await runPages([
      { main },
      { main: `open("${at}/open");\nlocation.href = "${at}/location";\nsetTimeout(() => {}, 300);` },
      {
        main: "document.forms[0].submit();\ndocument.links[0].click();",
        html: `<form action="${at}/form"></form><a href="${at}/link"></a>`,
      },
      { main: "console.log(1);" },
    ]);
    assert.equal(tried.printed, '0 ""\ndone');
    assert.deepEqual(asked, []);
  });

  test("a downloaded page works from disk, with its styles, modules, data and pictures", async () => {
    const { name, bytes } = await browser().visit(`${url}whole.html`, script("download"));
    assert.equal(name, "index.html");
    writeFileSync(join(scratch, name), Uint8Array.from(bytes));
    const title = async () => {
      while (!document.title) await new Promise((resolve) => setTimeout(resolve, 20));
      return document.title;
    };
    const shown = await browser().visit(pathToFileURL(join(scratch, name)).href, `(${title})()`);
    assert.equal(shown, "6 7px rgb(1, 2, 3) </script> dot.svg");
  });
}
