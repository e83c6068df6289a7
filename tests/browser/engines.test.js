// The promise, in Chromium, Firefox and WebKit: Run prints what the lesson shows. `BROWSERS=webkit` picks some.

import assert from "node:assert/strict";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, before, describe, test } from "node:test";
import { pathToFileURL } from "node:url";
import { BROWSERS, start } from "./engines/browsers.js";
import { ERRORS, FILES, OUTPUTS, TYPESCRIPT } from "./engines/cases.js";
import { script } from "./engines/in-page.js";
import { testWebPrograms } from "./engines/web.js";
import { block, build, buildFrom, dataOf, REPOSITORY, scratch } from "./support/build.js";
import { buildComments, COMMENTS } from "./support/comments.js";
import { runDownload } from "./support/download.js";
import { counter } from "./support/game.js";

const sites = new Map();

/** Builds a site when the first browser asks for it. */
function cached(name, make) {
  if (!sites.has(name)) sites.set(name, make(`site-${sites.size}`));
  return sites.get(name);
}

/** The address of a lesson with one program. Each has its own site, so one that fails its check fails one test. */
function lessonWith(code, options = "") {
  const lesson = `# A\n\n${block(`js run ${options}`, code)}`;
  return `${cached(lesson, (name) => buildFrom(name, { ...FILES, "a.md": lesson })).url}a.html`;
}

/** A site's pages that have programs, each with how many runs it offers and how many of those can be stepped through. */
function pagesOf({ folder }) {
  // A page for print runs none.
  const names = readdirSync(folder, { recursive: true }).filter((name) => /(?<!\.print)\.html$/.test(name));
  return names.sort().flatMap((name) => {
    const html = readFileSync(join(folder, name), "utf8");
    const indices = (name) =>
      [...html.matchAll(`<\\w+ [^<>]* data-${name}="(\\d+)`)].map(([, index]) => index);
    // The edits of a game print nothing.
    const programs = indices("program");
    const runs = [...programs, ...indices("edit").filter((index) => programs.includes(index))];
    // An untranslated lesson is the original over again.
    if (runs.length === 0 || html.includes('<div class="steps" lang=')) return [];
    const { blocks } = dataOf(join(folder, name));
    // A bot plays whole games, and a web program runs in a page.
    const canStep = ({ kind, versions }) => kind !== "bot" && !versions[0].page;
    return { name, count: runs.length, steppable: runs.filter((index) => canStep(blocks[index])).length };
  });
}

/** Spaces at the end of a line cannot be seen, and the verified output has none. */
const visible = (text) => text.replace(/[ \t]+$/gm, "");

/** Whether a run kept the promise. An exercise has no output of its own to print. */
function holds({ standing, output, printed, remark, said, isWeb }) {
  if (standing === "engine-defined" || standing === "sample") return true;
  // A page need not print, and one that stays open may print more.
  if (isWeb) return output ? said === remark && visible(printed).startsWith(output) : !said;
  return said === remark && (output === undefined || visible(printed) === output);
}

/** Whether stepping through a program printed what running it did. A run that was cut short has printed the start. */
function stepsAlike({ standing, printed, stepped, what }) {
  if (!stepped) return true;
  const { isTail, limit, story } = stepped;
  if (limit && !/steps|pasos/.test(limit)) return false;
  if (standing === "sample") return !story.includes("Uncaught");
  if (what === "the solution" && !limit && /Uncaught|fails|falla/.test(story)) return false;
  if (limit) return isTail ? printed.includes(stepped.printed) : printed.startsWith(stepped.printed);
  // A printed stack has the program's address, which is new for each run.
  const [ran, traced] = [printed, stepped.printed].map((text) => text.replace(/blob:\S+/g, "blob"));
  return isTail ? ran.endsWith(traced) : ran === traced;
}

