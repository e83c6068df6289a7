// How the benchmarks time things.

import { execFileSync, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { createServer } from "node:net";
import { cpus, tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";

export const REPOSITORY = fileURLToPath(new URL("..", import.meta.url));
export const ROUNDS = Number(process.env.ROUNDS ?? 7);
export const FEW_ROUNDS = Math.min(ROUNDS, 3);

/** The release binary, compiled first unless `$TICKBOOK` names one. */
export const TICKBOOK = process.env.TICKBOOK ?? join(REPOSITORY, "target/release/tickbook");
if (!process.env.TICKBOOK)
  execFileSync("cargo", ["build", "--release"], { cwd: REPOSITORY, stdio: "inherit" });

export const SCRATCH = mkdtempSync(join(tmpdir(), "tickbook-bench-"));
process.on("exit", () => remove(SCRATCH));
process.env.TICKBOOK_CACHE = join(SCRATCH, "cache");
process.env.DENO_DIR = join(SCRATCH, "deno");
console.log(
  `${cpus().length} cores, ${cpus()[0].model}; medians of ${ROUNDS}, or of ${FEW_ROUNDS} on the largest inputs\n`,
);

export function remove(...paths) {
  for (const path of paths) rmSync(path, { recursive: true, force: true, maxRetries: 5 });
}

export function isInstalled(program) {
  return !spawnSync(program, ["--version"]).error;
}

/** The seconds that a command takes. It must succeed. */
export function time(cwd, program, ...args) {
  const started = performance.now();
  execFileSync(program, args, { cwd, stdio: "pipe", maxBuffer: 1 << 28 });
  return (performance.now() - started) / 1000;
}

/** The median of each measurement. They take turns, so that a busy spell falls on all alike. */
export async function medians(measurements, rounds = ROUNDS) {
  const entries = Object.entries(measurements).filter(([, measure]) => measure);
  const samples = entries.map(() => []);
  for (let round = 0; round < rounds; round++) {
    for (const [index, [, measure]] of entries.entries()) samples[index].push(await measure());
  }
  return Object.fromEntries(
    entries.map(([name], index) => [name, samples[index].sort((a, b) => a - b)[rounds >> 1]]),
  );
}

/** The most memory, in MB, that a command and its children were seen to hold together. */
export async function peakMemory(cwd, program, ...args) {
  const child = spawn(program, args, { cwd, stdio: "ignore" });
  let peak = 0;
  while (child.exitCode === null && child.signalCode === null) {
    const rows = execFileSync("ps", ["-A", "-o", "pid=,ppid=,rss="], { encoding: "utf8" }).trim().split("\n");
    const ours = rows
      .map((row) => row.trim().split(/\s+/).map(Number))
      .filter((row) => row.slice(0, 2).includes(child.pid));
    peak = Math.max(peak, ours.reduce((sum, row) => sum + row[2], 0) / 1024);
    await sleep(20);
  }
  if (child.exitCode !== 0) throw new Error(`${program} failed`);
  return peak;
}

/** Starts a server on a free port of this machine, and gives a way to wait until a page has some text. */
export async function serve(cwd, program, ...args) {
  const probe = createServer().listen(0, "127.0.0.1");
  await once(probe, "listening");
  const { port } = probe.address();
  await once(probe.close(), "close");
  const child = spawn(program, [...args, "--port", port], { cwd, stdio: "ignore" });
  process.prependListener("exit", () => child.kill());
  async function until(path, text) {
    const read = () =>
      fetch(`http://127.0.0.1:${port}${path}`)
        .then((response) => response.text())
        .catch(() => "");
    for (const deadline = performance.now() + 120_000; !(await read()).includes(text); await sleep(2)) {
      if (performance.now() > deadline) throw new Error(`${program} never served "${text}"`);
    }
  }
  return { child, port, until };
}
