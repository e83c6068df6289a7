// The checker with a real Chromium: web programs, widgets, and the browser's own life.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, existsSync, mkdtempSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { BINARY, block, dataOf, REPOSITORY, scratch } from "./support/build.js";
import { CHROMIUM } from "./support/chromium.js";

/** A project whose browser notes each start, with its arguments. `from` is a course of ours to copy. */
function project(lesson, from = undefined) {
  const cwd = mkdtempSync(join(scratch, "project-"));
  const path = (name) => join(cwd, name);
  cpSync(
    join(REPOSITORY, from ?? "tests/fixtures/web", from ? "lessons" : "lessons/parts"),
    path("lessons"),
    { recursive: true },
  );
  if (lesson) writeFileSync(path("lessons/a.md"), lesson);
  writeFileSync(path("browser"), `#!/bin/sh\necho "$@" >> '${path("starts")}'\nexec '${CHROMIUM}' "$@"`, {
    mode: 0o755,
  });
  const env = {
    ...process.env,
    TICKBOOK_BROWSER: path("browser"),
    TICKBOOK_CACHE: path("cache"),
    NO_COLOR: "1",
  };
  const start = (...args) => spawn(BINARY, args, { cwd, env });
  return {
    path,
    start,
    starts: () => (existsSync(path("starts")) ? readFileSync(path("starts"), "utf8").trim().split("\n") : []),
    edit(name, old, text) {
      const before = readFileSync(path(`lessons/${name}`), "utf8");
      assert.ok(before.includes(old), `${name} has no ${old}`);
      writeFileSync(path(`lessons/${name}`), before.replace(old, text));
    },
    /** Gives all that it says. */
    async run(...args) {
      const child = start(...args);
      const said = await Promise.all([child.stdout.toArray(), child.stderr.toArray()]);
      return said.flat().join("");
    },
  };
}

const page = (code, options = "") => block(`js run dom ${options}`, code);

test("the fixture passes in one browser, which a second check does not start", async () => {
  const own = project("", "tests/fixtures/web");
  for (const _ of [1, 2])
    assert.match(await own.run("check"), /^Checked 1 lesson: .* 0 referenced; 11 web programs/);
  const [start, ...others] = own.starts();
  assert.deepEqual(others, []);
  assert.match(start, /--user-data-dir=\S*tickbook-browser-/);
  assert.equal(start.includes("--no-sandbox"), process.getuid() === 0);

  await own.run("build");
  const outputs = dataOf(own.path("dist/pages.html")).blocks.map(({ versions }) => versions[0].output);
  const unpromised = outputs
    .filter(({ standing }) => standing !== "verified")
    .map(({ text }) => text.slice(0, 5));
  assert.deepEqual(unpromised, ["span:"]);
});

test("a course with no web program or widget starts no browser", async () => {
  const own = project(block("js run", "console.log(1); // 1"));
  assert.match(await own.run("check"), /^Checked/);
  assert.deepEqual(own.starts(), []);
});

test("a planted mistake in each lesson of the example is caught", async () => {
  const own = project("", "examples/web");
  cpSync(join(REPOSITORY, "examples/web/package.json"), own.path("package.json"));
  symlinkSync(join(REPOSITORY, "examples/web/node_modules"), own.path("node_modules"));
  assert.match(await own.run("check"), /^Checked 3 lessons: .* 0 referenced; 4 web programs/);
  own.edit("1-todo.md", '  localStorage.setItem("items", JSON.stringify(items));\n', "");
  own.edit("2-layout.md", "article { flex: 1; }", "article { flex: auto; }");
  own.edit("3-canvas.md", "ball.x > 280", "ball.x > 290");
  const said = await own.run("check");
  for (const words of [/still has its items after a reload/, /they are equally wide/, /\+ bounce at 294/])
    assert.match(said, words);
});