/** Runs and steps through everything in a folder of lessons, and reports all that failed. */
async function assertAllHold(t, browser, lessons, addressOf) {
  const site = cached(lessons, (name) => build(name, join(REPOSITORY, lessons)));
  const failures = [];
  let [total, stepped, cut] = [0, 0, 0];
  for (const { name, count, steppable } of pagesOf(site)) {
    try {
      const runs = await browser.visit(addressOf(site, name), script("runAll", true));
      assert.equal(runs.length, count, "some programs were not run");
      assert.equal(
        runs.filter((run) => run.stepped).length,
        steppable,
        "some programs were not stepped through",
      );
      total += count;
      stepped += steppable;
      cut += runs.filter((run) => run.stepped?.limit).length;
      for (const { step, what, printed, stepped } of runs.filter((run) => !stepsAlike(run)))
        failures.push(`${name}${step}, stepping through ${what}: ${JSON.stringify({ printed, stepped })}`);
      for (const { step, what, said, output, printed } of runs.filter((run) => !holds(run))) {
        const [wanted, got] = [output, printed].map((text = "") => JSON.stringify(text.slice(0, 1000)));
        failures.push(`${name}${step}, ${what}: ${said}\n  verified ${wanted}\n  printed  ${got}`);
      }
    } catch (error) {
      failures.push(`${name}: ${error.message}`);
    }
  }
  assert.ok(failures.length === 0, `${failures.length} failures in ${total} runs:\n${failures.join("\n")}`);
  assert.ok(lessons.includes("web") ? total > 0 : stepped > 0, `${lessons} has no programs`);
  t.diagnostic(`${total} runs, ${stepped} stepped through, ${cut} of those cut short`);
}

