import { createReference, type ProbeRunner, type ProbeRunners, tests } from "../runtime/probes.ts";
import { value } from "../runtime/value.ts";
import { play } from "./headless.ts";

/** Prints the program's text from a reference's answers. It has no result. */
const reference: ProbeRunner = {
  tools: "reference",
  run: async (body, stage) => void (await body({ reference: createReference(stage) })),
};

/** Its result is the frames that it passed to `show`. */
const replay: ProbeRunner = {
  tools: "reference, show",
  async run(body, stage) {
    const shown: unknown[] = [];
    await body({ reference: createReference(stage), show: (frames: unknown) => void shown.push(frames) });
    const [frames] = shown;
    if (shown.length !== 1 || !Array.isArray(frames) || frames.length === 0) {
      stage.misuse("a `replay` block must call `show` once, with a list of frames");
    }
    return frames;
  },
};

/** With no input, its result is the block's `given`. With scenarios, it is what `play` makes of each. */
const parity: ProbeRunner = {
  tools: "reference",
  tail: 'return [typeof play === "function" && play, typeof given === "object" ? given : {}]',
  async run(body, stage) {
    const ask = createReference(stage);
    let playing = false;
    const guarded = (call: unknown, args: unknown) => {
      if (playing)
        stage.misuse("`play` may not call `reference`: it would compare the reference with itself");
      return ask(call, args);
    };
    const [play, given] = (await body({ reference: guarded })) as [
      false | ((scenario: unknown) => unknown),
      object,
    ];
    if (!play) return stage.misuse("a `parity` block must define `function play(scenario)`");
    const scenarios: unknown[] | null = stage.global.JSON.parse(stage.input);
    if (!scenarios) return given;
    playing = true;
    const played = [];
    for (const scenario of scenarios) played.push(JSON.stringify(await play(scenario), keepUndefined));
    return played;
  },
};

/** JSON would drop a misspelt field, and with it the comparison. It would also pass NaN off as null. */
function keepUndefined(_key: string, value: unknown): unknown {
  return value === undefined || Number.isNaN(value) ? `<${value}>` : value;
}

/** Every kind of probe that the checker runs. */
export const PROBES: ProbeRunners = { reference, value, replay, parity, tests, play };
