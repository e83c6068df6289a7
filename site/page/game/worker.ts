// Plays one game in this worker, from its start and only forwards. Going back takes a new worker, since a game may
// keep state in any variable of its modules.

import { createConsole, inspect } from "../../runtime/console/index.ts";
import {
  type Device,
  deviceMemory,
  type Game,
  type Input,
  lackOf,
  step,
  type Traits,
  traitsOf,
} from "../../runtime/game.ts";
import type { Host } from "../../runtime/host.ts";
import { replaceConstructor } from "../../runtime/patch.ts";
import { seededRandom } from "../../runtime/random.ts";
import { framesOf } from "../../runtime/stack.ts";
import { importArtifact } from "../stage/import.ts";
import { MAX_LINES, type Reply, type Request } from "./protocol.ts";
import { digestOf, rowsOf } from "./state.ts";

/** How long a replay goes on before it reports its progress, in milliseconds. */
const SLICE_MS = 100;
/** How many values of the state are hashed for each tick, on average. A large state is hashed less often. */
const DIGEST_BUDGET = 100;
const MAX_LINE = 2000;

const realNow = performance.now.bind(performance);
const host: Host = { write: print, ask: () => "", doubt() {} };
/** The URL of each module, by its path. */
const urls = new Map<string, string>();

let loaded: NonNullable<Request["load"]>;
let game: Game;
let traits: Traits;
let state: unknown;
let context: OffscreenCanvasRenderingContext2D;
let device: Device;
let scale = 1;
let random: () => number;
let [tick, nextDigest] = [0, 0];
let reply = emptyReply();

addEventListener("message", ({ ports: [port] }) => {
  if (!port) return;
  const send = port.postMessage.bind(port);
  port.onmessage = async ({ data }) => {
    await answer(data);
    const sent = { ...reply, tick, printed: reply.printed.slice(-MAX_LINES) };
    reply = emptyReply();
    send(sent, sent.picture ? [sent.picture.data.buffer] : []);
  };
});

// What a timer or a promise throws is reported with the next tick.
addEventListener("error", (event) => fail(event.error, event));
addEventListener("unhandledrejection", (event) => fail(event.reason, event));

function emptyReply(): Reply {
  return { tick: 0, sounds: [], digests: [], saved: [], printed: [] };
}

async function answer({ load, inputs, mode, opened, ...view }: Request): Promise<void> {
  scale = view.scale;
  try {
    if (load) await start(load);
    if (reply.lack) return;
    play(inputs, mode);
  } catch (thrown) {
    fail(thrown);
    // The picture is of the moment when it threw, if that can be drawn at all.
    attempt(draw);
  }
  attempt(() => {
    const { width, height, data } = picture();
    reply.picture = { width, height, data };
    reply.rows = opened && rowsOf(state, opened, device, host);
  });
}

async function start(load: typeof loaded): Promise<void> {
  loaded = load;
  const { artifact, units, opening } = load;
  const elapsed = () => tick && (tick * 1000) / traits.rate;
  pinClock(() => Math.floor(opening.date + elapsed()));
  performance.now = elapsed;
  random = seededRandom(opening.chance);
  Math.random = () => random();
  Object.assign(console, createConsole(globalThis, host, realNow));

  game = (await importArtifact(artifact, units, urls)).default;
  reply.lack = lackOf(game);
  if (reply.lack) return;
  reply.traits = traits = traitsOf(game);
  const canvas = new OffscreenCanvas(game.width, game.height);
  context = canvas.getContext("2d", { willReadFrequently: true }) as OffscreenCanvasRenderingContext2D;
  device = {
    ...deviceMemory(opening.saved, (entry) => reply.saved.push(entry)),
    isTouch: opening.isTouch,
    get scale() {
      reply.readsScale = true;
      return scale;
    },
  };
  state = game.create?.(opening.seed, device);
  digest();
  draw();
}

function pinClock(now: () => number): void {
  replaceConstructor(globalThis, "Date", {
    construct: (target, args, newTarget) =>
      Reflect.construct(target, args.length ? args : [now()], newTarget),
    apply: () => new Date().toString(),
  });
  Date.now = now;
}