for (const name of BROWSERS) {
  describe(name, () => {
    let browser;
    before(async () => {
      browser = await start(name);
    });
    after(() => browser?.close());

    test("everything in lessons/ prints its verified output, from a server", (t) =>
      assertAllHold(t, browser, "lessons", (site, page) => site.url + page));

    test("everything in the tutorials prints its verified output, from file://", (t) =>
      assertAllHold(
        t,
        browser,
        "tests/fixtures/tutorials",
        (site, page) => pathToFileURL(join(site.folder, page)).href,
      ));

    for (const course of ["examples/larder", "examples/web", "tests/fixtures/web"])
      test(`everything in ${course} prints its verified output, from file://`, (t) =>
        assertAllHold(
          t,
          browser,
          `${course}/lessons`,
          (site, page) => pathToFileURL(join(site.folder, page)).href,
        ));

    testWebPrograms(() => browser);

    for (const [title, { code, options, output, mayDiffer, inWebKit }] of Object.entries(OUTPUTS)) {
      test(`the page and the checker agree on ${title}`, async () => {
        const [run] = await browser.visit(lessonWith(code, options), script("runAll", true));
        assert.equal(run.output, output, "the checker's output");
        if (mayDiffer && run.standing === "engine-defined") return;
        assert.ok(stepsAlike(run), JSON.stringify(run.stepped));
        if (name === "webkit" && run.printed === inWebKit) return;
        assert.equal(run.printed, output);
        if (run.standing !== "sample") assert.equal(run.said, run.remark);
      });
    }

    for (const [title, [code, error, line]] of Object.entries(ERRORS)) {
      test(`${title} is shown with its line`, async () => {
        const run = await browser.visit(lessonWith("console.log(1);"), script("runEdited", code));
        assert.match(run.printed, error);
        assert.match(run.said, new RegExp(`line ${line}\\b`));
        assert.deepEqual(run.marked, [code.split("\n")[line - 1]]);
      });
    }

    test("stepping shows shared boxes, and the order in which callbacks wait", async () => {
      const code = `const a = [1], b = a;
setTimeout(function timer() {}, 9);
Promise.resolve().then(function first() {}).then(function third() {});
(async function second() { await null; })();`;
      const steps = await browser.visit(lessonWith("console.log(1);"), script("stepEdited", code));
      // Each waiting callback is named by its line.
      const queues = steps.map(({ waiting }) => waiting.map((item) => item.match(/line (\d)/)[1]).join(""));
      const changes = queues.filter((queue, index) => queue !== queues[index - 1]);
      assert.deepEqual(changes, ["", "2", "32", "342", "42", "32", "2", ""]);
      assert.deepEqual(steps.at(-1).arrows, ["→ Array #1", "→ Array #1"]);
    });

    test("TypeScript that the learner has edited prints what the checker printed", async () => {
      const lesson = TYPESCRIPT.map((code) => block("ts run", code)).join("");
      const { folder, url } = cached(lesson, (name) => buildFrom(name, { "a.md": lesson }));
      const outputs = dataOf(join(folder, "a.html")).blocks.map(({ versions }) => versions[0].output.text);
      const runs = await browser.visit(
        `${url}a.html`,
        script(
          "runEach",
          TYPESCRIPT.map((code) => `${code}\n// edited`),
        ),
      );
      assert.deepEqual(
        runs.map(({ printed }) => printed),
        outputs,
      );
    });

    test("a download with a seed prints in Node what it prints in the page", async () => {
      const lesson = lessonWith("setTimeout(() => console.log(Math.random(), Date()), 1000);", "seed=7");
      const [{ printed }] = await browser.visit(lesson, script("runAll"));
      assert.match(printed, /^0\.\d+ Thu Jan 01 2026 00:00:01 /);
      const { name, bytes } = await browser.visit(lesson, script("download"));
      assert.equal(runDownload(name, Uint8Array.from(bytes), "lesson.js").output, printed);
    });

    test("every game in lessons/ starts in its sandbox", async () => {
      const { folder, url } = cached("lessons", (name) => build(name, join(REPOSITORY, "lessons")));
      const pages = readdirSync(folder, { recursive: true }).filter((name) =>
        /(?<!\.print|\.es)\.html$/.test(name),
      );
      const withGames = pages.filter((name) =>
        readFileSync(join(folder, name), "utf8").includes(" data-play="),
      );
      assert.ok(withGames.length > 0);
      for (const name of withGames)
        assert.deepEqual(await browser.visit(url + name, script("openGames")), [], name);
    });

    test("a game is changed in mid-play, survives mistakes, goes back and is downloaded, from file://", async () => {
      const lesson = block("js play timeout=3", counter());
      const { folder } = cached(lesson, (name) => buildFrom(name, { "a.md": lesson }));
      const edits = [
        [counter({ blue: 9 })],
        [counter({ rule: "while (state.x === 3);" }), "never ends"],
        [counter({ start: "nothing.here" }), "line 5"],
      ];
      const address = pathToFileURL(join(folder, "a.html")).href;
      const [played, blue, stuck, broken, back] = await browser.visit(address, script("changeGame", edits));
      const red = played.tick % 256;
      assert.equal(played.pixel, `${red},0,0,255`);
      assert.deepEqual(blue, { ...played, pixel: `${red},0,9,255` });
      assert.deepEqual([stuck.tick, stuck.pixel], [blue.tick, blue.pixel]);
      assert.match(broken.said, /cannot start: see line 5 of lesson\.js.*nothing/);
      assert.deepEqual([back.tick, back.pixel], [2, "2,0,9,255"]);

      const { name, bytes } = await browser.visit(address, script("download"));
      writeFileSync(join(scratch, name), Uint8Array.from(bytes));
      const plays = async () => {
        const red = () => document.querySelector("canvas").getContext("2d").getImageData(0, 0, 1, 1).data[0];
        while (red() < 3) {
          dispatchEvent(new KeyboardEvent("keydown", { code: "ArrowRight" }));
          await new Promise((resolve) => setTimeout(resolve, 20));
        }
        return document.title;
      };
      assert.equal(await browser.visit(pathToFileURL(join(scratch, name)).href, `(${plays})()`), "lesson.js");
    });

    if (name === BROWSERS[0])
      test("the page judges each labelled comment as the checker does", async () => {
        const { folder, url } = cached("comments", buildComments);
        const [, ...edits] = dataOf(join(folder, "a.html")).blocks[0].versions;
        const runs = await browser.visit(
          `${url}a.html`,
          script(
            "runEach",
            COMMENTS.map((code) => `${code}\n\n;`),
          ),
        );
        for (const [index, { notes = [] }] of edits.entries())
          assert.deepEqual(
            runs[index].notes,
            notes.map(({ line, kind }) => `${line} ${kind}`),
            COMMENTS[index],
          );
      });

    test("an index on a disk shows the learner's progress, or says why it cannot", async () => {
      const lesson = "# A\n\nText.\n";
      const { folder } = cached(lesson, (name) => buildFrom(name, { "a.md": lesson }));
      await browser.visit(pathToFileURL(join(folder, "a.html")).href, "0");
      const index = pathToFileURL(join(folder, "index.html")).href;
      const shown = await browser.visit(index, 'document.querySelector("main").innerText');
      assert.match(shown, name === "firefox" ? /cannot show yours/ : /Done/);
    });

    test("the browser is in Los Angeles, so the tests of dates mean something", async () => {
      assert.equal(await browser.visit(lessonWith("console.log(1);"), "new Date(0).getHours()"), 16);
    });
  });
}
