// Parts that load when they are needed. They are classic scripts, since `file://` has no `import()` or `fetch`.

import type { PageData, Version } from "../generated.ts";
import { make } from "./dom.ts";

/** Each is an entry in `bundle.mjs`, and puts its exports in the global `tickbook`. */
interface Parts {
  answers: typeof import("./program/answers.ts");
  compiler: typeof import("./compile/index.ts");
  contest: typeof import("../contest/index.ts");
  difference: typeof import("./program/difference.ts");
  download: typeof import("./program/download.ts");
  editor: typeof import("./program/editor.ts");
  figures: typeof import("./figures/index.ts");
  game: typeof import("./game/index.ts");
  grader: typeof import("./sandbox/runner.ts");
  marking: typeof import("./program/marking.ts");
  markup: typeof import("./web/editor.ts");
  player: typeof import("./stage/player.ts");
  puzzles: typeof import("./program/puzzles.ts");
  replay: typeof import("./stage/replay.ts");
  room: typeof import("./stage/room/room.ts");
  runner: typeof import("./sandbox/runner.ts");
  search: typeof import("./search/index.ts");
  standalone: typeof import("./web/download.ts");
  stepper: typeof import("./stepper/index.ts");
  transfer: typeof import("./storage/transfer.ts");
  typescript: typeof import("./compile/typescript.ts");
  web: typeof import("./web/card.ts");
}

/** The parts that have a style sheet. */
const STYLED = [
  "contest",
  "editor",
  "game",
  "markup",
  "player",
  "puzzles",
  "replay",
  "room",
  "search",
  "stepper",
  "web",
];

const own = new URL((document.currentScript as HTMLScriptElement).src);
const requests = new Map<string, Promise<unknown>>();

/** If nothing catches it, the page tells the learner. */
export class NotLoaded extends Error {}

/** The top of the site. */
export const root = new URL("..", own);

export async function load<Name extends keyof Parts>(name: Name): Promise<Parts[Name]> {
  const address = (extension: string) => `tickbook/${name}.${extension}${own.search}`;
  const styles =
    STYLED.includes(name) &&
    request(make("link", { rel: "stylesheet", href: root + address("css") }), address("css"));
  return (await Promise.all([loadScript<Parts[Name]>(name, address("js")), styles]))[0];
}

/** The code of the packages that these programs import, and the files of their pages, by id. */
export async function loadUnits({ scripts }: PageData, versions: Version[]): Promise<Record<string, string>> {
  const addresses = versions.flatMap(({ packages, page }) => [
    ...(packages?.scripts ?? []).map((address) => `${address}?${scripts[address]}`),
    ...Object.values(page?.files ?? {}).map((id) => `tickbook/files/${id}.js`),
  ]);
  return addresses.length > 0 ? loadScript("units", ...addresses) : {};
}

/** Runs the scripts at these addresses of the site in turn, and gives what they put in `tickbook` under `name`. */
export async function loadScript<Value>(name: string, ...addresses: string[]): Promise<Value> {
  for (const address of addresses) await request(make("script", { src: root + address }), address);
  return Reflect.get(window, "tickbook")[name];
}

/** Loads an address once, unless that fails. It goes ahead of the theme's styles, so that those win. */
function request(element: HTMLElement, address: string): Promise<unknown> {
  const loading =
    requests.get(address) ??
    new Promise((resolve, reject) => {
      element.onload = resolve;
      element.onerror = () => {
        requests.delete(address);
        element.remove();
        reject(new NotLoaded(`${address} did not load`));
      };
      document.head.prepend(element);
    });
  requests.set(address, loading);
  return loading;
}
