// The entry point for Node. It speaks the protocol of `src/script/protocol.rs`: the main thread keeps the limits,
// and each program gets a thread of its own.

import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { isMainThread, MessageChannel, Worker, workerData } from "node:worker_threads";
import type { Job } from "../runtime/job.ts";
import { toJson } from "./json.ts";
import { type Message, runProgram } from "./node-program.ts";

interface Request {
  engine: "node" | "plain-node";
  job: Job;
  limits: { seconds: number; memory_mb: number; output_mb: number };
}

const MB = 1024 * 1024;
const POLL_MS = 20;

function supervise(): void {
  let answer: ((line: string) => void) | undefined;
  let count = 0;
  const lines = createInterface({ input: process.stdin });
  lines.on("line", (line) => {
    if (answer) answer(line);
    else start(JSON.parse(line).run, join(__dirname, String(count++)));
  });
  // Ctrl+C ends tickbook too, which closes the input.
  for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, () => {});
  // tickbook is gone. Exiting politely would wait for a program that may never stop.
  lines.on("close", () => {
    rmSync(__dirname, { recursive: true, force: true });
    process.kill(process.pid, "SIGKILL");
  });

  function start({ engine, job, limits }: Request, folder: string): void {
    mkdirSync(folder);
    for (const [name, text] of Object.entries(job.files)) writeFileSync(join(folder, name), text);
    const answered = new Int32Array(new SharedArrayBuffer(4));
    const { port1, port2: answers } = new MessageChannel();
    const worker = new Worker(__filename, {
      workerData: {
        job,
        folder,
        answered,
        answers,
        plain: engine === "plain-node",
        maxOutput: limits.output_mb * MB,
      },
      transferList: [answers],
      env: {},
      // A thread's stack is four times the main one's by default, and recursion would go deeper than in a file.
      resourceLimits: { stackSizeMb: 1.15, maxOldGenerationSizeMb: limits.memory_mb * 2 },
    });
    let spent = 0;
    const baseline = process.memoryUsage.rss();
    const watchdog = setInterval(() => {
      if (!answer) spent += POLL_MS;
      if (spent > limits.seconds * 1000) finish({ exceeded: "time" });
      else if (process.memoryUsage.rss() - baseline > limits.memory_mb * MB) finish({ exceeded: "memory" });
    }, POLL_MS);
    const finish = (reply: object) => {
      clearInterval(watchdog);
      worker.removeAllListeners("message").terminate();
      port1.close();
      send(reply);
    };
    worker.on("error", (error) => finish({ crashed: String(error) }));
    worker.on("message", (message: Message) => {
      if (!("ask" in message)) return finish(message);
      answer = (line) => {
        answer = undefined;
        port1.postMessage(line);
        Atomics.store(answered, 0, 1);
        Atomics.notify(answered, 0);
      };
      send(message);
    });
  }
}

function send(reply: object): void {
  process.stdout.write(`${toJson(reply)}\n`);
}

if (isMainThread) supervise();
else runProgram(workerData);
