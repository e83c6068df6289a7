// Parts that load when they are needed. They are classic scripts, since `file://` has no `import()` or `fetch`.

import { make } from "./dom.ts";

/** Each is an entry in `bundle.mjs`, and puts its exports in the global `tickbook`. */
interface Parts {
  download: typeof import("./program/download.ts");
  editor: typeof import("./program/editor.ts");
  player: typeof import("./stage/player.ts");
  puzzles: typeof import("./program/puzzles.ts");
  replay: typeof import("./stage/replay.ts");
  runner: typeof import("./sandbox/runner.ts");
  search: typeof import("./search.ts");
  transfer: typeof import("./storage/transfer.ts");
}

const own = new URL((document.currentScript as HTMLScriptElement).src);
const scripts = new Map<string, Promise<unknown>>();

/** The top of the site. */
export const root = new URL("..", own);

export function load<Name extends keyof Parts>(name: Name): Promise<Parts[Name]> {
  return loadScript(name, `tickbook/${name}.js${own.search}`);
}

/** Runs the script at an address of the site, once, and gives what it put in `tickbook` under `name`. */
export async function loadScript<Value>(name: string, address: string): Promise<Value> {
  const loading =
    scripts.get(name) ??
    new Promise((onload, reject) => {
      const onerror = () => {
        scripts.delete(name);
        reject(new Error(`${address} did not load`));
      };
      document.head.append(make("script", { src: root + address, onload, onerror }));
    });
  scripts.set(name, loading);
  await loading;
  return Reflect.get(window, "tickbook")[name];
}
