// The page that the checker opens in its browser. `src/run/browser/` calls `answer` with each request.

import type { Artifact, BrowserReply, BrowserRequest, Failure, Job, Part } from "../../generated.ts";
import { make } from "../../page/dom.ts";
import { codeOf } from "../../web/code.ts";
import { WebFrame } from "../../web/frame.ts";
import type { WebOrder } from "../../web/protocol.ts";
import { differ, withoutPlatform, withoutWording } from "./compare.ts";

/** Code that has none of these words, and no package, cannot find out about its device. */
const MEASURES =
  /offset[A-Z]|client[A-Z]|scroll|Rect|Comput|inner[WH]|outer[WH]|matchMedia|measureText|navigator|screen|PixelRatio|Observer|FromPoint|toDataURL|BBox|validationMessage|page[XY]|Viewport|\.(x|y|width|height)\b/;
const SIZE = "position: fixed; inset: 0; width: 800px; height: 600px; border: 0";

const frame = new WebFrame("program");
document.body.append(Object.assign(frame.element, { style: SIZE }));
const units: Record<string, string> = {};
/** The units that the frame has not been given yet. */
let unsent: Record<string, string> = {};

class Flooded extends Error {}

function run(job: Job, more: Partial<WebOrder> = {}): Promise<Part[]> {
  return new Promise((resolve, reject) => {
    frame.run({ job, units: unsent, manner: "check", ...more }, ({ parts, halt }) => {
      if (parts) resolve(parts);
      if (halt) reject(new Flooded());
    });
    unsent = {};
  });
}

/** Runs a program, and then again in other conditions for as long as those could change what it shows. */
async function check(job: Job, isOnce: boolean): Promise<{ parts: Part[]; isSteady: boolean }> {
  const parts = await run(job);
  const [program] = parts as [Part];
  const shows = parts.length > 1 || program.output || program.trace;
  if (isOnce || !shows || (program.failure && !job.throws)) return { parts, isSteady: true };

  for (const shift of job.chance === "forbidden" && parts.some((part) => part.used_chance) ? [1, 2] : []) {
    const shifted = await run({ ...job, shift });
    const failure: Failure = { kind: "chance", text: "", detail: "`Math.random()` or the clock", frames: [] };
    const part = parts.find((part, index) => differ(part, shifted[index]));
    if (part)
      return { parts: parts.map((own) => (own === part ? { ...part, failure } : own)), isSteady: true };
  }
  const measures = job.artifact.packages.length > 0 || MEASURES.test(codeOf(job));
  const steady = withoutWording(
    measures ? withoutPlatform(parts, await run(job, { isElsewhere: true })) : parts,
  );
  return { parts: steady, isSteady: !differ(program, steady[0]) };
}

/** Mounts a widget in a page of its own, and gives what it threw. */
async function mount(artifact: Artifact): Promise<Part[]> {
  const page = make("iframe", { src: "widget.html", style: SIZE });
  const { port1, port2 } = new MessageChannel();
  page.onload = () => page.contentWindow?.postMessage({ artifact, units }, "*", [port2]);
  document.body.append(page);
  const failure = await new Promise<Failure | null>((resolve) => {
    port1.onmessage = ({ data }) => resolve(data);
  });
  page.remove();
  return [{ output: "", failure, result: null, questions: [], used_chance: false, trace: null }];
}

async function answer({ job, is_once, units: added }: BrowserRequest): Promise<BrowserReply> {
  for (const known of [units, unsent]) Object.assign(known, added);
  try {
    const { parts, isSteady } = job.artifact.page
      ? await check(job, is_once)
      : { parts: await mount(job.artifact), isSteady: true };
    return { parts, is_steady: isSteady };
  } catch (error) {
    if (error instanceof Flooded) return "flooded";
    throw error;
  }
}

Object.assign(window, { answer });
