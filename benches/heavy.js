// Heavy ordinary programs, each checked cold, against the time that Node takes to run it: `node benches/heavy.js`.

import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { write } from "./lessons.js";
import { FEW_ROUNDS, medians, SCRATCH, TICKBOOK, time } from "./measure.js";

const NUMBERS = `let state = 1;
const next = () => (state = (state * 48271) % 2147483647);`;

const PROGRAMS = {
  "A sieve to 30 million": `const isComposite = new Uint8Array(30_000_001);
let primes = 0;
for (let n = 2; n < isComposite.length; n++) {
  if (isComposite[n]) continue;
  primes++;
  for (let multiple = n * n; multiple < isComposite.length; multiple += n) isComposite[multiple] = 1;
}
console.log(primes);`,
  "fib(38)": `const fib = (n) => (n < 2 ? n : fib(n - 1) + fib(n - 2));
console.log(fib(38));`,
  "Sorting a million numbers": `${NUMBERS}
const numbers = Array.from({ length: 1_000_000 }, next).sort((a, b) => a - b);
console.log(numbers[0], numbers.at(-1));`,
  "Counting 2 million words in a Map": `${NUMBERS}
const counts = new Map();
for (let i = 0; i < 2_000_000; i++) {
  const word = (next() % 50_000).toString(36);
  counts.set(word, (counts.get(word) ?? 0) + 1);
}
console.log(counts.size, counts.get("a"));`,
  "Eleven queens": `function place(row, queens) {
  if (row === 11) return 1;
  let ways = 0;
  for (let x = 0; x < 11; x++)
    if (queens.every((other, y) => other !== x && Math.abs(other - x) !== row - y)) ways += place(row + 1, [...queens, x]);
  return ways;
}
console.log(place(0, []));`,
  "30 million distances": `let total = 0;
for (let i = 0; i < 30_000_000; i++) total += Math.floor(Math.sqrt((i % 1000) ** 2 + (i % 777) ** 2));
console.log(total);`,
};

const sums = { ours: 0, node: 0 };
const report = (name, { ours, node }) =>
  console.log(
    `${name.padEnd(36)} ${ours.toFixed(3)} s, ${(ours / node).toFixed(1)} times Node's ${node.toFixed(3)} s`,
  );

for (const [name, code] of Object.entries(PROGRAMS)) {
  write(join(SCRATCH, "a.cjs"), code);
  const output = execFileSync("node", ["a.cjs"], { cwd: SCRATCH });
  write(join(SCRATCH, "lessons/a.md"), `\`\`\`js run\n${code}\n\`\`\`\n\n\`\`\`output\n${output}\`\`\`\n`);
  const ours = () => time(SCRATCH, TICKBOOK, "check", "--no-cache");
  const times = await medians({ ours, node: () => time(SCRATCH, "node", "a.cjs") }, FEW_ROUNDS);
  report(name, times);
  sums.ours += times.ours;
  sums.node += times.node;
}
report("All", sums);
