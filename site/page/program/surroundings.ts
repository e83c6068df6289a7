// The `page.cjs` of a download. It gives Node the dialogs and the `fetch` that the program has in the page.

import type { DataFiles } from "../../generated.ts";
import { installDialogs } from "../../runtime/dialogs.ts";
import { createFetch } from "../../runtime/fetch.ts";

/** `download.ts` declares these above the bundle. Each file of the data is beside the program. */
declare const INPUT: string;
declare const DATA: { home: string; files: Record<string, string | null> } | null;
declare const readData: (name: string) => string;

function refuse(problem: string): never {
  throw new Error(problem);
}

installDialogs(globalThis, (line) => console.log(line), refuse)(INPUT);
if (DATA) {
  const files = Object.entries(DATA.files).map(([path, name]) => [path, name && readData(name)]);
  const data: DataFiles = { ...DATA, files: Object.fromEntries(files) };
  Object.assign(globalThis, { fetch: createFetch(globalThis, data, { refuse, printed() {} }) });
}
