// Hands over a program so that Node runs it: one file, or a zip when it has imports.

import type { Files, Version } from "../data.ts";
import { save } from "../dom.ts";

export function download(
  title: string,
  { setup = "", main = "", ...imports }: Files,
  { path, module }: Version,
): void {
  const stem = title.replace(/.*[/\\]|\.[cm]?js$/g, "") || "lesson";
  if (Object.keys(imports).length === 0) {
    const isModule = module || /^(?:import|export|await)\s/m.test(main);
    save(`${stem}.${isModule ? "mjs" : "js"}`, [setup, main]);
    return;
  }
  const own = path.replace(/[^/]*$/, `${stem}.js`);
  const files = Object.entries({
    ...imports,
    [own in imports ? own.replace(/js$/, "main.js") : own]: setup + main,
  });
  let shared = own.replace(/[^/]*$/, "");
  while (!files.every(([name]) => name.startsWith(shared))) shared = shared.replace(/[^/]*\/$/, "");
  const entries = files.map(([name, text]): [string, string] => [name.slice(shared.length), text]);
  save(`${stem}.zip`, zip([...entries, ["package.json", '{ "type": "module" }\n']]));
}

/** An archive whose files are stored as they are. */
function zip(files: [name: string, text: string][]): Uint8Array<ArrayBuffer>[] {
  const encoder = new TextEncoder();
  const size = (parts: Uint8Array[]) => parts.reduce((sum, part) => sum + part.length, 0);
  const body: Uint8Array<ArrayBuffer>[] = [];
  const directory: Uint8Array<ArrayBuffer>[] = [];
  for (const [path, text] of files) {
    const [name, data] = [encoder.encode(path), encoder.encode(text)];
    // Version 2.0, UTF-8 names, no compression, 1 January 1980.
    const header = [
      shorts(20, 0x800, 0, 0, 0x21),
      longs(crc32(data), data.length, data.length),
      shorts(name.length, 0),
    ];
    directory.push(longs(0x02014b50), shorts(20), ...header, shorts(0, 0, 0), longs(0, size(body)), name);
    body.push(longs(0x04034b50), ...header, name, data);
  }
  const end = [
    longs(0x06054b50),
    shorts(0, 0, files.length, files.length),
    longs(size(directory), size(body)),
    shorts(0),
  ];
  return [...body, ...directory, ...end];
}

const shorts = (...values: number[]) => Uint8Array.from(values.flatMap((value) => [value, value >>> 8]));
const longs = (...values: number[]) => shorts(...values.flatMap((value) => [value, value >>> 16]));

function crc32(bytes: Uint8Array): number {
  let crc = -1;
  for (const byte of bytes) {
    crc ^= byte;
    for (let bit = 0; bit < 8; bit++) crc = (crc >>> 1) ^ (crc & 1 ? 0xedb88320 : 0);
  }
  return ~crc;
}
