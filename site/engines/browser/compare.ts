// Finds what a web program shows that another device would not, and puts `…` in its place.

import type { Part, TestResult } from "../../generated.ts";

const OPEN = "…";
/** The start of a message that Chrome has worded, and the rest of its line. */
const WORDING =
  /(Cannot (read|set) propert|Cannot access '|Failed to (execute|construct|read|set) |Unexpected (token|end of JSON)|Expected (property name|',' or)|Assignment to constant|Maximum call stack|\S+ is not (a function|a constructor|defined|iterable|valid JSON)\b).*/g;

/** What a lesson can state of a part. A failed test's message is not among that. */
function shown({ output, trace, result, failure }: Part): string {
  const stated = Array.isArray(result)
    ? result.map(({ name, status }: TestResult) => [name, status])
    : result;
  return JSON.stringify([output, trace, stated, failure?.text]);
}

export function differ(part: Part, other: Part | undefined): boolean {
  return !other || shown(part) !== shown(other);
}

/** The words that two texts share, line by line. */
function common(text: string, other: string, cut = /(\n)/): string {
  if (text === other) return text;
  const [ours, theirs] = [text.split(cut), other.split(cut)];
  if (ours.length !== theirs.length || (ours.length === 1 && cut.source !== "(\\n)"))
    return OPEN + (text.endsWith("\n") ? "\n" : "");
  return ours.map((piece, index) => common(piece, theirs[index] ?? "", /([\s,]+)/)).join("");
}

/** Two values of the same shape, with each text cut down to what both have. */
function shared<Value>(ours: Value, theirs: unknown): Value {
  if (typeof ours === "string") return common(ours, typeof theirs === "string" ? theirs : "") as Value;
  if (typeof ours !== "object" || !ours) return ours;
  const entries = Object.entries(ours).map(([key, value]) => [key, shared(value, Object(theirs)[key])]);
  return (Array.isArray(ours) ? entries.map(([, value]) => value) : Object.fromEntries(entries)) as Value;
}

/** `elsewhere` are the parts of a run with other fonts, on a phone. A value or a test that differs there fails. */
export function withoutPlatform(parts: Part[], elsewhere: Part[]): Part[] {
  // An action that finds its button hidden on a phone says nothing of the output.
  if (elsewhere[0]?.failure?.text !== parts[0]?.failure?.text) return parts;
  return parts.map((part, index) => {
    const other = elsewhere[index];
    if (index === 0 || part.failure) return { ...shared(part, other), failure: part.failure };
    if (!differ({ ...part, output: "" }, other && { ...other, output: "" })) return shared(part, other);
    const statuses = (other?.result ?? []) as TestResult[];
    const test =
      Array.isArray(part.result) && part.result.find(({ status }, at) => status !== statuses[at]?.status);
    const what = test
      ? `whether the test "${test.name}" passes depends on fonts`
      : "this value depends on fonts, the preview's size";
    const detail = `${what} or the platform, and so may be otherwise for the learner`;
    return { ...part, failure: { kind: "misuse", text: detail, detail, frames: [] } };
  });
}

/** Without the messages of caught errors, which each browser words in its own way. */
export function withoutWording([program, ...probes]: Part[]): Part[] {
  if (!program) return probes;
  const [hide, { output, trace }] = [(text: string) => text.replace(WORDING, OPEN), program];
  return [
    { ...program, output: hide(output), trace: trace && { ...trace, prints: trace.prints.map(hide) } },
    ...probes,
  ];
}
