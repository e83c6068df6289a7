// Instruments a card's code and records one run of it.

import type { Artifact, Module, Tests } from "../../generated.ts";
import { withoutReports } from "../../runtime/ledger.ts";
import { randomSeed } from "../../runtime/random.ts";
import { sourceOf, textAt } from "../data.ts";
import { say } from "../dom.ts";
import type { Code } from "../program/code.ts";
import type { Ending } from "../sandbox/protocol.ts";
import { run } from "../sandbox/runner.ts";
import { instrument, type Subject } from "./instrument.ts";
import { emptyRecording, type Plan, type Recording } from "./recording.ts";

/** What a card asks to have stepped through. */
export interface Request {
  code: Code;
  artifact: Artifact;
  /** What the page calls one of the program's files. */
  nameOf(path: string): string;
  tests?: Tests | undefined;
  /** See `Plan`. */
  test?: number | undefined;
}

export interface Session extends Recording, Plan {
  files: Map<string, { name: string; text: string }>;
  ending: Ending;
}

/** Records a run, with the setup or import that runs after the stop at `inside`. */
export type RecordRun = (inside: number | undefined, signal: AbortSignal) => Promise<Session>;

export function prepare({ code, artifact, nameOf, tests, test }: Request): RecordRun {
  const plan: Plan = {
    sites: [],
    routines: [],
    test,
    inside: undefined,
    seed: randomSeed(),
  };
  const own = code.sources.at(-1)?.files ?? {};
  const imported = Object.assign({}, ...code.sources.map(({ files }) => files));
  const files: Session["files"] = new Map(
    Object.entries({ ...imported, ...own }).map(([path, text]) => [
      path,
      { name: nameOf(path), text: `${text}` },
    ]),
  );
  const inFile = (path: string, isOwn: boolean) => (line: number) => ({ path, line, isOwn });
  let outer: string[] = [];
  /** Each program of a chain, and then the tests, see the variables of those before. */
  const inTurn = (module: Module, kind: Subject["kind"], locate: Subject["locate"]) => {
    const result = instrument({ module, kind, locate, outer }, plan);
    outer = result[1];
    return result[0];
  };

  const modules = artifact.modules.map((module) =>
    module.path.endsWith(".json")
      ? module
      : instrument({ module, kind: "file", locate: inFile(module.path, false), outer }, plan)[0],
  );
  const earlier = artifact.earlier.map((module, depth) => {
    const text = textAt("main", code.sources[depth]?.files ?? {}) ?? "";
    files.set(`main.${depth}`, { name: say("step_earlier", { part: depth + 1 }), text });
    return inTurn(module, "file", inFile(`main.${depth}`, false));
  });
  const entry = inTurn(artifact.entry, "program", (line) => {
    const place = sourceOf({ path: "main", line }, own) ?? { path: "main", line };
    return { ...place, isOwn: place.path === "main" };
  });
  if (tests) files.set("tests", { name: say("step_tests"), text: withoutReports(tests.code) });
  const module = { path: "tests", code: tests?.code ?? "", lines: [], is_module: false, imports: [] };
  const watched = tests && { ...tests, code: inTurn(module, "tests", inFile("tests", true)).code };

  return async (inside, signal) => {
    const recording = emptyRecording();
    const order = {
      ...(await code.order()),
      artifact: { ...artifact, modules, earlier, entry },
      tests: watched,
      plan: { ...plan, inside },
    };
    const ending = await run(order, () => {}, signal, {
      keep(piece) {
        for (const key of ["steps", "boxes", "microtasks", "prints", "doors"] as const)
          for (const item of piece[key]) (recording[key] as unknown[]).push(item);
        recording.known = piece.known;
        recording.cut ??= piece.cut;
      },
    });
    // With nothing left to run, the end of the last line is the end of the program.
    if (recording.steps.at(-2)?.kind === "finish" && recording.steps.at(-1)?.kind === "end")
      recording.steps.splice(-2, 1);
    return { ...recording, ...plan, files, ending };
  };
}
