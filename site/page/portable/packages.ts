// In a downloaded page: adds a module for each package that it imports.

import type { Module } from "../../generated.ts";
import { BRIDGE } from "../../runtime/link.ts";
import { createPackages, packagesIn } from "../../runtime/packages.ts";

/** `helper` declares this above the bundle. */
declare const GIVEN: { units: Record<string, string>; modules: Module[] };

const { take, facade } = createPackages(globalThis, (id) => GIVEN.units[id], true);
Reflect.set(globalThis, BRIDGE, { take });
for (const path of packagesIn(GIVEN.modules)) {
  const script = Object.assign(document.createElement("script"), { type: "text/plain" });
  script.text = facade(path, GIVEN.modules);
  script.dataset.module = path;
  document.currentScript?.before(script);
}
