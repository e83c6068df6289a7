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

/** A `describe`, or all the tests. */
interface Group {
  /** What stands before the names of its tests. */
  prefix: string;
  /** Its hooks, in the order in which they run. */
  before: Check[];
  after: Check[];
  outer?: Group;
}

type Check = () => unknown;

/** The hooks of a group's tests. Those of an outer group run first before a test, and last after it. */
function hooksOf(group: Group | undefined, when: "before" | "after"): Check[] {
  if (!group) return [];
  const outer = hooksOf(group.outer, when);
  return when === "before" ? [...outer, ...group.before] : [...group.after, ...outer];
}

/** Grades an exercise. Its result is a `TestResult` for each `test(name, fn)`, run one after another. */
export const tests: ProbeRunner = {
  tools: "reference, test, assert, __tickbookCalls",
  async run(body, stage) {
    const { global, host } = stage;
    // The learner's code may have replaced the methods of arrays, so none are used here.
    const cases: { name: string; check: Check; group: Group }[] = [];
    const results: TestResult[] = [];
    let [unrecorded, isOver] = [false, false];
    /** Fails the test that is running, even if its code goes on. */
    let fail = (_: unknown) => stage.misuse("a `console.assert` outside any test has failed");
    const failWith = (message: string) => fail(Object.assign(new global.Error(message), { name: "" }));
    global.console.assert = (holds?: unknown, ...words: unknown[]) => {
      if (!holds)
        failWith(shielded(host, () => (words.length ? format(words, host) : "A console.assert failed.")));
    };
    /** Runs a test or a hook. Only a test fails by returning false. */
    const attempt = (check: Check, isTest: boolean) =>
      new Promise((pass, reject) => {
        fail = reject;
        stage.whenStuck(() => failWith("The test waits for a promise that nothing will settle."));
        host.tested?.(results);
        const run = async () => {
          if ((await check()) === false && isTest) failWith("The test returned false.");
        };
        run().then(pass, reject);
      });
    /** The `describe` whose tests are being added. */
    let group: Group = { prefix: "", before: [], after: [] };
    // A generator's body would never run, and nothing would wait for a `done` callback.
    const isRunnable = (check: Check) =>
      typeof check === "function" && check.length <= 1 && !check.prototype?.next;
    const test = (name: unknown, check: Check) => {
      if (isOver)
        stage.misuse("this `test` is called after all the tests have finished, so it would never run");
      if (!isRunnable(check))
        stage.misuse(`the test "${name}" must be \`test("name", () => …)\`, or the same with \`async\``);
      cases[cases.length] = { name: group.prefix + String(name), check, group };
    };
    const describe = (name: unknown, add: Check) => {
      const outer = group;
      group = { prefix: `${outer.prefix}${name} › `, before: [], after: [], outer };
      if (add() instanceof global.Promise) stage.misuse("a `describe` cannot be `async`");
      group = outer;
    };
    const hook = (when: "before" | "after") => (check: Check) => {
      if (!isRunnable(check))
        stage.misuse(`write it as \`${when}Each(() => …)\`, or the same with \`async\``);
      group[when][group[when].length] = check;
    };
    // As globals they do not hide an answer's own `describe` or `it`.
    Object.assign(global, { describe, it: test, beforeEach: hook("before"), afterEach: hook("after") });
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
    const failure = (name: string, error: unknown): TestResult => {
      let message = shielded(host, () => stage.describe(error).replace(/^AssertionError.*?: /, ""));
      if (unsaid && unsaid.error === error) message += ` (${unsaid.text})`;
      const status = unrecorded ? "unrecorded" : "failed";
      return { name, status, message, ...calls.blame(error), frames: stage.locate(error) };
    };
    for (let next = cases[0]; next; next = cases[results.length]) {
      const { name, check, group } = next;
      const before = shielded(host, () => hooksOf(group, "before"));
      const after = shielded(host, () => hooksOf(group, "after"));
      let result: TestResult | undefined;
      unrecorded = false;
      calls.clear();
      try {
        for (let index = 0; index < before.length; index++) await attempt(before[index] as Check, false);
        await attempt(check, true);
      } catch (error) {
        result = failure(name, error);
      }
      for (let index = 0; index < after.length; index++) {
        try {
          await attempt(after[index] as Check, false);
        } catch (error) {
          result ??= failure(name, error);
        }
      }
      results[results.length] = result ?? { name, status: "passed" };
    }
    host.tested?.(results);
    isOver = true;
    stage.whenStuck(undefined);
    fail = () =>
      stage.misuse("a `console.assert` has failed after its test was over: make the test wait for it");
    return results;
  },
};