function play(inputs: Input[], mode: Request["mode"]): void {
  const [first, deadline] = [tick, realNow() + SLICE_MS];
  for (const input of game.update ? inputs : []) {
    tick++;
    step(game, state, fitted(input));
    if (tick >= nextDigest) digest();
    const samples = mode === "quick" ? undefined : sound();
    if (mode === "live") reply.sounds.push(samples ? Float32Array.from(samples) : undefined);
    if (mode === "thorough") draw();
    if (realNow() > deadline) break;
  }
  if (tick === first) return;
  if (mode === "quick") reply.needsEveryCall = leavesTraces();
  else if (mode === "live") draw();
}

/** An input may have been recorded before an edit gave the game more players, or the pointer. */
function fitted({ masks, pointer }: Input): Input {
  const { players, width, height } = traits;
  const idle = { x: width >> 1, y: height >> 1, down: false, pressed: false };
  return {
    masks: masks.length === players ? masks : Array.from({ length: players }, (_, slot) => masks[slot] ?? 0),
    pointer: game.pointer ? (pointer ?? idle) : undefined,
  };
}

function digest(): void {
  const { digest, size } = digestOf(state, device);
  reply.digests.push([tick, digest]);
  nextDigest = tick + 1 + Math.floor(size / DIGEST_BUDGET);
}

/** Draws, and says whether the calls that a quick replay skipped would have changed the state or the picture. */
function leavesTraces(): boolean {
  const before = digestOf(state, device).digest;
  sound();
  draw();
  if (digestOf(state, device).digest !== before) return true;
  // A picture that owes nothing to the last comes out the same on top of its own negative.
  const [drawn, negative] = [picture(), picture()];
  const wordsOf = ({ data }: ImageData) => new Int32Array(data.buffer);
  wordsOf(negative).set(wordsOf(drawn).map((word) => ~word | 0xff000000));
  context.putImageData(negative, 0, 0);
  const { printed } = reply;
  reply.printed = [];
  draw();
  reply.printed = printed;
  const again = wordsOf(picture());
  return wordsOf(drawn).some((word, index) => word !== again[index]);
}

function picture(): ImageData {
  return context.getImageData(0, 0, context.canvas.width, context.canvas.height);
}

function sound() {
  return aside(1, () => game.sound?.(state));
}

function draw(): void {
  context.imageSmoothingEnabled = false;
  aside(2, () => {
    game.draw(state, context as unknown as CanvasRenderingContext2D);
    reply.pads = game.pads && Number(game.pads(state));
  });
}

/** Gives a call that a replay may skip chance of its own, so that skipping it does not change the game's. */
function aside<Value>(stream: number, call: () => Value): Value {
  const own = random;
  random = seededRandom(loaded.opening.chance ^ Math.imul(tick * 2 + stream, 0x85ebca6b));
  try {
    return call();
  } finally {
    random = own;
  }
}

function print(text: string): void {
  if (reply.printed.push([tick, text.slice(0, -1).slice(0, MAX_LINE)]) > 2 * MAX_LINES)
    reply.printed.splice(0, MAX_LINES);
}

function fail(thrown: unknown, event?: Event): void {
  event?.preventDefault();
  const paths = new Map([...urls].map(([path, url]) => [url, path]));
  const modules = [...loaded.artifact.modules, loaded.artifact.entry];
  const frames = framesOf(thrown).flatMap(({ path: url, line }) => {
    const module = modules.find(({ path }) => path === paths.get(url));
    return module ? [{ path: module.path, line: module.lines[line - 1] ?? line }] : [];
  });
  const text = thrown instanceof Error ? `${thrown}` : inspect(thrown, host);
  const detail = text.slice(0, MAX_LINE).replace(/blob:[\w/-]+/g, (url) => paths.get(url) ?? url);
  reply.error ??= { detail: `Uncaught ${detail}`, frames };
}

/** For what may fail only because the game has already. */
function attempt(action: () => void): void {
  try {
    action();
  } catch {}
}
