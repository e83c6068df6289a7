// Checking 200 small web programs, against opening a Playwright page for each: `node benches/web.js`.

import { join } from "node:path";
import { launch } from "../tests/browser/support/chromium.js";
import { write } from "./lessons.js";
import { FEW_ROUNDS, medians, SCRATCH, TICKBOOK, time } from "./measure.js";

const programs = Array.from({ length: 200 }, (_, n) => ({
  html: `<button>Add ${n}</button> <ul></ul>`,
  script: `const list = document.querySelector("ul");
document.querySelector("button").onclick = () => {
  list.append(Object.assign(document.createElement("li"), { textContent: "item ${n}" }));
  console.log(list.children.length + ${n});
};`,
  output: `${n + 1}`,
}));

const block = (info, body) => `\`\`\`${info}\n${body}\n\`\`\`\n\n`;
const asMarkdown = ({ html, script, output }) =>
  block("html run", html) +
  block("js part", script) +
  block("js actions", 'await click("button");') +
  block("output", output);
for (let first = 0; first < programs.length; first += 10)
  write(
    join(SCRATCH, `lessons/${first}.md`),
    programs
      .slice(first, first + 10)
      .map(asMarkdown)
      .join(""),
  );

async function withPlaywright() {
  const [started, browser] = [performance.now(), await launch()];
  const context = await browser.newContext();
  for (const { html, script, output } of programs) {
    const page = await context.newPage();
    await page.setContent(`${html}<script>${script}</script>`);
    const [line] = await Promise.all([page.waitForEvent("console"), page.click("button")]);
    if (line.text() !== output) throw new Error(`expected ${output}, and got ${line.text()}`);
    await page.close();
  }
  await browser.close();
  return (performance.now() - started) / 1000;
}

const { ours, theirs } = await medians(
  { ours: () => time(SCRATCH, TICKBOOK, "check", "--no-cache"), theirs: withPlaywright },
  FEW_ROUNDS,
);
console.log(
  `200 web programs: ${ours.toFixed(1)} s. A Playwright page for each: ${theirs.toFixed(1)} s, ${(theirs / ours).toFixed(1)} times as long`,
);
