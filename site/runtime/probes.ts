// Probes are code that runs after the program, in a scope nested inside it. This file has what the page needs of them.

import type { Frame, ProbeKind, Question, TestResult } from "../generated.ts";
import { createAssert } from "./assert.ts";
import { createCalls } from "./calls.ts";
import { format } from "./console/format.ts";
import { type Global, type Host, shielded } from "./host.ts";

/** Runs a probe's code with these tools in scope, and gives what it returns. */
export type Body = (tools: object) => Promise<unknown>;

/** What a probe needs from the run around it. */
export interface Stage {
  global: Global;
  host: Host;
  input: string;
  /** Takes what it asks of references. */
  questions: Question[];
  /** Ends the probe: it has broken a rule of its kind. */
  misuse(message: string): void;
  /** Calls `rescue` once, the next time that the probe waits for a promise that nothing will settle. */
  whenStuck(rescue: (() => void) | undefined): void;
  locate(thrown: unknown): Frame[];
  describe(thrown: unknown): string;
}

/** How a kind of probe is run. */
export interface ProbeRunner {
  /** The names that its code is given. */
  tools: string;
  /** What the program needs in its realm from its first line. */
  globals?: object;
  /** Added after its code, on the same line, to hand back something that it defined. */
  tail?: string;
  run(body: Body, stage: Stage): Promise<unknown>;
}

export type ProbeRunners = Partial<Record<ProbeKind, ProbeRunner>>;

/** `reference(call, args)`, whose answers belong to the program's realm. */
export function createReference({ global, host, questions }: Stage, unrecorded?: () => void) {
  return (call: unknown, args: unknown = {}): unknown =>
    shielded(host, () => {
      const question = { call: String(call), args: JSON.stringify(args) ?? "null" };
      questions.push(question);
      const answer = (host.parse ?? global.JSON.parse)(host.ask(question.call, question.args));
      if ("ok" in answer) return answer.ok;
      if (answer.unrecorded) unrecorded?.();
      throw new global.Error(answer.error);
    });
}

/** Grades an exercise. Its result is a `TestResult` for each `test(name, fn)`, run one after another. */
export const tests: ProbeRunner = {
  tools: "reference, test, assert, __tickbookCalls",
  async run(body, stage) {
    const { global, host } = stage;
    // The learner's code may have replaced the methods of arrays, so none are used here.
    const cases: { name: string; check: () => unknown }[] = [];
    const results: TestResult[] = [];
    let [unrecorded, isOver] = [false, false];
    /** Fails the test that is running, even if its code goes on. */
    let fail = (_: unknown) => stage.misuse("a `console.assert` outside any test has failed");
    const failWith = (message: string) => fail(Object.assign(new global.Error(message), { name: "" }));
    global.console.assert = (holds?: unknown, ...words: unknown[]) => {
      if (!holds)
        failWith(shielded(host, () => (words.length ? format(words, host) : "A console.assert failed.")));
    };
    const attempt = async (check: () => unknown) => {
      if ((await check()) === false) failWith("The test returned false.");
    };
    /** The names of the `describe` calls around the test that is being added. */
    let groups = "";
    const test = (name: unknown, check: () => unknown) => {
      if (isOver)
        stage.misuse("this `test` is called after all the tests have finished, so it would never run");
      // A generator's body would never run, and nothing would wait for a `done` callback.
      if (typeof check !== "function" || check.length > 1 || check.prototype?.next)
        stage.misuse(`the test "${name}" must be \`test("name", () => …)\`, or the same with \`async\``);
      cases[cases.length] = { name: groups + String(name), check };
    };
    const describe = (name: unknown, add: () => unknown) => {
      const outer = groups;
      groups += `${name} › `;
      if (add() instanceof global.Promise) stage.misuse("a `describe` cannot be `async`");
      groups = outer;
    };
    // As globals they do not hide an answer's own `describe` or `it`.
    Object.assign(global, { describe, it: test });
    const calls = createCalls(global, host);
    let unsaid: { error: unknown; text: string } | undefined;
    await body({
      reference: createReference(stage, () => {
        unrecorded = true;
      }),
      test,
      assert: createAssert(global, host, {
        overruled(error, text) {
          unsaid = { error, text };
        },
      }),
      __tickbookCalls: calls,
    });
    for (let next = cases[0]; next; next = cases[results.length]) {
      const { name, check } = next;
      unrecorded = false;
      calls.clear();
      host.tested?.(results);
      try {
        await new Promise((pass, reject) => {
          fail = reject;
          stage.whenStuck(() => failWith("The test waits for a promise that nothing will settle."));
          attempt(check).then(pass, reject);
        });
        results[results.length] = { name, status: "passed" };
      } catch (error) {
        let message = shielded(host, () => stage.describe(error).replace(/^AssertionError.*?: /, ""));
        if (unsaid && unsaid.error === error) message += ` (${unsaid.text})`;
        const status = unrecorded ? "unrecorded" : "failed";
        results[results.length] = {
          name,
          status,
          message,
          ...calls.blame(error),
          frames: stage.locate(error),
        };
      }
    }
    host.tested?.(results);
    isOver = true;
    stage.whenStuck(undefined);
    fail = () =>
      stage.misuse("a `console.assert` has failed after its test was over: make the test wait for it");
    return results;
  },
};
