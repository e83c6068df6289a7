import { createAssert } from "./assert.ts";
import type { Global, Host } from "./host.ts";
import type { Companion, Frame } from "./job.ts";

/** Runs the companion's code with these tools in scope, and gives what it returns. */
export type Body = (tools: object) => Promise<unknown>;

/** What a role needs from the run around it. */
export interface Stage {
  global: Global;
  host: Host;
  input: string;
  /** Ends the run: the companion has broken a rule of its role. */
  misuse(message: string): void;
  locate(thrown: unknown): Frame[];
  describe(thrown: unknown): string;
}

/** How a kind of companion is run. */
export interface Role {
  /** The names that its code is given. */
  tools: string;
  /** What the program needs in its realm from its first line. */
  globals?: object;
  /** Added after its code, to hand back something that it defined. */
  tail?: string;
  /** Whether the program's own printing is written too, as a learner wants it. */
  echoes?: boolean;
  run(body: Body, stage: Stage): Promise<unknown>;
}

/** One test of an exercise. An "unrecorded" one asked the reference something that the build did not. */
export interface TestResult {
  name: string;
  status: "passed" | "failed" | "unrecorded";
  message?: string;
  frames?: Frame[];
}

/** `reference(call, args)`, whose answers belong to the program's realm. */
export function createReference({ global, host }: Stage, unrecorded?: () => void) {
  return (call: unknown, args: unknown = {}): unknown => {
    const answer = global.JSON.parse(host.ask(String(call), JSON.stringify(args) ?? "null"));
    if ("ok" in answer) return answer.ok;
    if (answer.unrecorded) unrecorded?.();
    throw new global.Error(answer.error);
  };
}

/** Grades an exercise. Its result is a `TestResult` for each `test(name, fn)`, run one after another. */
export const tests: Role = {
  tools: "reference, test, assert",
  async run(body, stage) {
    const { global, host } = stage;
    const cases: [string, () => unknown][] = [];
    let unrecorded = false;
    await body({
      reference: createReference(stage, () => {
        unrecorded = true;
      }),
      test: (name: unknown, check: () => unknown) => void cases.push([String(name), check]),
      assert: createAssert(global, host),
    });
    const results: TestResult[] = [];
    for (const [name, check] of cases) {
      unrecorded = false;
      try {
        await check();
        results.push({ name, status: "passed" });
      } catch (error) {
        const message = stage.describe(error).replace(/^AssertionError.*?: /, "");
        results.push({
          name,
          status: unrecorded ? "unrecorded" : "failed",
          message,
          frames: stage.locate(error),
        });
      }
    }
    return results;
  },
};

export type Roles = Partial<Record<Companion["role"], Role>>;
