// A beginner's typical mistakes. Each gets its line and a sentence that leads to the fix, the same in every browser.

import assert from "node:assert/strict";
import { after, before, describe, test } from "node:test";
import { BROWSERS, start } from "./engines/browsers.js";
import { script } from "./engines/in-page.js";
import { block, buildFrom } from "./support/build.js";

const site = buildFrom("mistakes", {
  "shapes.js": "export const area = (side) => side * side;\n",
  "a.md": [
    "# A\n\n## Try\n\n",
    block("js setup name=board", "function draw(rows) {\n  return rows[0].length;\n}"),
    block("js run use=board", 'import { area } from "./shapes.js";\nconsole.log(area(draw(["ab"])));'),
  ].join(""),
  "typed.md": block("ts run", "console.log(1 as number);"),
});

/** The code, the place, and the advice. */
const MISTAKES = {
  "a last brace left out": [
    "function f() {\n  return 1;\n\nf();",
    "line 1 of",
    "“{” on this line is never closed",
  ],
  "a forgotten this": [
    "class Jar {\n  level = 0;\n  fill() {\n    level++;\n  }\n}\nnew Jar().fill();",
    "line 4 of",
    "this.level",
  ],
  "an inner brace left out": [
    "function f(a) {\n  if (a) {\n    a++;\n  return a;\n}",
    "line 2 of",
    "Add its “}”",
  ],
  "a brace too many": ["if (true) {\n  1;\n}\n}\n2;", "line 4 of", "“}” on this line has nothing to close"],
  "a parenthesis left out": ["console.log(Math.abs(1);\nconsole.log(2);", "line 1 of", "Add its “)”"],
  "an open quote": ['1;\nconsole.log("hi);', "line 2 of", "has no closing quote"],
  "an open backtick": ["console.log(`a);\n1;\nconsole.log(`b`);", "line 1 of", "End it with another `"],
  "curly quotes": ["console.log(“hi”);", "line 1 of", "is a curly quote"],
  "a comma left out": [
    "const p = {\n  x: 1\n  y: 2,\n};",
    "line 2 of",
    "between “1” and “y”, such as a comma",
  ],
  "a misspelt keyword": ["fucntion f() {}", "line 1 of", "Did you mean “function”?"],
  "a name declared twice": ["let a = 1;\nlet a = 2;", "line 2 of", "“a” is already declared"],
  "= for ===": ["let a = 1;\nif (a % 2 = 0) a++;", "line 2 of", "To compare, write “===”"],
  "a condition without parentheses": ["let a = 1;\nif a > 0 {}", "line 2 of", "if (…)"],
  "await without async": ["function f() {\n  await f();\n}", "line 2 of", "write “async”"],
  elseif: ["if (1) {\n} elseif (2) {\n}", "line 2 of", "Write “else if” in place of “elseif”"],
  "a condition after else": ["if (1) {\n} else (2) {\n}", "line 2 of", "Write “else if”"],
  "and for &&": ["if (1 > 0 and 2 > 0) {}", "line 1 of", "Write “&&” in place of “and”"],
  "=< for <=": ["let a = 1;\nif (a =< 3) {}", "line 2 of", "Write “<=”"],
  "a thin arrow": ["const f = (a) -> a;", "line 1 of", "Write “=>”"],
  "a comment with #": ["# note\n1;", "line 1 of", "Write “//”"],
  "a type for let": ["int a = 1;", "line 1 of", "Write “let” in place of “int”"],
  "commas in a for": ["for (let i = 0, i < 3, i++) {\n}", "line 1 of", "Write “;” in place of “,”"],
  "a semicolon in an object": ["const p = {\n  x: 1;\n};", "line 2 of", "Write “,” in place of “;”"],
  "an apostrophe in a text": ["console.log('it's');", "line 1 of", "The ' in “it's” ends the text"],
  "a space in a name": ["let my name = 1;", "line 1 of", "“my name” cannot be a name"],
  "function before a method": ["class A {\n  function f() {}\n}", "line 2 of", "leave out “function”"],
  "a habit that is only in a text": ['console.log("salt and pepper" 1);', "line 1 of", "such as a comma"],
  "let before a field": ["class A {\n  let total = 0;\n}", "line 2 of", "written without “let”"],
  "an object after an arrow": ["const f = () => { a: 1, b: 2 };", "line 1 of", "put it in parentheses"],
  "await in forEach": [
    "async function f(all) {\n  all.forEach((job) => { f(await job()); });\n}",
    "line 2 of",
    "“forEach” cannot wait",
  ],
  "a misspelt export": [
    'import { aera } from "./shapes.js";',
    "line 1 of",
    "export “aera”. Did you mean “area”?",
  ],
  "an import without .js": ['import { area } from "./shapes";', "line 1 of", "Did you mean “./shapes.js”?"],
  "an import from Node": ['import fs from "node:fs";', "line 1 of", "“node:fs” is a part of Node"],
  "a misspelt variable": ["const score = 1;\nconsole.log(scroe);", "line 2 of", "Did you mean “score”?"],
  "a capital letter": ["Console.log(1);", "line 1 of", "Did you mean “console”?"],
  "a variable out of its block": [
    "for (let i = 0; i < 2; i++) {}\nconsole.log(i);",
    "line 2 of",
    "“i” exists only inside",
  ],
  "a variable used too early": ["console.log(a);\nconst a = 1;", "line 1 of", "Move the declaration up"],
  "assigning to a const": ["const lives = 3;\nlives -= 1;", "line 2 of", "“lives” is a “const”"],
  "reading past the end": [
    "const all = [];\nconsole.log(all[0].name);",
    "line 2 of",
    "“all[0]” is undefined",
  ],
  "a misspelt property": [
    "const s = { head: { x: 1 } };\nconsole.log(s.haed.x);",
    "line 2 of",
    "Did you mean “head”?",
  ],
  "a misspelt method": [
    "const all = [];\nall.psuh(1);",
    "line 2 of",
    "called with ( ). Did you mean “push”?",
  ],
  "a mistake under a claim": [
    "const all = [];\nconsole.log(all[0].x); // 1",
    "line 2 of",
    "“all[0]” is undefined",
  ],
  "a misspelt method of the console under a claim": [
    "console.lgo(1); // => 1",
    "line 1 of",
    "Did you mean “log”?",
  ],
  "a call that gives nothing under a claim": [
    "const f = () => {};\nsetTimeout(() => console.log(f().x)); // => 1",
    "line 2 of",
    "“f()” is undefined",
  ],
  "a const that counts a loop": [
    "for (const i = 0; i < 2; i++) {\n  console.log(i);\n}",
    "line 1 of",
    "“i” is a “const”",
  ],
  "a misspelt length": ["const all = [];\nall.lenght.toFixed();", "line 2 of", "Did you mean “length”?"],
  "destructuring nothing": ["const f = () => {};\nconst { x } = f();", "line 2 of", "“f()” is undefined"],
  "for...of on an object": ["const p = {};\nfor (const key of p);", "line 2 of", "use Object.entries"],
  "a class without new": ["class Dog {}\nDog();", "line 2 of", "write “new”"],
  "a class without new, in a timer": [
    "class Dog {}\nsetTimeout(() => {\n  Dog();\n});",
    "line 3 of",
    "write “new”",
  ],
  "a class without new, after an await": [
    "class Dog {}\n(async () => {\n  await 1;\n  Dog();\n})();",
    "line 4 of",
    "write “new”",
  ],
  "print for console.log": ["print(1);", "line 1 of", "Write “console.log” in place of “print”"],
  "a page that is not there": ["document.write(1);", "line 1 of", "without a web page"],
  "calling a number": ["const all = [];\nall.length();", "line 2 of", "“all.length” is not a function"],
  "endless recursion": ["1;\nconst down = () => 1 + down();\ndown();", "line 2 of", "keeps calling itself"],
  "= in a base case": [
    "function f(n) { if (n = 0) return 0; return 1 + f(n - 1); }\nf(1);",
    "line 1 of",
    "“n = 0” changes a value",
  ],
  "a semicolon after for": [
    "for (let i = 3; i > 0; i--); {\n  console.log(i);\n}",
    "line 2 of",
    "Remove that “;”",
  ],
  "for...of on a number": [
    "const n = 7;\nfor (const digit of n);",
    "line 2 of",
    "Print it to see what it is",
  ],
  "a method of a promise": ["async function f() {}\nf().map(String);", "line 2 of", "write (await f())"],
  "for...of on a promise": [
    "const f = async () => [];\nconst all = f();\nfor (const one of all);",
    "line 3 of",
    "“all” is a promise",
  ],
  "in for of": ["for (const job in [() => 1]) job();", "line 1 of", "write “of”"],
  "a misspelt method of a key": [
    "for (const key in [1]) key.toUppercase();",
    "line 1 of",
    "Did you mean “toUpperCase”?",
  ],
  "a line that starts with a bracket": [
    "const a = [1, 2]\n[0, 1].forEach(String)",
    "of",
    "End that one with “;”",
  ],
  "an error in the setup": [
    "1;\n2;\ndraw([]);",
    "line 2 of Setup, called from line 3 of",
    "“rows[0]” is undefined",
  ],
};