const FAULTS = {
  "an error in a listener": [
    block("html run", "<button>Go</button>") +
      block("js part", "onclick = () => {\n  missing();\n};") +
      block("js actions", 'await click("button");'),
    /missing is not defined.*a\.md:7/s,
  ],
  "an error in a frame after the output": [page("requestAnimationFrame(() => null.x);"), /TypeError/],
  "a rejection": [page('Promise.reject(new Error("no"));'), /Uncaught Error: no/],
  "a missing picture": [
    block("html run", '<p></p>\n<img src="gone.png">'),
    /Failed to load gone\.png.*a\.md:3/s,
  ],
  "a selector that finds nothing": [page("") + block("js actions", 'await click("#none");'), /#none/],
  "a false claim": [page("console.log(document.body.children.length); // 3"), /a\.md:2/],
  "a false prose value": [
    `${page('document.title = "b";')}It is \`a\`<!--= document.title -->.`,
    /`document.title` is b/,
  ],
  "chance in the output": [page("console.log(Math.random());") + block("output", "0.5"), /seed/],
  "a question without an answer": [page('prompt("Name?");'), /input/],
  "a value that depends on fonts": [
    `${block("html run", "<span>Words</span>")}It is **40**<!--= document.querySelector("span").offsetWidth -->.`,
    /depends on fonts/,
  ],
  "a click on what is covered": [
    block("html run", '<button>Go</button><div style="position: fixed; inset: 0"></div>') +
      block("js actions", 'await click("button");'),
    /Nobody could click "button": a <div>/,
  ],
  "an order that a real click would not give": [
    page(
      'onclick = () => Promise.resolve().then(() => console.log(1));\naddEventListener("click", () => console.log(2));',
    ) +
      block("js actions", 'await click("html");') +
      block("output", "2\n1"),
    /a real click or key would print this sooner/,
  ],
  "a text under its minlength": [
    block("html run", '<input minlength="3">') + block("js actions", 'await type("input", "ab");'),
    /would refuse this text/,
  ],
  "an error in a slow interval": [page("setInterval(() => missing(), 3000);"), /missing is not defined/],
  "an interval's output without a wait": [
    page("setInterval(() => console.log(1), 50);") + block("output", "1"),
    /await wait/,
  ],
  "a flood": [page('for (;;) console.log("x".repeat(9999));'), /print/],
  "a widget that throws": [
    block("js widget", "export function mount(element) {\n  element.apend();\n}"),
    /apend.*a\.md:3/s,
  ],
};

test("each fault is one error, which says what it is", async () => {
  const own = project();
  const names = Object.keys(FAULTS);
  for (const [index, name] of names.entries())
    writeFileSync(own.path(`lessons/${index}-a.md`), FAULTS[name][0]);
  const errors = (await own.run("check")).split(/^(?=error)/m);
  for (const [index, name] of names.entries()) {
    const found = errors.filter((error) => error.includes(`lessons/${index}-a.md`));
    assert.equal(found.length, 1, `${name}: ${found}`);
    assert.match(found[0], FAULTS[name][1], name);
  }
});

test("a page that hangs, or takes all memory, fails its own block alone", async () => {
  const good = page("console.log(1); // 1");
  const hoard = "const all = [];\nfor (;;) all.push(new Uint8Array(2 ** 26).fill(1));";
  const own = project(
    good +
      page("/(a+)+$/.test('a'.repeat(50) + '!');", "timeout=1") +
      page(hoard) +
      good.replaceAll("1", "2"),
  );
  const said = await own.run("check");
  assert.match(said, /a\.md:5.*a\.md:9.*Found 2 errors/s);
});

test("nothing reaches the network, and a widget's refused request is no error", async (t) => {
  const asked = [];
  const server = createServer((request, response) => response.end(`${asked.push(request.url)}`));
  await once(server.listen(0, "127.0.0.1"), "listening");
  t.after(() => server.close());
  const at = `http://127.0.0.1:${server.address().port}`;
  const own = project(
    block("js widget", `export const mount = async () => (await fetch("${at}")).json();`) +
      page(`fetch("${at}");`),
  );
  assert.match(await own.run("check"), /has no network.*a\.md:6.*Found 1 error /s);
  assert.deepEqual(asked, []);
});

test("a browser that cannot start leaves a widget linked, and is named for a web program", async () => {
  const own = project(block("js widget", "export const mount = () => null.x;") + page(""));
  writeFileSync(own.path("browser"), "#!/bin/sh\necho no display >&2");
  assert.match(await own.run("check"), /did not start: no display.*a\.md:5.*Found 1 error /s);
});

test("the browser ends when tickbook is killed, and its profile goes", async () => {
  const own = project(page("for (;;);", "timeout=600"));
  const child = own.start("check");
  while (!own.starts()[0]) await sleep(20);
  const [, profile] = /--user-data-dir=(\S+)/.exec(own.starts()[0]);
  const processes = () =>
    execFileSync("ps", ["-A", "-ww", "-o", "args="], { encoding: "utf8" })
      .split("\n")
      .filter((line) => line.includes(profile));
  while (!processes().some((line) => line.includes("--type=renderer"))) await sleep(20);
  child.kill("SIGKILL");
  for (let tries = 0; processes().length > 0 || existsSync(profile); tries++) {
    assert.ok(tries < 600, `left behind: ${processes()[0] ?? profile}`);
    await sleep(100);
  }
});
