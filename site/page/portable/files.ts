// In a downloaded page: answers the addresses that its scripts name with the files that it carries.

import type { WebPage } from "../../generated.ts";
import { Files, OUTSIDE } from "../../web/inside/files.ts";

/** `helper` declares this above the bundle. */
declare const GIVEN: {
  page: Pick<WebPage, "home" | "files">;
  units: Record<string, string>;
  addresses: string[];
};

new Files(GIVEN.page, GIVEN.units, OUTSIDE).adopt(GIVEN.addresses).install(globalThis);