/** Those that are found before a run, and one that only TypeScript has. */
const TYPESCRIPT_MISTAKES = {
  ...Object.fromEntries(
    Object.entries(MISTAKES).slice(0, Object.keys(MISTAKES).indexOf("a misspelt export")),
  ),
  "a brace left out after a type": [
    "function f(a: number): number {\n  return a;\n",
    "line 1 of",
    "Add its “}”",
  ],
  "a type left out": ["1;\nlet a: = 1;", "line 2 of", "A type is missing"],
};

for (const name of BROWSERS) {
  describe(name, () => {
    let browser;
    before(async () => {
      browser = await start(name);
    });
    after(() => browser?.close());

    for (const [page, mistakes] of [
      ["a", MISTAKES],
      ["typed", TYPESCRIPT_MISTAKES],
    ]) {
      describe(page === "a" ? "JavaScript" : "TypeScript", () => {
        before(() => browser.visit(`${site.url}${page}.html`, "0"));
        for (const [title, [code, place, advice]] of Object.entries(mistakes)) {
          test(title, async () => {
            const { printed } = await browser.evaluate(script("runEdited", code));
            const said = await browser.evaluate('document.querySelector(".result").textContent');
            assert.ok(said.includes(place) && said.includes(advice), `${printed}\n${said}`);
            assert.doesNotMatch(printed + said, /blob:|__tickbook/);
          });
        }
      });
    }
  });
}
