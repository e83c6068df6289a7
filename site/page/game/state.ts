// Reads a game's state, which may be any value, without changing it.

import { inspect } from "../../runtime/console/inspect.ts";
import { DEFAULTS } from "../../runtime/console/view.ts";
import type { Host } from "../../runtime/host.ts";
import type { Row } from "./protocol.ts";

const MAX_PARTS = 100;
const MAX_TEXT = 120;
const number = new Float64Array(1);
const halves = new Int32Array(number.buffer);

const isObject = (value: unknown): value is object => typeof value === "object" && value !== null;

/**
 * A hash of the values in a state, and how many there are. Names do not count, so renaming a field changes no past.
 * Nor does `device`, whose scale follows the window.
 */
export function digestOf(state: unknown, device: object): { digest: number; size: number } {
  const [seen, waiting] = [new Set<object>([device]), [] as object[]];
  let [digest, size] = [0, 0];
  const mix = (word: number) => {
    digest = Math.imul(digest ^ word, 0x9e3779b1);
    digest ^= digest >>> 15;
  };
  const take = (value: unknown) => {
    mix(++size);
    if (typeof value === "number") {
      // NaN has many bit patterns.
      number[0] = Number.isNaN(value) ? Number.MAX_VALUE : value;
      mix(halves[0] as number);
      mix(halves[1] as number);
    } else if (isObject(value)) {
      if (!seen.has(value)) waiting.push(value);
      seen.add(value);
    } else if (typeof value !== "function") {
      const text = String(value);
      for (let index = 0; index < text.length; index++) mix(text.charCodeAt(index));
      size += text.length >> 4;
    }
  };
  take(state);
  for (const value of waiting) {
    if (value instanceof Map) for (const entry of value) entry.forEach(take);
    else for (const part of isList(value) ? value : Object.values(value)) take(part);
  }
  return { digest, size };
}

/** The parts of a state, each followed by its own if its path is among the `opened`. */
export function rowsOf(state: unknown, opened: string[], device: object, host: Host): Row[] {
  const describe = (value: unknown) =>
    inspect(value, host, { ...DEFAULTS, depth: 1 })
      .replace(/\n\s*/g, " ")
      .slice(0, MAX_TEXT);
  const rowsIn = (parts: [string, unknown][], above: string, depth: number): Row[] => {
    const shown = parts.slice(0, MAX_PARTS).flatMap(([name, value]) => {
      const [path, inner] = [`${above}/${name}`, partsOf(value)];
      const row = { path, depth, name, text: describe(value), hasParts: inner.length > 0 };
      return value === device ? [] : [row, ...(opened.includes(path) ? rowsIn(inner, path, depth + 1) : [])];
    });
    const rest = { path: `${above}/…`, depth, name: "…", text: "", hasParts: false };
    return parts.length > MAX_PARTS ? [...shown, rest] : shown;
  };
  return rowsIn(isObject(state) ? partsOf(state) : [["state", state]], "", 0);
}

function isList(value: object): value is Iterable<unknown> {
  return Array.isArray(value) || value instanceof Set || (ArrayBuffer.isView(value) && "length" in value);
}

/** No more of a long list than it takes to tell that it is long. */
function partsOf(value: unknown): [string, unknown][] {
  if (!isObject(value)) return [];
  if (!(value instanceof Map || isList(value))) return Object.entries(value);
  const parts: [string, unknown][] = [];
  for (const item of value) {
    const [name, part] = value instanceof Map ? (item as unknown[]) : [parts.length, item];
    if (parts.push([isObject(name) ? `${parts.length}` : String(name), part]) > MAX_PARTS) break;
  }
  return parts;
}
